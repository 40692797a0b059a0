"""Checks a request for a camera, and says what that camera is to read."""

import time
from pathlib import Path

from irwatch import limits
from irwatch.errors import BadInputError, LimitError
from irwatch.nuc.calibration import Calibration
from irwatch.site.setup import check_setup
from irwatch.sources import SIMULATED
from irwatch.sources.address import is_live
from irwatch.sources.codec import CODECS
from irwatch.sources.source import confine, confine_source, open_source, profiled
from irwatch.sources.timeline import DEFAULT_RATE
from irwatch.types import SECOND
from irwatch.v1 import service_pb2 as api
from irwatch.v1.streams_pb2 import CameraSpec
from workers.ledger.record import CameraRecord

# A pushed or live feed's size is not known when it is placed.
TYPICAL_PIXELS = 640 * 512
LATEST_START_SECONDS = 7_258_118_400  # The year 2200: nanoseconds overflow in 2262.
MAX_AHEAD_NS = 24 * 3600 * SECOND


def source_spec(request: api.AddCameraRequest, media: Path, declared: bool = False) -> CameraSpec:
    """A recording must be readable now. A live camera may be down for the moment."""
    limits.check_camera_id(request.camera_id)
    check_setup(request.setup)
    if request.ByteSize() - request.setup.ByteSize() > limits.MAX_SOURCE_LENGTH:
        raise LimitError(f"a source and its options have at most {limits.MAX_SOURCE_LENGTH} bytes")
    live = is_live(request.source)
    spec = CameraSpec(
        camera_id=request.camera_id,
        realtime=request.realtime or live,
        loop=request.loop,
        options=request.options,
        declared=declared,
        declared_setup=request.setup if declared else None,
        frame_pixels=TYPICAL_PIXELS,
    )
    try:
        spec.source = confine_source(request.source, media)
        if spec.options.ca_file not in ("", "none"):
            spec.options.ca_file = confine(spec.options.ca_file, media)
        spec.calibration = request.calibration and confine(request.calibration, media)
        calibration = spec.calibration and Calibration.load(Path(spec.calibration))
        with open_source(spec.source, spec.options) as source:
            spec.frame_rate = source.rate
            has_end = source.frame_count is not None or not spec.source.startswith(SIMULATED)
            spec.can_wait = has_end and not (spec.realtime or spec.loop)
            if not live:
                first = next(profiled(source.pictures(), spec.options.profile)).pixels
                spec.frame_pixels = (calibration.apply(first) if calibration else first).size
    except OSError as error:
        raise BadInputError(f"cannot read {request.source}: {error.strerror}") from None
    return spec


def pushed_spec(request: api.PushOpen) -> CameraSpec:
    limits.check_camera_id(request.camera_id)
    check_setup(request.setup)
    if len(request.recording_id) > limits.MAX_CAMERA_ID_LENGTH:
        raise BadInputError(f"a recording ID has at most {limits.MAX_CAMERA_ID_LENGTH} characters")
    limits.check_frame_rate(request.frame_rate or DEFAULT_RATE)
    if not (
        0 <= request.start_time.seconds < LATEST_START_SECONDS
        and 0 <= request.start_time.nanos < SECOND
    ):
        raise BadInputError("the start time lies between the years 1970 and 2200")
    if request.HasField("video") and request.video.codec not in CODECS:
        raise BadInputError(
            f"the codec is one of {', '.join(CODECS)}, not {request.video.codec[:40]!r}"
        )
    if len(request.video.extradata) > 2**16:
        raise LimitError("a codec's extradata has at most 65,536 bytes")
    return CameraSpec(
        camera_id=request.camera_id,
        realtime=request.live,
        start_ns=request.start_time.ToNanoseconds(),
        is_dated=bool(request.start_time.ToNanoseconds()),
        frame_rate=request.frame_rate or DEFAULT_RATE,
        frame_pixels=TYPICAL_PIXELS,
        recording_id=request.recording_id,
        video=request.video,
    )


def last_own_time(record: CameraRecord) -> int:
    """Of its last frame, or 0 if its client chose the date: that must date no later recording."""
    return 0 if record.spec.is_dated else record.time_ns


def follow_on(spec: CameraSpec, next_index: int, last_ns: int) -> None:
    """A recording that ran flat out has times in the future. The next one starts after them."""
    spec.first_index, now = next_index, time.time_ns()
    if not spec.start_ns:
        follows = not spec.realtime and last_ns < now + MAX_AHEAD_NS
        spec.start_ns = max(now, last_ns + round(SECOND / spec.frame_rate)) if follows else now
