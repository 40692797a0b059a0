"""Takes a live camera's packets as they come, however slowly they are then used."""

import contextlib
import queue
import struct
import threading
import time
from collections.abc import Iterator

import av

from irwatch.sources.clock import CameraClock
from irwatch.sources.codec import packet_of
from irwatch.sources.packets import Packet

# These number their frames at a made-up rate, so the time of arrival is all there is.
UNTIMED = ("mpjpeg", "mjpeg", "jpeg_pipe")
MAX_WAITING = 1000
# A camera may begin with a backlog. It is over once no packet has come for this long, or by then.
PAUSE_SECONDS, BACKLOG_SECONDS = 0.015, 1
DEVICE_POLL_SECONDS, CHECK_SECONDS = 0.003, 0.25


class Reception(contextlib.AbstractContextManager["Reception"]):
    """Its thread closes the container, for PyAV's reading cannot always be interrupted."""

    def __init__(self, container: av.container.InputContainer, stream: av.VideoStream) -> None:
        self.clock = CameraClock()
        self.waited = 0.0  # The seconds for which the last packet that was given had waited.
        self._container, self._stream = container, stream
        self._waiting = queue.Queue[tuple[float, Packet | Exception]](MAX_WAITING)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._receive, daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join(CHECK_SECONDS)

    def packets(self, patience: float, stop: threading.Event) -> Iterator[Packet]:
        """Until `stop` is set. Raises EOFError at the end, and TimeoutError after a silence."""
        count, deadline = -1, time.monotonic() + BACKLOG_SECONDS
        while count < (count := self._waiting.qsize()) and time.monotonic() < deadline:
            time.sleep(PAUSE_SECONDS)
        silence = 0.0  # Counted in waits, so that a pause of this process is none.
        while not stop.is_set():
            try:
                arrival, packet = self._waiting.get(timeout=CHECK_SECONDS)
            except queue.Empty:
                if (silence := silence + CHECK_SECONDS) >= patience:
                    raise TimeoutError from None
                continue
            if isinstance(packet, Exception):
                raise packet
            silence, self.waited = 0, time.monotonic() - arrival
            yield packet

    def _receive(self) -> None:
        with self._container:
            try:
                self._demultiplex()
            except Exception as error:
                self._put(error)
            self._closed.wait()

    def _demultiplex(self) -> None:
        is_timed = self._container.format.name not in UNTIMED
        while not self._closed.is_set():
            try:
                for data in self._container.demux():  # All streams, or their packets would hold it.
                    if self._closed.is_set():
                        return
                    if data.size and data.stream is self._stream:
                        packet = packet_of(data)
                        stamp_ns = packet.stamp_ns if is_timed else None
                        data.pts = self.clock.note(stamp_ns, _rtcp_time(data))
                        self._put(packet._replace(stamp_ns=data.pts))
            except BlockingIOError:  # A device has no picture yet.
                time.sleep(DEVICE_POLL_SECONDS)
            else:
                raise EOFError

    def _put(self, item: Packet | Exception) -> None:
        arrival = time.monotonic()
        while not self._closed.is_set():
            with contextlib.suppress(queue.Full):
                return self._waiting.put((arrival, item), timeout=CHECK_SECONDS)
        return None


def _rtcp_time(packet: "av.Packet[av.stream.Stream]") -> int | None:
    """FFmpeg carries the last sender report's time to each packet, in microseconds."""
    if not packet.has_sidedata("prft"):
        return None
    return int(struct.unpack_from("q", bytes(packet.get_sidedata("prft")))[0]) * 1000
