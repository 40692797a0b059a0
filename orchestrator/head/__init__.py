"""What exists once in a service: the history, and the list of cameras."""
