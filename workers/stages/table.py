"""Which of the pipeline's steps share a process. Each stage is a pool of Ray actors."""

from collections.abc import Sequence
from typing import NamedTuple


class StageSpec(NamedTuple):
    # It runs the steps from this one up to the next stage's.
    first_step: str
    # The most entries that it takes from its stream at once. It never waits for more, and a
    # frame's delay is bounded by this many.
    entries: int


DECODE = "decode"
STAGES = {
    DECODE: StageSpec("", 256),  # It reads the sources, and runs no step.
    "nuc": StageSpec("repeats", 8),
    "detect": StageSpec("background", 6),
    "track": StageSpec("zones", 64),  # The last one commits.
}


def stage_after(stage: str) -> str | None:
    names = list(STAGES)
    return next(iter(names[names.index(stage) + 1 :]), None)


def steps_in(stage: str, steps: Sequence[str]) -> Sequence[str]:
    following = stage_after(stage)
    end = steps.index(STAGES[following].first_step) if following else len(steps)
    return steps[steps.index(STAGES[stage].first_step) : end]
