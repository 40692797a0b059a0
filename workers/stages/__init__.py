"""What a worker does: read sources, or run some of the pipeline's steps."""
