"""Fusion in the service: the targets, the areas, and where the cameras stand."""
