"""The service's list of cameras, and changes to it."""
