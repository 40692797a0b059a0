"""Reads each camera's source in a thread of its own, so that a slow one holds up no other."""

import contextlib
import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import redis

from irwatch.errors import IrwatchError
from irwatch.sources.address import is_live
from irwatch.sources.profiles import apply_profile
from irwatch.sources.pushed import pushed_pictures
from irwatch.sources.source import confine_source, open_source
from irwatch.sources.timeline import Picture
from irwatch.sources.video import BEHIND, SKIPPED, new_decoder
from irwatch.types import SECOND, Pixels
from irwatch.v1.service_pb2 import PushRequest
from irwatch.v1.state_pb2 import Position, SourceState
from irwatch.v1.streams_pb2 import CameraSpec, Envelope, FrameInfo, Lease, SourceEnd
from workers.connection import Line, connect
from workers.loop import Stage, Work, WorkerConfig
from workers.stages.outbox import ClosedError, Outbox
from workers.transport import Outgoing, StreamReader, feed_stream, letter_for, posting

log = logging.getLogger(__name__)

# Frames in flight that one worker's live cameras share, and that its recordings share. More would
# only queue; fewer for recordings keeps them from delaying the live cameras.
LIVE_BUDGET, RECORDING_BUDGET = 48, 32


@dataclass
class Reading:
    lease: Lease
    outbox: Outbox
    lost_redis: bool = False


class DecodeStage(Stage[Reading]):
    batch_size = 256

    def __init__(self, config: WorkerConfig) -> None:
        self._redis = connect(config.frames_url)
        self._line, self._config = Line(self._redis), config
        if config.nvdec:
            new_decoder("h264", None, nvdec=True)  # Fails here if there is none.
            self.device = "nvdec"
        self._counts: Counter[bool] = Counter()

    def open(self, lease: Lease) -> Reading:
        live = lease.spec.realtime
        self._counts[live] += 1

        def send(letters: list[Envelope]) -> None:
            self._line.run(posting((lease.inboxes["nuc"], letter) for letter in letters))

        def window(index: int) -> int:
            if index < lease.careful_until:
                return 1
            return max(1, (LIVE_BUDGET if live else RECORDING_BUDGET) // max(1, self._counts[live]))

        reading = Reading(lease, Outbox(send, window, live))
        threading.Thread(target=self._read, args=(reading,), daemon=True).start()
        return reading

    def handle(self, batch: list[Work[Reading]]) -> Outgoing:
        for _, reading, letter, _ in batch:
            reading.outbox.committed(letter.committed)
        return []

    def close(self, state: Reading) -> None:
        self._counts[state.lease.spec.realtime] -= 1
        state.outbox.close()

    def is_stuck(self, state: Reading) -> bool:
        return state.lost_redis or state.outbox.is_stuck()

    def _read(self, reading: Reading) -> None:
        try:
            failure = self._send_frames(reading.lease, reading.outbox)
            reading.outbox.put_last(letter_for(reading.lease, end=SourceEnd(failure=failure)))
        except ClosedError:
            pass
        except redis.RedisError as error:
            log.warning(
                "camera %r lost the frame Redis: %s",
                reading.lease.spec.camera_id,
                str(error)[-200:],
            )
            reading.lost_redis = True

    def _send_frames(self, lease: Lease, outbox: Outbox) -> str:
        """Returns why the source failed, or nothing if it ended well."""
        try:
            for letter, pixels in frames_of(lease, self._redis, self._config, outbox.closed):
                is_live_source = lease.spec.realtime and bool(lease.spec.source)
                is_behind = is_live_source and outbox.is_behind(
                    time.time_ns() - letter.frame.time_ns
                )
                BEHIND.set(is_behind and pixels is not SKIPPED)
                if pixels is SKIPPED:
                    outbox.skip(letter.frame.index)
                else:
                    outbox.put(letter, pixels)
        except (ClosedError, redis.RedisError):
            raise
        except (IrwatchError, OSError) as error:
            return str(error)
        except Exception as error:
            log.exception("camera %r failed", lease.spec.camera_id)
            return f"decode failed: {error!r}"
        return ""


def frames_of(
    lease: Lease, client: Any, config: WorkerConfig, closed: threading.Event
) -> Iterator[tuple[Envelope, Pixels]]:
    """The camera's frames from its checkpoint on, numbered, timed and, if need be, paced."""
    spec = lease.spec
    snapshot = lease.checkpoint.snapshots.get("decode")
    state = SourceState.FromString(snapshot) if snapshot else SourceState(start_ns=spec.start_ns)
    after = Position.FromString(state.position.SerializeToString()) if snapshot else None
    if spec.source:
        pictures = _read_source(spec, after, config)
    else:
        pictures = pushed_pictures(
            _read_feed(lease, client, closed), spec.video, spec.frame_rate, after, config.nvdec
        )
    live = is_live(spec.source)
    paced = spec.realtime and bool(spec.source) and not live
    start_ns, time_ns = state.start_ns, state.start_ns + state.position.elapsed_ns
    to_steady_ns = 0
    for index, (position, pixels) in enumerate(pictures, lease.next_index):
        if position.number == 0 and index > spec.first_index:  # A new pass of a loop.
            start_ns = time_ns + round(SECOND / spec.frame_rate)
        if paced and index == lease.next_index:
            # Play on from now. Waits use the steady clock, which nobody sets.
            start_ns = time.time_ns() - position.elapsed_ns
            to_steady_ns = time.monotonic_ns() - time.time_ns()
        if live and index == lease.next_index:  # Its timestamps are on our clock.
            start_ns = max(start_ns if after else 0, position.stamp_ns - position.elapsed_ns)
        time_ns = start_ns + position.elapsed_ns
        if paced and closed.wait((time_ns + to_steady_ns - time.monotonic_ns()) / SECOND):
            raise ClosedError
        frame = FrameInfo(index=index, time_ns=time_ns, stamps_ns=[time.monotonic_ns()])
        frame.checkpoint.snapshots["decode"] = SourceState(
            position=position, start_ns=start_ns
        ).SerializeToString()
        if index < lease.skip_until:
            frame.failure = f"frame {index} crashes a worker, and was dropped"
        shown = pixels if pixels is SKIPPED else apply_profile(pixels, spec.options.profile)
        yield letter_for(lease, frame=frame), shown


def _read_source(
    spec: CameraSpec, after: Position | None, config: WorkerConfig
) -> Iterator[Picture]:
    while True:
        name = confine_source(spec.source, config.media_dir)
        with open_source(name, spec.options, config.nvdec) as source:
            yield from source.pictures(after)
        if not spec.loop:
            return
        after = None


def _read_feed(lease: Lease, client: Any, closed: threading.Event) -> Iterator[PushRequest]:
    with contextlib.closing(Line(client)) as line:
        reader = StreamReader(line, feed_stream(lease), batch_size=4)
        while not closed.is_set():
            for request in map(PushRequest.FromString, reader.exchange()):
                if request.HasField("end"):
                    return
                yield request
    raise ClosedError
