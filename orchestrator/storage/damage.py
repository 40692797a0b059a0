"""Tells damage from other failures, and keeps the damaged files."""

import sqlite3
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from google.protobuf.message import DecodeError

# Is told what was damaged, and what came of it.
OnDamage = Callable[[str, str], None]


class DamageError(sqlite3.DatabaseError):
    """Found by a check, and not by SQLite's own reading."""


def ignore(_what: str, _outcome: str) -> None:
    """An OnDamage for where the log is enough."""


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, DamageError | DecodeError | UnicodeDecodeError)
        or "unsupported file format" in str(error)
    )


def set_aside(path: Path) -> Path:
    """Moves a file or a folder, and SQLite's files beside it, into a new folder under `damaged`."""
    parent = path.with_name("damaged")
    parent.mkdir(exist_ok=True)
    stamp = time.strftime("%Y%m%dT%H%M%SZ-", time.gmtime())
    folder = Path(tempfile.mkdtemp(prefix=stamp, dir=parent))
    for each in (path.with_name(f"{path.name}{suffix}") for suffix in ("-wal", "-shm", "")):
        if each.exists():
            each.rename(folder / each.name)
    return folder / path.name


def kept_in(kept: Path) -> str:
    return f"what could be read was saved, and the damaged copy is in damaged/{kept.parent.name}"
