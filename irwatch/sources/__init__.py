"""Turns files, packets and simulated scenes into grey pictures with times."""

# The name of a simulated source starts with this.
SIMULATED = "sim:"
