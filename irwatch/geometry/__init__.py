"""The camera model: from a place in the picture to a direction."""
