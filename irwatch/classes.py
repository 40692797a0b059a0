"""What a target can be."""

# Each class, in the order of the networks' outputs, with a pattern for its names in label files.
SYNONYMS = {
    "drone": r"drones?|uavs?|uas|quadcopter|quadrotor|multirotor|target",
    "bird": r"birds?",
    "airplane": r"(air|aero)?planes?|aircraft",
    "helicopter": r"heli(copters?)?",
}
CLASSES = tuple(SYNONYMS)
DRONE = CLASSES.index("drone")
UNKNOWN = "unknown"
# What a detection's `label` can be.
LABELS = (*CLASSES, UNKNOWN)
# Whatever does not fly. It is never reported.
CLUTTER = "clutter"
# What a person can say that a track was, in the order of the kinds of training examples.
VERDICTS = (*CLASSES, CLUTTER)


def label_named(name: str) -> str:
    """In any case. Raises ValueError, for a misspelt label would silently match nothing."""
    if (label := name.strip().lower()) not in LABELS:
        raise ValueError(f"a label is one of {', '.join(LABELS)}, and not {name[:40]!r}")
    return label
