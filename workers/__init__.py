"""Runs the pipeline's stages as Ray actors joined by Redis streams."""
