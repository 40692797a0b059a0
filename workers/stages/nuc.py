"""Corrects each frame."""

from irwatch.nuc.blind import is_blind
from irwatch.nuc.correctors import Corrector, CubicCorrector, open_corrector
from irwatch.v1.streams_pb2 import Lease
from workers.loop import Outgoing, Stage, Work, WorkerConfig, is_sound_frame, mark_failed


class NucStage(Stage[Corrector]):
    batch_size = 8

    def __init__(self, config: WorkerConfig) -> None:
        self._name = config.nuc
        # The service may restart with another correction, which must not read this one's state.
        self._snapshot_name = f"nuc:{config.nuc}"

    def open(self, lease: Lease) -> Corrector:
        return open_corrector(self._name, lease.checkpoint.snapshots.get(self._snapshot_name, b""))

    def handle(self, batch: list[Work[Corrector]]) -> Outgoing:
        for work in batch:
            lease, corrector, letter = work
            if is_sound_frame(letter):
                frame = letter.envelope.frame
                try:
                    frame.blind = is_blind(letter.pixels)
                    if lease.detector_subtracts_bias and isinstance(corrector, CubicCorrector):
                        frame.bias.extend(
                            corrector.estimate(letter.pixels, frame.index).ravel().tolist()
                        )
                    else:
                        letter.pixels = corrector.correct(letter.pixels, frame.index)
                except Exception as error:
                    mark_failed(work, "nuc", error)
                frame.checkpoint.snapshots[self._snapshot_name] = corrector.snapshot()
        return [(lease.inboxes["detect"], letter) for lease, _, letter in batch]
