"""A module for each of `irwatch.pipeline.chain.STEPS`."""
