"""SODMamba: enhancement and a state-space detector. docs/papers.md maps it to this code."""
