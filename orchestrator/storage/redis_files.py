"""Saves what can be saved of Redis's append-only files.

Redis's own tool cuts a file off at its first damage, and so loses all that was written later.
"""

import mmap
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from orchestrator.storage.damage import set_aside
from workers.children import redis_program

# Redis takes a file of this name in, if its folder has no other.
SINGLE_FILE = "appendonly.aof"
MANIFEST = f"{SINGLE_FILE}.manifest"
COMMAND = re.compile(rb"\*([0-9]{1,7})\r\n(?=\$[0-9]{1,2}\r\n([A-Za-z]+)\r\n)")
LISTED = re.compile(rb"file (\S+) seq [0-9]+ type [bi]\n")
ARGUMENT = re.compile(rb"\$([0-9]{1,9})\r\n")


def is_damaged(folder: Path) -> bool:
    files = folder / "appendonlydir"
    return any(files.glob("*")) and not _passes("redis-check-aof", files / MANIFEST)


def repair(folder: Path) -> Path:
    """Returns where the damaged folder is kept."""
    draft = folder.with_name(f"{folder.name}.new")
    draft.mkdir(exist_ok=True)
    with (draft / SINGLE_FILE).open("wb") as output:
        for path in files_in_order(folder / "appendonlydir"):
            _copy_sound(path, output)
        output.flush()
        os.fsync(output.fileno())
    kept = set_aside(folder)
    draft.rename(folder)
    return kept


def files_in_order(files: Path) -> list[Path]:
    """The manifest may be what is damaged. Then the newest base and all increments are taken."""
    manifest = files / MANIFEST
    listed = LISTED.findall(manifest.read_bytes() if manifest.exists() else b"")
    found = {path.name.encode(): path for path in files.glob(f"{SINGLE_FILE}*") if path != manifest}
    if listed:
        return [found[name] for name in listed if name in found]
    numbered = sorted(found.values(), key=lambda path: int("0" + re.sub(r"\D", "", path.name)))
    bases = [path for path in numbered if ".incr." not in path.name]
    return bases[-1:] + [path for path in numbered if path not in bases]


def _copy_sound(path: Path, output: BinaryIO) -> None:
    if not path.stat().st_size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as data:
        if data[:5] == b"REDIS" and not output.tell() and _passes("redis-check-rdb", path):
            shutil.copyfileobj(file, output)
        else:
            output.writelines(_whole_transactions(data))


def _passes(checker: str, path: Path) -> bool:
    """The server's program is also its checkers, under their names."""
    run = subprocess.run([checker, path], executable=redis_program(), capture_output=True)
    return run.returncode == 0


def _whole_transactions(data: mmap.mmap) -> Iterator[bytes]:
    """Half a commit would count a frame without its result, so all of it is left out."""
    held: list[bytes] = []
    is_open = follows_damage = False
    for name, command in _commands(data):
        if name in (b"MULTI", b"EXEC", b""):
            # After damage, an EXEC shows that the commands since were part of a transaction.
            if is_open == (name == b"EXEC"):
                yield from held
            held, is_open, follows_damage = [], name == b"MULTI", not name
        elif is_open or follows_damage:
            held.append(command)
        else:
            yield command
    if not is_open:
        yield from held


def _commands(data: mmap.mmap) -> Iterator[tuple[bytes, bytes]]:
    """Each one's name and bytes. Both are empty where there is damage."""
    place = 0
    while start := COMMAND.search(data, place):
        end = _end_of(data, start.end(), int(start[1]))
        if start.start() != place or end is None:
            yield b"", b""
        if end is not None:
            yield start[2].upper(), data[start.start() : end]
        place = end or start.end()


def _end_of(data: mmap.mmap, place: int, arguments: int) -> int | None:
    for _ in range(arguments):
        if not (argument := ARGUMENT.match(data, place)):
            return None
        place = argument.end() + int(argument[1]) + 2
        if data[place - 2 : place] != b"\r\n":
            return None
    return place if arguments else None
