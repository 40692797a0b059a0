"""What a target can be."""

CLASSES = ("drone", "bird", "airplane", "helicopter")
DRONE = CLASSES.index("drone")
