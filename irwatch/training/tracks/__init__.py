"""Makes the track classifier's examples: the pipeline's own tracks, in clips that are composed."""
