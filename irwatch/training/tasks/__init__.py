"""What each architecture is shown at each step, and what it is scored on."""
