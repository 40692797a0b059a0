"""Starts the service's processes, and keeps them running."""
