"""Bounds on what a user may bring. docs/api.md lists them."""

from irwatch.errors import BadInputError, LimitError

MAX_SIDE = 8192
MAX_PIXELS = 4096 * 4096
# The largest 16-bit frame, with room for its envelope.
MAX_MESSAGE_BYTES = 2 * MAX_PIXELS + 2**20
MAX_CAMERA_ID_LENGTH = 128
MAX_CAMERAS = 2000
MAX_POOL_SIZE = 1024
MAX_CALLS = 2500
MAX_CONNECTIONS = 5000
MAX_FILTER_TERMS = MAX_CAMERAS
MAX_SOURCE_LENGTH = 4096
MAX_DETECTIONS = 512
MAX_PAGE_SIZE = 1000
MAX_ZONES = 64  # And rules, for each camera.
MAX_ZONE_POINTS = 256
MAX_WATCHED = 64
MAX_CONFIG_BYTES = 2**20
MAX_NOTE_LENGTH = 2000
MAX_NAME_LENGTH = 128
MAX_QUIETED = 200  # For each camera.
# An alert's clip begins this long before it, and ends this long after.
CLIP_MARGIN_NS = 10 * 10**9


def check_frame_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise BadInputError(f"a frame of {width}x{height} has no pixels")
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise LimitError(
            f"a frame of {width}x{height} is over the limit of {MAX_SIDE} a side "
            f"and {MAX_PIXELS:,} pixels"
        )


def check_frame_rate(rate: float) -> None:
    if not 0.001 <= rate <= 100_000:
        raise BadInputError(f"a frame rate lies between 0.001 and 100,000, not at {rate}")


def check_camera_id(camera_id: str) -> None:
    if not 1 <= len(camera_id) <= MAX_CAMERA_ID_LENGTH:
        raise BadInputError(f"a camera ID has 1 to {MAX_CAMERA_ID_LENGTH} characters")
    if not camera_id.isprintable():
        raise BadInputError(f"the camera ID {camera_id!r} has a control character")
