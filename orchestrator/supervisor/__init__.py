"""Keeps the Ray actors running, and places the cameras on them."""
