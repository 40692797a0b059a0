"""Stored detections and tracks."""
