"""Decides what a track is, from its crops, its surroundings and its path."""
