"""The one loop that every stage's worker runs."""

import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from irwatch.defaults import Device
from irwatch.v1.streams_pb2 import Lease
from workers.connection import connect
from workers.transport import Letter, StreamReader, letter_from

log = logging.getLogger(__name__)

StateT = TypeVar("StateT")
Outgoing = list[tuple[str, Letter]]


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


class Work(NamedTuple, Generic[StateT]):
    lease: Lease
    state: StateT
    letter: Letter

    @property
    def number(self) -> int:
        """The frame's, within its recording, so that results do not depend on what came before."""
        return self.letter.envelope.frame.index - self.lease.spec.first_index


class Stage(Generic[StateT]):
    """What a stage does for the cameras that its worker owns."""

    device = "cpu"
    subtracts_bias = False
    batch_size = 16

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
        self._reader = StreamReader(connect(config.frames_url), config.inbox, stage.batch_size)
        self._cameras: dict[tuple[str, int], tuple[Lease, StateT]] = {}

    def run(self) -> None:
        """Never returns. If the frame Redis fails this raises, and the worker is replaced."""
        outgoing: Outgoing = []
        while True:
            letters = [letter_from(fields) for fields in self._reader.exchange(outgoing)]
            batch = [work for letter in letters if (work := self._sort(letter))]
            outgoing = self.stage.handle(batch) if batch else []
            self.last_turn = time.monotonic()

    def stuck_leases(self) -> list[tuple[str, int]]:
        cameras = self._cameras.copy()
        return [name for name, (_, state) in cameras.items() if self.stage.is_stuck(state)]

    def _sort(self, letter: Letter) -> Work[StateT] | None:
        """Obeys the supervisor's letters, and drops those of leases that have ended."""
        envelope = letter.envelope
        name = (envelope.key, envelope.epoch)
        if envelope.HasField("open"):
            self._cameras[name] = (envelope.open, self.stage.open(envelope.open))
        elif name in self._cameras:
            if not envelope.close:
                return Work(*self._cameras[name], letter)
            self.stage.close(self._cameras.pop(name)[1])
        return None


def is_sound_frame(letter: Letter) -> bool:
    return letter.envelope.HasField("frame") and not letter.envelope.frame.failure


def mark_failed(work: Work[StateT], stage: str, error: Exception) -> None:
    """One bad frame must not stop the worker's other cameras: it goes on, to be counted."""
    frame = work.letter.envelope.frame
    frame.failure = f"{stage} failed: {' '.join(str(error).split())[:200]}"
    work.letter.data = b""
    log.warning("camera %r, frame %d: %s", work.lease.spec.camera_id, frame.index, frame.failure)
