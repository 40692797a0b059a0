"""The one loop that every stage's worker runs."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import PipelineSettings
from irwatch.v1.streams_pb2 import Envelope, Lease
from workers.stages.table import STAGES
from workers.stages.timing import LatencyRecorder
from workers.transport.connection import Command, RawConnection, connect
from workers.transport.pixels import PixelStore
from workers.transport.streams import StreamReader

StateT = TypeVar("StateT")


@dataclass(frozen=True)
class WorkerConfig:
    stage: str
    inbox: str
    frames_url: str
    durable_url: str
    media_dir: Path
    nvdec: bool
    pipeline: PipelineSettings


class Work(NamedTuple, Generic[StateT]):
    lease: Lease
    state: StateT
    message: Envelope
    store: Any = None  # For a frame, its camera's PixelStore.

    def frame(self) -> Frame:
        """The message's, as the steps take it. What they add goes into the message."""
        sent = self.message.frame
        buffer = self.store.corrected(sent)
        frame = Frame(sent.info, self.store.raw(sent), buffer)
        if sent.is_corrected:
            frame.corrected = buffer
        return frame


class Stage(Generic[StateT]):
    """What a stage does for the cameras that its worker owns."""

    device = "cpu"
    subtracts_bias = False
    batch_size = 1  # It takes at least this many entries at once, if they are waiting.
    latencies: LatencyRecorder | None = None

    def open(self, lease: Lease) -> StateT:
        """A camera's state, restored from the lease's checkpoint."""
        raise NotImplementedError

    def handle(self, batch: list[Work[StateT]]) -> list[Command]:
        """Takes messages, in order and from any cameras. Gives what to send to the frame Redis."""
        raise NotImplementedError

    def close(self, lease: Lease, state: StateT) -> None:
        pass

    def is_stuck(self, state: StateT) -> bool:
        """Whether the camera needs a new lease to go on."""
        return False


class StageLoop(Generic[StateT]):
    def __init__(self, stage: Stage[StateT], config: WorkerConfig) -> None:
        self.stage = stage
        self.last_turn = time.monotonic()
        self._reader = StreamReader(
            RawConnection(connect(config.frames_url)),
            config.inbox,
            max(STAGES[config.stage].entries, stage.batch_size),
        )
        self._cameras: dict[tuple[str, int], tuple[Lease, StateT]] = {}
        self._stores: dict[tuple[str, int], PixelStore] = {}

    def run(self) -> None:
        """Never returns. If the frame Redis fails this raises, and the worker is replaced."""
        commands: list[Command] = []
        while True:
            messages = map(Envelope.FromString, self._reader.exchange(commands))
            batch = [work for message in messages if (work := self._route(message))]
            commands = self.stage.handle(batch) if batch else []
            self.last_turn = time.monotonic()

    def stuck_leases(self) -> list[tuple[str, int]]:
        cameras = self._cameras.copy()
        return [name for name, (_, state) in cameras.items() if self.stage.is_stuck(state)]

    def _route(self, message: Envelope) -> Work[StateT] | None:
        """Obeys the supervisor's messages, and drops those of leases that have ended."""
        name = (message.key, message.epoch)
        if message.HasField("open"):
            self._cameras[name] = (message.open, self.stage.open(message.open))
        elif name in self._cameras:
            if not message.close and self._has_pixels(name, message.frame.store):
                return Work(*self._cameras[name], message, self._stores.get(name))
            self._stores.pop(name, None)
            self.stage.close(*self._cameras.pop(name))
        return None

    def _has_pixels(self, name: tuple[str, int], address: str) -> bool:
        """If not, the decoder has gone, and so the lease is over."""
        if address and name not in self._stores:
            if (store := PixelStore.attach(address)) is None:
                return False
            self._stores[name] = store
        return True
