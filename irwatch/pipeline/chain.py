"""The list of steps, and how any part of it is run on a batch of frames."""

import importlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from google.protobuf.message import DecodeError
from safetensors import SafetensorError

from irwatch.errors import DAMAGED_STATE
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, PipelineSettings, Saved, Step

# In order. Each is the class NameStep in steps/name.py. Snapshots are stored under these names.
STEPS = (
    "repeats",
    "nuc",
    "motion",
    "health",
    "background",
    "detect",
    "track",
    "classify",
    "report",
    "thumbnails",
    "looks",
    "zones",
    "quiet",
    "rules",
)

States = dict[str, Any]  # One camera's, by step.
NOTICE = "notice"  # Beside them, until a frame has taken it.
DAMAGE = (DecodeError, SafetensorError, ValueError, TypeError, LookupError)


class Chain:
    def __init__(self, steps: Mapping[str, Step[Any]]) -> None:
        self.steps = steps
        # Most steps leave these out, and the calls would be paid for each frame.
        self._feedback, self._snapshot, self._memory = (
            [
                (n, step)
                for n, step in steps.items()
                if getattr(type(step), m) is not getattr(Step, m)
            ]
            for m in ("feedback", "snapshot", "memory")
        )

    @classmethod
    def load(cls, names: Iterable[str], settings: PipelineSettings) -> "Chain":
        """Imports only these steps, so that no process pays for another's libraries."""
        modules = {n: importlib.import_module(f"irwatch.pipeline.steps.{n}") for n in names}
        return cls({n: getattr(each, f"{n.title()}Step")(settings) for n, each in modules.items()})

    def restore(self, camera: CameraSettings, saved: Mapping[str, Saved] | None = None) -> States:
        """A step whose saved state is damaged starts anew, and the next frame says so."""
        states: States = {}
        for name, step in self.steps.items():
            try:
                states[name] = step.restore(camera, (saved or {}).get(name, Saved()))
            except DAMAGE:
                states[name] = step.restore(camera, Saved())
                states[NOTICE] = f"{DAMAGED_STATE}, so the {name} step starts anew"
        return states

    def process(self, batch: Sequence[tuple[States, Frame]]) -> None:
        """The batch has at most one frame of each camera."""
        for states, frame in batch:
            if NOTICE in states:
                frame.info.tracked.notice = states.pop(NOTICE)
        for name, step in self.steps.items():
            step.process([(states[name], frame) for states, frame in batch])
        for states, frame in batch:
            for name, step in self._feedback:
                step.feedback(states[name], frame)

    def snapshots(self, states: States) -> dict[str, bytes]:
        return {name: step.snapshot(states[name]) for name, step in self._snapshot}

    def memories(self, states: States, frame: Frame) -> dict[str, bytes]:
        """Those that the frame has just changed."""
        changed = ((name, step.memory(states[name], frame)) for name, step in self._memory)
        return {name: memory for name, memory in changed if memory}
