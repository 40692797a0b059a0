"""Follows a query through its pages."""

import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from irwatch.limits import MAX_PAGE_SIZE
from irwatch.v1.types_pb2 import FrameResult, Track


def all_pages(call: Callable[[Any], Any], request: Any, field: str) -> Iterator[Any]:
    """The items in `field` of every page. Without a size of its own, it asks for the largest."""
    request.page_size = request.page_size or MAX_PAGE_SIZE
    while True:
        page = call(request)
        yield from getattr(page, field)
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


def whole_paths(
    tracks: Iterable[Track], path_of: Callable[[str], Iterator[FrameResult]]
) -> Iterator[FrameResult]:
    """The frames of these tracks, by time. The tracks must come in the order of their starts."""
    for _, same in itertools.groupby(_merged(tracks, path_of), _place):
        first, *others = same
        first.detections.extend(each.detections[0] for each in others)
        yield first


def _merged(
    tracks: Iterable[Track], path_of: Callable[[str], Iterator[FrameResult]]
) -> Iterator[FrameResult]:
    """Unlike heapq.merge, it opens a path only when that is due."""
    heap: list[tuple[tuple[int, str, int], str, FrameResult, Iterator[FrameResult]]] = []

    def advance(track_id: str, path: Iterator[FrameResult]) -> None:
        for result in itertools.islice(path, 1):
            heapq.heappush(heap, (_place(result), track_id, result, path))

    for track in itertools.chain(tracks, [None]):
        while heap and (track is None or heap[0][0][0] < track.first_time.ToNanoseconds()):
            _, track_id, result, path = heapq.heappop(heap)
            yield result
            advance(track_id, path)
        if track:
            advance(track.track_id, path_of(track.track_id))


def _place(result: FrameResult) -> tuple[int, str, int]:
    return result.capture_time.ToNanoseconds(), result.camera_id, result.frame_index
