"""One Subscribe call."""

import time
from collections.abc import Iterator
from typing import Any

from irwatch.v1 import service_pb2 as api
from irwatch.v1.types_pb2 import CameraEvent, Detection, FrameResult
from orchestrator.frontend.fanout import Fanout
from orchestrator.storage.filters import check_filter
from orchestrator.storage.result_stream import (
    BATCH_SIZE,
    Cursor,
    Entry,
    checked_cursor,
    newest_cursor,
)

# A subscriber whose filter lets nothing through still gets a fresh cursor this often.
CURSOR_SECONDS = 5
# A response costs about as much whatever it holds. So past the first few followers, each one more
# makes every batch wait this much longer, which keeps the cost of all together about level.
PROMPT_FOLLOWERS, SECONDS_A_FOLLOWER, LONGEST_WAIT = 4, 0.005, 0.25
# Keeps a batch well under the 4 MiB that gRPC clients accept by default.
MAX_BATCH_BYTES = 2**20


def subscribe(
    client: Any, fanout: Fanout, request: api.SubscribeRequest
) -> Iterator[api.SubscribeResponse | None]:
    selection = _Selection(request)
    cursor = checked_cursor(client, request.cursor) if request.cursor else newest_cursor(client)
    yield api.SubscribeResponse(cursor=str(cursor))
    sent, batch, size = time.monotonic(), list[api.SubscribeResponse](), 0
    for place, item in fanout.follow(cursor, selection.wants):
        if item is not None:
            batch.append(selection.response(place, item))
            size += item.size if isinstance(item, Entry) else 0
            if request.batch and size < MAX_BATCH_BYTES:
                continue
        elif not batch and (place == cursor or time.monotonic() < sent + CURSOR_SECONDS):
            yield None
            continue
        yield batch[0] if len(batch) == 1 else api.SubscribeResponse(cursor=str(place), batch=batch)
        crowd = fanout.followers - PROMPT_FOLLOWERS
        if request.batch and crowd > 0 and item is None and len(batch) < BATCH_SIZE // 2:
            time.sleep(min(LONGEST_WAIT, crowd * SECONDS_A_FOLLOWER))
        cursor, sent, batch, size = place, time.monotonic(), [], 0


class _Selection:
    def __init__(self, request: api.SubscribeRequest) -> None:
        check_filter(request.filter)
        self._cameras, self._labels = set(request.filter.camera_ids), set(request.filter.labels)
        self._min_score, self._include_empty = request.filter.min_score, request.include_empty
        self._takes_all = not self._labels and not self._min_score

    def wants(self, entry: Entry) -> bool:
        message = entry.message
        if entry.ends_source or (self._cameras and message.camera_id not in self._cameras):
            return False
        if self._include_empty or isinstance(message, CameraEvent):
            return True
        detections = message.detections
        return bool(detections) if self._takes_all else any(map(self._matches, detections))

    def response(self, cursor: Cursor, item: Entry | api.Gap) -> api.SubscribeResponse:
        if not isinstance(item, Entry):
            return api.SubscribeResponse(cursor=str(cursor), gap=item)
        if self._takes_all or not isinstance(item.message, FrameResult):
            return item.response
        matching = list(filter(self._matches, item.message.detections))
        if len(matching) == len(item.message.detections):
            return item.response
        response = api.SubscribeResponse(cursor=str(cursor), result=item.message)
        del response.result.detections[:]
        response.result.detections.extend(matching)
        return response

    def _matches(self, detection: Detection) -> bool:
        return detection.score >= self._min_score and (
            not self._labels or detection.label in self._labels
        )
