"""The one loop that every stage's worker runs."""

import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from irwatch.defaults import Device
from irwatch.v1.streams_pb2 import Envelope, Lease
from workers.connection import Line, connect
from workers.pixels import PixelStore
from workers.timing import Stopwatch
from workers.transport import Outgoing, StreamReader, posting

log = logging.getLogger(__name__)

StateT = TypeVar("StateT")


@dataclass(frozen=True)
class WorkerConfig:
    stage: str
    inbox: str
    frames_url: str
    durable_url: str
    model: str
    nuc: str
    media_dir: Path
    device: Device
    nvdec: bool
    sweep_seconds: float


class Work(NamedTuple, Generic[StateT]):
    lease: Lease
    state: StateT
    letter: Envelope
    store: Any = None  # For a frame, its camera's PixelStore.

    @property
    def number(self) -> int:
        """The frame's, within its recording, so that results do not depend on what came before."""
        return self.letter.frame.index - self.lease.spec.first_index


class Stage(Generic[StateT]):
    """What a stage does for the cameras that its worker owns."""

    device = "cpu"
    subtracts_bias = False
    batch_size = 16
    stopwatch: Stopwatch | None = None

    def open(self, lease: Lease) -> StateT:
        """A camera's state, restored from the lease's checkpoint."""
        raise NotImplementedError

    def handle(self, batch: list[Work[StateT]]) -> Outgoing:
        """Turns letters, in order and from any cameras, into letters for other inboxes."""
        raise NotImplementedError

    def close(self, state: StateT) -> None:
        pass

    def is_stuck(self, state: StateT) -> bool:
        """Whether the camera needs a new lease to go on."""
        return False


class StageLoop(Generic[StateT]):
    def __init__(self, stage: Stage[StateT], config: WorkerConfig) -> None:
        self.stage = stage
        self.last_turn = time.monotonic()
        self._reader = StreamReader(
            Line(connect(config.frames_url)), config.inbox, stage.batch_size
        )
        self._cameras: dict[tuple[str, int], tuple[Lease, StateT]] = {}
        self._stores: dict[tuple[str, int], PixelStore] = {}

    def run(self) -> None:
        """Never returns. If the frame Redis fails this raises, and the worker is replaced."""
        outgoing: Outgoing = []
        while True:
            letters = map(Envelope.FromString, self._reader.exchange(posting(outgoing)))
            batch = [work for letter in letters if (work := self._sort(letter))]
            outgoing = self.stage.handle(batch) if batch else []
            self.last_turn = time.monotonic()

    def stuck_leases(self) -> list[tuple[str, int]]:
        cameras = self._cameras.copy()
        return [name for name, (_, state) in cameras.items() if self.stage.is_stuck(state)]

    def _sort(self, letter: Envelope) -> Work[StateT] | None:
        """Obeys the supervisor's letters, and drops those of leases that have ended."""
        name = (letter.key, letter.epoch)
        if letter.HasField("open"):
            self._cameras[name] = (letter.open, self.stage.open(letter.open))
        elif name in self._cameras:
            if not letter.close and self._has_pixels(name, letter.frame.store):
                return Work(*self._cameras[name], letter, self._stores.get(name))
            self._stores.pop(name, None)
            self.stage.close(self._cameras.pop(name)[1])
        return None

    def _has_pixels(self, name: tuple[str, int], address: str) -> bool:
        """If not, the decoder has gone, and so the lease is over."""
        if address and name not in self._stores:
            if (store := PixelStore.attach(address)) is None:
                return False
            self._stores[name] = store
        return True


def is_sound_frame(letter: Envelope) -> bool:
    return letter.HasField("frame") and not letter.frame.failure


def mark_failed(work: Work[StateT], stage: str, error: Exception) -> None:
    """One bad frame must not stop the worker's other cameras: it goes on, to be counted."""
    frame, camera_id = work.letter.frame, work.lease.spec.camera_id
    frame.failure = f"{stage} failed: {' '.join(str(error).split())[:200]}"
    log.warning(
        "camera %r, frame %d: %s",
        camera_id,
        frame.index,
        frame.failure,
        extra={"camera_id": camera_id},
    )
