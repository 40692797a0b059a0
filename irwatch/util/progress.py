"""Progress of long commands, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich import progress
from rich.console import Console

T = TypeVar("T")

LOG_SECONDS = 10


def with_progress(
    items: Iterable[T], what: str, total: int | None = None, bar: bool = True
) -> Iterator[T]:
    """Draws a bar on a terminal; elsewhere, such as in a log file, writes a line now and then."""
    if bar and sys.stderr.isatty():
        columns = (
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
        )
        console = Console(stderr=True)
        with progress.Progress(*columns, console=console, redirect_stdout=False) as display:
            yield from display.track(items, total=total, description=what)
        return
    due = time.monotonic() + LOG_SECONDS
    for count, item in enumerate(items, 1):
        yield item
        if time.monotonic() > due and not sys.stderr.isatty():
            print(f"{what}: {count}/{total or '?'}", file=sys.stderr)
            due = time.monotonic() + LOG_SECONDS
