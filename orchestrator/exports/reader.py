"""Reads alerts, paths and video from the head."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from irwatch.clips.reading import TimedPicture, pictures
from irwatch.errors import LimitError
from irwatch.v1.clips_pb2 import VideoPiece
from irwatch.v1.head_pb2 import GetPiecesRequest
from irwatch.v1.review_pb2 import GetAlertRequest, GetAlertResponse, Period
from orchestrator.head.client import call_head
from workers.transport.connection import connect

# The temporary folder may share its disk with the data, so this much of it stays free.
MIN_FREE_BYTES = 2**28


class CaseReader:
    def __init__(self, redis_url: str, folder: Path) -> None:
        self._redis, self.folder = connect(redis_url), folder

    def call(self, method: str, request: Message) -> Any:
        return call_head(self._redis, method, request)

    def case(self, alert_id: str, part: int = 0) -> GetAlertResponse:
        return self.call("GetAlert", GetAlertRequest(alert_id=alert_id, part=part))

    def whole_case(self, alert_id: str) -> GetAlertResponse:
        """With the path of every part."""
        case = self.case(alert_id)
        for part in range(1, len(case.clip.parts)):
            last = case.path[-1].frame_index if case.path else -1
            later = self.case(case.alert.alert_id, part)
            case.path.extend(each for each in later.path if each.frame_index > last)
            case.fixes.extend(later.fixes)
        return case

    def pieces(self, case: GetAlertResponse, part: int | None = None) -> Iterator[VideoPiece]:
        request = GetPiecesRequest(alert_id=case.alert.alert_id, part=part)
        while case.clip.parts and (page := self.call("GetPieces", request)).pieces:
            self.check_room()
            yield from page.pieces
            request.after = page.last

    def pictures(
        self, case: GetAlertResponse, during: Period, part: int | None = None
    ) -> Iterator[TimedPicture]:
        start_ns, end_ns = during.start.ToNanoseconds(), during.end.ToNanoseconds()
        for picture in pictures(self.pieces(case, part)):
            if picture.time_ns >= end_ns:
                return
            if picture.time_ns >= start_ns:
                yield picture

    def check_room(self, size: int = 0) -> None:
        if shutil.disk_usage(self.folder).free < MIN_FREE_BYTES + size:
            raise LimitError("the server's temporary folder has too little room for this video")
