"""A camera's frames in flight, in memory that its node's workers share.

A stream entry names a slot, which is its frame's until the commit. The memory has no name in any
file system, so nothing is left of it when its last user ends, however that happens.
"""

import mmap
import os
import secrets
import weakref
from pathlib import Path

import numpy as np

from irwatch.limits import MAX_PIXELS
from irwatch.types import Pixels
from irwatch.v1.streams_pb2 import FrameInFlight

# The most frames that one camera has in flight.
SLOTS = 8
# A slot has a raw and a corrected plane. Only the pages that a frame touches take memory.
PLANE_BYTES = 2 * MAX_PIXELS
SIZE = SLOTS * 2 * PLANE_BYTES


class PixelStore:
    def __init__(self, descriptor: int, address: str) -> None:
        """Takes the descriptor over. It is closed when the store is dropped."""
        self.address = address
        weakref.finalize(self, os.close, descriptor)
        self._memory = mmap.mmap(descriptor, SIZE)

    @classmethod
    def create(cls) -> "PixelStore":
        name = f"irwatch-{secrets.token_hex(8)}"
        descriptor = os.memfd_create(name)
        os.ftruncate(descriptor, SIZE)
        return cls(descriptor, f"/proc/{os.getpid()}/fd/{descriptor} {name}")

    @classmethod
    def attach(cls, address: str) -> "PixelStore | None":
        """None if its decoder has ended, or has let it go."""
        path, name = address.split()
        try:
            # The number may have been reused since, so see what it is before opening it.
            handle = os.open(path, os.O_PATH)
        except (FileNotFoundError, ProcessLookupError, PermissionError):
            return None
        try:
            own = Path(f"/proc/self/fd/{handle}")
            return cls(os.open(own, os.O_RDWR), address) if name in str(own.readlink()) else None
        finally:
            os.close(handle)

    def put_raw(self, frame: FrameInFlight, slot: int, pixels: Pixels) -> None:
        frame.store, frame.slot, frame.bits = self.address, slot, 8 * pixels.itemsize
        frame.height, frame.width = pixels.shape
        self.raw(frame)[:] = pixels

    def corrected(self, frame: FrameInFlight) -> Pixels:
        return self._plane(frame, 1)

    def raw(self, frame: FrameInFlight) -> Pixels:
        return self._plane(frame, 0)

    def _plane(self, frame: FrameInFlight, plane: int) -> Pixels:
        kind = np.uint8 if frame.bits == 8 else np.uint16
        start = (2 * frame.slot + plane) * PLANE_BYTES
        pixels: Pixels = np.ndarray((frame.height, frame.width), kind, self._memory, start)
        return pixels
