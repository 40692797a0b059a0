"""Finds targets in one picture. Submodules import only what they need, so this stays empty."""
