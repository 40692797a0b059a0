"""Reads one camera's source, in a thread of its own so that a slow one holds up no other."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import redis
from google.protobuf.message import DecodeError

from irwatch.clips.ring import Ring
from irwatch.errors import IrwatchError
from irwatch.sources.address import is_live
from irwatch.sources.live import LiveCamera
from irwatch.sources.packets import Source, SourceFrame
from irwatch.sources.profiles import apply_profile
from irwatch.sources.pushed import PushedFeed
from irwatch.sources.source import confine_source, open_source
from irwatch.sources.timeline import number_after
from irwatch.types import SECOND, Pixels
from irwatch.v1.frame_pb2 import FrameInfo
from irwatch.v1.service_pb2 import PushRequest
from irwatch.v1.state_pb2 import Position, SourceState
from irwatch.v1.streams_pb2 import FrameInFlight, Lease, SourceEnd
from workers.stages.clips import ClipSender
from workers.stages.loop import WorkerConfig
from workers.stages.table import DECODE
from workers.stages.window import ClosedError, SendWindow
from workers.transport.connection import RawConnection
from workers.transport.streams import StreamReader, feed_stream

log = logging.getLogger(__name__)


class SourceReader:
    """Fills the window from its lease's checkpoint on, until the source ends or it is closed."""

    def __init__(
        self,
        window: SendWindow,
        frames_redis: Any,
        config: WorkerConfig,
        ring_bytes: Callable[[], int],
    ) -> None:
        self.window, self.lost_redis = window, False
        self._lease, self._spec = window.lease, window.lease.spec
        self._redis, self._config = frames_redis, config
        self._due_ns = 0  # The last frame's time, on the steady clock.
        self._state = _state_under(self._lease)
        self.ring = Ring(
            self._spec.frame_rate, ring_bytes, self._state.keep_until_ns, self._spec.realtime
        )
        self._clips = ClipSender(self.ring, self._spec, frames_redis)
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        try:
            failure = self._send_frames()
            self.window.drain()  # The last frames may raise an alert.
            if failure and self._spec.realtime:
                self.ring.keep_all()
            self._clips.send_rest()
            self.window.put_end(SourceEnd(failure=failure))
        except ClosedError:
            self._clips.send_rest()
        except redis.RedisError as error:
            log.warning(
                "camera %r lost the frame Redis: %s", self._spec.camera_id, str(error)[-200:]
            )
            self.lost_redis = True

    def _send_frames(self) -> str:
        """Returns why the source failed, or nothing if it ended well."""
        try:
            for frame, pixels in self._frames():
                shown = (
                    None if pixels is None else apply_profile(pixels, self._spec.options.profile)
                )
                self.window.put(frame, shown)
                self._clips.send_next()
        except (ClosedError, redis.RedisError):
            raise
        except (IrwatchError, OSError) as error:
            return str(error)
        except Exception as error:
            log.exception("camera %r failed", self._spec.camera_id)
            return f"decode failed: {error!r}"
        return ""

    def _frames(self) -> Iterator[tuple[FrameInFlight, Pixels | None]]:
        """Numbered, timed and, if need be, paced."""
        spec, first, state = self._spec, self._lease.next_index, self._state
        after = state.position if state.HasField("position") else None
        live = is_live(spec.source)
        paced = spec.realtime and bool(spec.source) and not live
        start_ns, time_ns = state.start_ns, state.start_ns + state.position.elapsed_ns
        to_steady_ns = 0
        for count, (position, pixels, original) in enumerate(self._pictures(after)):
            # A live camera's numbers skip what was missed while it was not connected.
            index = first + (position.number - number_after(after) if live else count)
            if position.number == 0 and index > spec.first_index:  # A new pass of a loop.
                start_ns = time_ns + round(SECOND / spec.frame_rate)
            if paced and index == first:
                # Play on from now. Waits use the steady clock, which nobody sets.
                start_ns = time.time_ns() - position.elapsed_ns
                to_steady_ns = time.monotonic_ns() - time.time_ns()
            time_ns = position.stamp_ns if live else start_ns + position.elapsed_ns
            if live:
                to_steady_ns = time.monotonic_ns() - time.time_ns()
            self._due_ns = due_ns = time_ns + to_steady_ns
            if paced and self.window.closed.wait((due_ns - time.monotonic_ns()) / SECOND):
                raise ClosedError
            if pixels is not None:
                self.ring.decoded(original, pixels, time_ns)
            info = FrameInfo(index=index, number=index - spec.first_index, time_ns=time_ns)
            frame = FrameInFlight(info=info, stamps_ns=[time.monotonic_ns()])
            reached = SourceState(
                position=position, start_ns=start_ns, keep_until_ns=self.ring.keep_until_ns
            )
            frame.checkpoint.snapshots[DECODE] = reached.SerializeToString()
            yield frame, pixels

    def _pictures(self, after: Position | None) -> Iterator[SourceFrame]:
        while True:
            with self._open() as source:
                yield from source.read(after, self._is_behind, self.ring.add)
            if not self._spec.loop:
                return
            after = None

    def _is_behind(self, is_late: bool) -> bool:
        """Only a live source sheds load before decoding. Pushed packets mark no key frames."""
        may_skip = self._spec.realtime and bool(self._spec.source)
        return may_skip and self.window.is_behind(time.monotonic_ns() - self._due_ns, is_late)

    def _open(self) -> Source:
        spec, config = self._spec, self._config
        if not spec.source:
            return PushedFeed(self._pushed_requests(), spec.video, spec.frame_rate, config.nvdec)
        source = open_source(
            confine_source(spec.source, config.media_dir), spec.options, config.nvdec
        )
        if isinstance(source, LiveCamera):
            source.stop = self.window.closed
        return source

    def _pushed_requests(self) -> Iterator[PushRequest]:
        with contextlib.closing(RawConnection(self._redis)) as connection:
            reader = StreamReader(connection, feed_stream(self._lease), batch_size=4)
            while not self.window.closed.is_set():
                for request in map(PushRequest.FromString, reader.exchange()):
                    if request.HasField("end"):
                        return
                    yield request
        raise ClosedError


def _state_under(lease: Lease) -> SourceState:
    """If damage has taken it, a recording's is worked out from its count of frames."""
    spec = lease.spec
    with contextlib.suppress(DecodeError):
        if snapshot := lease.checkpoint.snapshots.get(DECODE):
            return SourceState.FromString(snapshot)
    state, last = SourceState(start_ns=spec.start_ns), lease.next_index - spec.first_index - 1
    if last >= 0 and not is_live(spec.source):
        elapsed_ns = round(last * SECOND / spec.frame_rate)
        state.position.CopyFrom(Position(number=last, elapsed_ns=elapsed_ns, irregular=True))
    return state
