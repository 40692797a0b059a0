"""Opens an SQLite file, and brings it up to date."""

import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from irwatch.errors import IrwatchError

log = logging.getLogger(__name__)


def open_database(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    """Script n turns format n into format n + 1, wholly or not at all. No file is format 0."""
    try:
        db = sqlite3.connect(path, check_same_thread=False)
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > len(migrations):
            raise IrwatchError(f"{path} was written by a newer irwatch")
        db.executescript(
            "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;"
            "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 16777216;"
        )
        if 0 < version < len(migrations):
            log.info("upgrading %s to format %d", path, len(migrations))
        for number, script in enumerate(migrations[version:], version + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
    except sqlite3.Error as error:
        raise IrwatchError(f"cannot open {path}: {error}") from None
    return db
