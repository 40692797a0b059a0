"""The cores and the memory that this process may use, in a container or a systemd unit too."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

CGROUPS, OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def usable_cores() -> int:
    quotas = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([len(os.sched_getaffinity(0)), *(math.ceil(a / b) for a, b in quotas)])


def usable_bytes() -> int:
    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    return min([int(psutil.virtual_memory().total), *(each for [each] in limits)])


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """Those that are set, in this process's cgroup or above. Version 2 names no controller."""
    lines = OWN_CGROUPS.read_text().splitlines() if OWN_CGROUPS.exists() else []
    for _, controllers, path in (line.split(":", 2) for line in lines):
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents) if controller in controllers.split(",") else ():
            with contextlib.suppress(OSError, ValueError):  # There is none, or it is "max".
                texts = [(CGROUPS / controller / group / each).read_text() for each in files]
                if min(numbers := [int(word) for word in " ".join(texts).split()]) > 0:
                    yield numbers
