"""How frames and state pass between one node's workers."""
