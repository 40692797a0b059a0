"""A live camera's record, half a second at a time."""

from dataclasses import replace

from irwatch.v1 import types_pb2 as types
from irwatch.v1.streams_pb2 import CameraSpec
from orchestrator.coverage.watch import CameraWatch
from workers.ledger.record import NO_WORKERS, CameraRecord

LIVE, DOWN = types.CAMERA_STATE_LIVE, types.CAMERA_STATE_DOWN
# Each letter's state and reason; the frames that come and that are searched; and new leases.
STEPS = {
    "L": (LIVE, "", 12, 12, 0),
    "o": (LIVE, "", 12, 3, 0),
    "k": (LIVE, "", 60, 2, 0),  # It has skipped to a key frame.
    "_": (LIVE, "", 0, 0, 0),
    "r": (LIVE, "", 0, 0, 1),
    "B": (types.CAMERA_STATE_BLIND, "it is black", 12, 12, 0),
    "D": (DOWN, "it hung up", 0, 0, 0),
    "P": (DOWN, "it refused the login", 0, 0, 0),
    "S": (types.CAMERA_STATE_STARTING, "", 0, 0, 0),
    "W": (types.CAMERA_STATE_STARTING, NO_WORKERS, 0, 0, 1),
    "F": (types.CAMERA_STATE_FINISHED, "", 0, 0, 0),
}


def conditions_of(story):
    """Yields each time, with the condition then."""
    spec = CameraSpec(camera_id="a", realtime=True, frame_rate=25)
    record = CameraRecord("key", "", spec, 1, 1, 1, False, LIVE, "", 0, 0, 0, 0, 0)
    watch = CameraWatch(record, 0)
    for number, letter in enumerate(story):
        state, reason, frames, done, leases = STEPS[letter]
        record = replace(
            record,
            state=state,
            reason=reason,
            next_index=record.next_index + frames,
            done=record.done + done,
            epoch=record.epoch + leases,
        )
        watch.observe(record, 0, number / 2)
        yield number / 2, watch.condition
