"""What can hold for a camera. coverage.proto lists these for clients."""

from typing import NamedTuple

WATCHED, STARTING, FINISHED = "watched", "starting", "finished"
DOWN, BLIND, OVERLOADED = "down", "blind", "overloaded"
WORKER_FAULT, SERVICE_FAULT, SERVICE_STOPPED = "worker_fault", "service_fault", "service_stopped"
# Those that count towards an alert of the camera's own.
FAULTS = (DOWN, BLIND, OVERLOADED, WORKER_FAULT, SERVICE_FAULT)
# Those under which its frames have results.
RUNNING = (WATCHED, BLIND, OVERLOADED)


class Condition(NamedTuple):
    cause: str
    reason: str
    since: float  # On the steady clock. A cause may be found, or corrected, some time after this.
    is_replay: bool = False

    def describe(self) -> str:
        """It follows the camera's name."""
        state = self.cause if self.cause in (BLIND, OVERLOADED) else DOWN
        return f"is {state}{self.reason and ': '}{self.reason}"
