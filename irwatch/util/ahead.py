"""Lets one core read a file while another works on what has been read."""

import contextlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

DEPTH = 3


@contextlib.contextmanager
def read_ahead(items: Iterable[T]) -> Iterator[Iterator[T]]:
    """The same items and errors. Nothing is being read once the block has ended."""
    source = iter(items)

    def taken() -> Iterator[T]:
        pending = deque(reader.submit(next, source, None) for _ in range(DEPTH))
        while (item := pending.popleft().result()) is not None:
            pending.append(reader.submit(next, source, None))
            yield item

    with ThreadPoolExecutor(1) as reader:
        yield taken()
