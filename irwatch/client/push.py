"""Pushes one feed, and resumes it after a break."""

import queue
from collections.abc import Iterator

from irwatch.client.calls import RetryDeadline, plain_errors
from irwatch.client.feeds import Feed
from irwatch.errors import UnavailableError
from irwatch.v1.service_pb2 import Gap, PushEnd, PushOpen, PushRequest
from irwatch.v1.service_pb2_grpc import IrwatchServiceStub
from irwatch.v1.types_pb2 import FrameResult


class Push:
    """Iterate over it to send the feed and get each frame's result, once and in order."""

    def __init__(
        self,
        stub: IrwatchServiceStub,
        server: str,
        opening: PushOpen,
        feed: Feed,
        retry: RetryDeadline,
    ) -> None:
        self.resumed_from = 0  # Frames that had their results before this push began.
        self.gaps: list[Gap] = []  # Results missed in a long break. The history has them.
        self._stub, self._server, self._feed, self._retry = stub, server, feed, retry
        self._opening = opening
        self._opening.MergeFrom(feed.opening)
        self._feed_error: Exception | None = None

    def __iter__(self) -> Iterator[FrameResult]:
        while True:
            try:
                with plain_errors(self._server):
                    yield from self._call()
                break
            except UnavailableError as error:
                self._retry.wait_or_raise(error)
        if self._feed_error:
            raise self._feed_error

    def _call(self) -> Iterator[FrameResult]:
        start: queue.SimpleQueue[int | None] = queue.SimpleQueue()
        call = self._stub.Push(self._requests(start))
        first_index = 0
        try:
            for response in call:
                if response.HasField("opened"):
                    self._retry.connected()
                    if not self._opening.cursor:
                        self.resumed_from = response.opened.next_frame
                    first_index = response.opened.first_index
                    start.put(response.opened.next_frame)
                self._opening.cursor = response.cursor
                if response.HasField("gap"):
                    self.gaps.append(response.gap)
                elif response.HasField("result"):
                    self._feed.release(response.result.frame_index - first_index + 1)
                    yield response.result
        finally:
            start.put(None)
            call.cancel()

    def _requests(self, start: queue.SimpleQueue[int | None]) -> Iterator[PushRequest]:
        """gRPC runs this in a thread of its own."""
        yield PushRequest(open=self._opening)
        number = start.get()
        if number is None:
            return
        try:
            yield from self._feed.requests(number)
        except Exception as error:  # Raised to the caller once the good frames have their results.
            self._feed_error = error
        yield PushRequest(end=PushEnd())
