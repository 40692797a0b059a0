"""Copies a data folder while its service runs."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

from irwatch.errors import DuplicateError, IrwatchError, NotFoundError
from orchestrator.storage.redis_files import MANIFEST, files_in_order

# Redis replaces its files now and then. A copy that meets that begins again.
ATTEMPTS = 5


def back_up(data_dir: Path, target: Path) -> None:
    """The copy is a data folder too, as a power cut at this moment would leave it."""
    if not (data_dir / "history.sqlite").exists():
        raise NotFoundError(f"{data_dir} is no data folder of irwatch")
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise DuplicateError(f"{target} exists; a backup goes into a new folder")
    target.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=target.absolute().parent) as name:
        (draft := Path(name) / "draft").mkdir(mode=0o700)
        # Redis first, so that the history has every result that this copy of it has let go.
        if (data_dir / "redis/appendonlydir").exists():
            _copy_redis(data_dir / "redis/appendonlydir", draft / "redis/appendonlydir")
        for path in sorted(data_dir.glob("*.sqlite")):
            _copy_database(path.absolute(), draft / path.name)
        _copy_clips(data_dir / "clips", draft / "clips")
        os.sync()
        draft.replace(target)


def _copy_redis(source: Path, target: Path) -> None:
    for _ in range(ATTEMPTS):
        shutil.rmtree(target, ignore_errors=True)
        target.mkdir(parents=True)
        listed = (source / MANIFEST).read_bytes()
        with contextlib.suppress(FileNotFoundError):
            for path in (source / MANIFEST, *files_in_order(source)):
                shutil.copyfile(path, target / path.name)
            if listed == (source / MANIFEST).read_bytes():
                return
    raise IrwatchError("Redis kept replacing its files while they were copied; try again")


def _copy_clips(source: Path, target: Path) -> None:
    for path in source.glob("*/*.piece"):
        (folder := target / path.parent.name).mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):  # Retention has just taken it.
            shutil.copy2(path, folder)


def _copy_database(source: Path, target: Path) -> None:
    with (
        contextlib.closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as original,
        contextlib.closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
