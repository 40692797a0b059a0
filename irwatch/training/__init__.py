"""Trains and exports detectors. `step` needs only torch and numpy."""
