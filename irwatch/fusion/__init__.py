"""Turns several cameras' bearings into targets in the world."""
