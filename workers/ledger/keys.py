"""The durable Redis's keys. A camera's use a random token, never its ID."""

FORMAT = "irwatch:format"
CAMERAS = "irwatch:cameras"
RESULTS = "irwatch:results"
LAST_RESULT = "irwatch:results:last"
POOLS = "irwatch:pools"
STATUS = "irwatch:status"
FLOWING = "irwatch:flowing"  # It expires unless the head keeps finding that results get through.
HEAD = "irwatch:head"
SITE_RULES = "irwatch:rules"
QUIETED = "irwatch:quieted"  # By camera ID, so that it outlasts the camera's removal.
CLASSIFIER = "irwatch:classifier"  # The learnt one that is in use: its digest and its files.
NODES = "irwatch:nodes"  # The URLs of their frame Redis servers, one a line.


def camera_hash(key: str) -> str:
    return f"irwatch:camera:{key}"


def lease_key(session: str) -> str:
    return f"irwatch:lease:{session}"


def pusher_key(key: str) -> str:
    return f"irwatch:pusher:{key}"


def sessions_key(token_digest: str) -> str:
    return f"irwatch:sessions:{token_digest}"
