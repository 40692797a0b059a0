"""All that a detector carries from one of a camera's frames to the next."""

from collections.abc import Iterable
from typing import NamedTuple

from irwatch.detect.leads import Leads
from irwatch.detect.memory import Memory, Sighting, View
from irwatch.types import Floats, Offset, Pixels


class Moment(NamedTuple):
    number: int
    time_ns: int
    offset: Offset


class Lookout:
    def __init__(
        self, sweep_seconds: float, snapshot: bytes = b"", saved: Iterable[bytes] = ()
    ) -> None:
        self.leads, self.memory = Leads(sweep_seconds, snapshot), Memory(saved)

    def view(self, pixels: Pixels, at: Moment, bias: Floats | None = None) -> View:
        return self.memory.view(
            pixels, at.number, at.offset, bias, self.leads.at(at.time_ns, at.offset)
        )

    def note(self, sighting: Sighting, at: Moment) -> None:
        self.leads.note(sighting.detections, sighting.swept, at.time_ns, at.offset)
        if sighting.picture is not None:
            self.memory.keep(sighting.picture, at.number, at.offset)
