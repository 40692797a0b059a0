"""The contract that every step keeps. docs/architecture.md says how to add one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from irwatch import defaults
from irwatch.pipeline.frame import Frame
from irwatch.site.rules import DEFAULT_RULES
from irwatch.v1.looks_pb2 import QuietedThings
from irwatch.v1.setup_pb2 import CameraSetup, Rule

StateT = TypeVar("StateT")


@dataclass(frozen=True)
class PipelineSettings:
    """What holds for every camera."""

    model: str = defaults.MODEL
    nuc: str = defaults.NUC
    device: defaults.Device = defaults.Device.CPU
    threads: int = 0  # 0 means all.
    sweep_seconds: float = defaults.SWEEP_SECONDS


@dataclass(frozen=True)
class CameraSettings:
    camera_id: str = ""
    calibration: str = ""  # It replaces the pipeline's correction.
    detector_subtracts_bias: bool = False
    classifier: str = ""  # The file of a learnt one, which replaces the model's.
    # Only for steps with `reads_setup`.
    setup: CameraSetup = field(default_factory=CameraSetup)
    site_rules: Sequence[Rule] = DEFAULT_RULES
    quieted: QuietedThings = field(default_factory=QuietedThings)


class Saved(NamedTuple):
    """What a step gave after a camera's last frame. It is empty for a new camera."""

    snapshot: bytes = b""
    memories: Sequence[bytes] = ()  # Oldest first.


class Step(Generic[StateT]):
    """One job, for any number of cameras. What it knows of each is in that camera's state."""

    device = "cpu"
    subtracts_bias = False
    # Above 1, a batch of frames is quicker than its frames are one by one.
    batch_size = 1
    # After an error, the whole process is of no more use.
    errors_are_fatal = False
    # How many of its latest memories `restore` needs.
    memories = 0
    # It is restored whenever the setup changes, and may then get its last frames again.
    reads_setup = False

    def __init__(self, settings: PipelineSettings) -> None:
        """Loads what the cameras share."""

    def warm_up(self) -> None:
        """Does beforehand what would delay a live camera's first frames."""

    def restore(self, camera: CameraSettings, saved: Saved) -> StateT:
        """A state from which the camera goes on exactly as it would have."""
        raise NotImplementedError

    def process(self, batch: Sequence[tuple[StateT, Frame]]) -> None:
        """Adds to each frame. A batch has at most one of each camera, which is its next."""
        raise NotImplementedError

    def feedback(self, state: StateT, frame: Frame) -> None:
        """Learns from what the later steps in this process have added to the frame."""

    def snapshot(self, state: StateT) -> bytes:
        """It is stored with every result, so it is small, and later versions must read it."""
        return b""

    def memory(self, state: StateT, frame: Frame) -> bytes:
        """State that is too large for the snapshot, if this frame has changed it.

        A fault may lose it, so it must be what the step can learn again.
        """
        return b""
