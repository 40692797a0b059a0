"""Makes the files that are handed out: clips to watch, evidence, and labelled sets."""
