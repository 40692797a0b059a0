"""The steps from a decoded frame to its result, and `Pipeline`, which runs them in one process."""

from irwatch.pipeline.runner import Pipeline

__all__ = ["Pipeline"]
