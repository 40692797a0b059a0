"""Corrects each frame, and measures its camera's motion."""

import hashlib
from dataclasses import dataclass

from irwatch.nuc.camera import CameraNuc
from irwatch.nuc.methods import open_method
from irwatch.nuc.sight import SightCheck
from irwatch.v1.streams_pb2 import Lease
from workers.connection import Line, connect
from workers.loop import Stage, Work, WorkerConfig, is_sound_frame, mark_failed
from workers.shelf import Shelf
from workers.transport import Outgoing


@dataclass
class Correcting:
    method: str
    shelf: Shelf
    sight: SightCheck
    # Made with the first frame, so that a missing calibration fails only its own camera.
    nuc: CameraNuc | None = None


class NucStage(Stage[Correcting]):
    batch_size = 8

    def __init__(self, config: WorkerConfig) -> None:
        self._method, self._line = config.nuc, Line(connect(config.frames_url))
        open_method(config.nuc)

    def open(self, lease: Lease) -> Correcting:
        method = lease.spec.calibration or self._method
        # The service may restart with another correction, which must not read this one's memory.
        name = hashlib.sha256(method.encode()).hexdigest()[:16]
        return Correcting(
            method,
            Shelf(self._line, lease, f"nuc:{name}"),
            SightCheck(lease.checkpoint.snapshots.get("sight", b"")),
        )

    def handle(self, batch: list[Work[Correcting]]) -> Outgoing:
        for work in batch:
            if is_sound_frame(work.letter):
                try:
                    memory = self._correct(work)
                except Exception as error:
                    mark_failed(work, "nuc", error)
                else:
                    if memory:
                        work.state.shelf.put(work.letter.frame.index, memory)
        return [(lease.inboxes["detect"], letter) for lease, _, letter, _ in batch]

    def _correct(self, work: Work[Correcting]) -> bytes:
        """Returns the camera's memory, if it has changed."""
        lease, camera, letter, store = work
        frame = letter.frame
        pixels = store.raw(frame)
        camera.nuc = camera.nuc or CameraNuc(
            open_method(camera.method),
            lease.checkpoint.snapshots.get("nuc", b""),
            *camera.shelf.take()[-1:],
        )
        frame.repeat, frame.fault = camera.sight.check(pixels, frame.time_ns, camera.nuc.is_turning)
        frame.checkpoint.snapshots["sight"] = camera.sight.snapshot()
        is_key = False
        if not frame.repeat:
            out = store.room_for_corrected(frame)
            corrected = camera.nuc.process(
                pixels, work.number, not lease.detector_subtracts_bias, out
            )
            frame.is_corrected = corrected.pixels is not pixels
            if frame.is_corrected and corrected.pixels is not out:
                out[:] = corrected.pixels
            (frame.offset_x, frame.offset_y), is_key = corrected.offset, corrected.is_key
        frame.bias = camera.nuc.bias.tobytes()
        frame.checkpoint.snapshots["nuc"] = camera.nuc.snapshot()
        return camera.nuc.memory() if is_key else b""
