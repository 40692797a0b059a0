"""Plumbing that knows nothing of cameras or drones."""
