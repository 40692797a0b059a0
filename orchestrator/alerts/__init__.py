"""Raises and stores alerts, of targets and of cameras that have stopped watching."""
