"""What every irwatch process does around its main function."""

import contextlib
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator

from irwatch.errors import IrwatchError
from irwatch.util.logs import start_logging
from irwatch.util.offline import disable_proxies
from workers.children import allow_many_files


def run_main(main: Callable[[], object]) -> None:
    """Logs to standard error, and turns an expected failure into one line and status 1."""
    # A frame is too small to gain from these libraries' thread pools, which spin while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # We fork only to start another program, and gRPC's handlers for a fork wait for its calls.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    disable_proxies()
    allow_many_files()
    start_logging()
    try:
        main()
    except (IrwatchError, OSError, sqlite3.OperationalError) as error:
        sys.exit(error_line(error))


def error_line(error: Exception) -> str:
    text = (
        f"{error.filename}: {error.strerror}"
        if isinstance(error, OSError) and error.filename
        else str(error)
    )
    return f"irwatch: {' '.join(text.split())}"


class Failures:
    """One bad file is reported, and the others are still processed."""

    def __init__(self) -> None:
        self._count = 0

    @contextlib.contextmanager
    def going_on(self) -> Iterator[None]:
        try:
            yield
        except (IrwatchError, OSError) as error:
            print(error_line(error), file=sys.stderr)
            self._count += 1

    def exit(self) -> None:
        if self._count:
            raise SystemExit(1)
