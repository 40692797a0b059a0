"""Links detections into tracks."""
