"""Where programs are, and waiting for what they do."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from irwatch.errors import IrwatchError

T = TypeVar("T")


IRWATCH = str(Path(sys.executable).with_name("irwatch"))

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data"


def wait_for(condition: Callable[[], T | None], seconds: float = 90) -> T:
    """The condition's first true value. The service may be unavailable meanwhile."""
    deadline, last = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except IrwatchError as error:
            last = error
        time.sleep(0.1)
    raise TimeoutError(f"still not so after {seconds} s; the last error was: {last}")


def find_tool(name: str) -> str | None:
    """From the system, or from `scripts/get-tool`."""
    places = [os.environ["PATH"], "/usr/sbin", str(ROOT / ".venv" / name / "bin")]
    return shutil.which(name, path=":".join(places))
