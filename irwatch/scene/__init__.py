"""Measures a frame as a whole: its pyramid, the camera's motion and its health."""
