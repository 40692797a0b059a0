"""The durable Redis's format, and the step up from an earlier one."""

from typing import Any

from irwatch.errors import IrwatchError
from irwatch.v1.state_pb2 import HealthState, RepeatState, TrackerState
from irwatch.v1.streams_pb2 import Checkpoint
from workers.ledger.keys import CAMERAS, FORMAT, camera_hash
from workers.ledger.record import Field

VERSION = b"2"


def open_format(client: Any) -> None:
    """Marks an empty Redis, or upgrades an older one wholly or not at all. No worker may run."""
    client.set(FORMAT, VERSION, nx=True)
    found = client.get(FORMAT)
    if found == b"1":
        change = client.pipeline()
        for name in (camera_hash(key.decode()) for key in client.hvals(CAMERAS)):
            change.hset(name, Field.CHECKPOINT, _split_by_step(client.hget(name, Field.CHECKPOINT)))
            change.hset(name, Field.SOURCE_EPOCH, 0)
            change.hsetnx(name, Field.SETUP, b"").hsetnx(name, Field.REVISION, 1)
        change.set(FORMAT, VERSION).execute()
    elif found != VERSION:
        raise IrwatchError("the durable Redis was written by a newer irwatch")


def _split_by_step(stored: bytes) -> bytes:
    """Format 1 kept the camera's motion under "nuc", and two steps' state under "sight"."""
    checkpoint = Checkpoint.FromString(stored)
    snapshots = checkpoint.snapshots
    snapshots["motion"], sight = snapshots.pop("nuc", b""), snapshots.pop("sight", b"")
    for step, state in (
        ("repeats", RepeatState.FromString(sight)),
        ("health", HealthState.FromString(sight)),
    ):
        state.DiscardUnknownFields()
        snapshots[step] = state.SerializeToString()
    snapshots["track"] = _with_numbered_tracks(snapshots.get("track", b""))
    return checkpoint.SerializeToString()


def _with_numbered_tracks(stored: bytes) -> bytes:
    """Format 1's tracks keep their IDs and their places. The classifier has yet to see them."""
    state = TrackerState.FromString(stored)
    state.started = len(state.tracks)
    for number, track in enumerate(state.tracks, 1):
        track.number, track.is_confirmed = number, bool(track.track_id)
        track.extent, track.first_x, track.first_y = (
            max(track.width, track.height),
            track.x,
            track.y,
        )
        track.start_ns = track.detected_ns = track.seen_ns
    return state.SerializeToString()
