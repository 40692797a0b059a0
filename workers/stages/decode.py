"""The first stage: it keeps a reader for each of its cameras."""

from collections import Counter

from irwatch.sources.codec import new_codec
from irwatch.util.machine import usable_bytes
from irwatch.v1.streams_pb2 import Lease
from workers.stages.loop import Stage, Work, WorkerConfig
from workers.stages.reader import SourceReader
from workers.stages.window import SendWindow
from workers.transport.connection import Command, RawConnection, connect
from workers.transport.streams import Outgoing, send_commands

# Frames in flight that one worker's live cameras share, and that its recordings share. More would
# only queue; fewer for recordings keeps them from delaying the live cameras.
LIVE_BUDGET, RECORDING_BUDGET = 48, 32
# Of the machine's memory, for one worker's rings. Only uncompressed cameras come near it.
RING_SHARE = 1 / 8


class DecodeStage(Stage[SourceReader]):
    """A reader outlasts its lease if the next one has the same `source_epoch`, and opens first."""

    def __init__(self, config: WorkerConfig) -> None:
        self._redis = connect(config.frames_url)
        self._connection, self._config = RawConnection(self._redis), config
        if config.nvdec:
            new_codec("h264", None, nvdec=True)  # Fails here if there is none.
            self.device = "nvdec"
        self._readers: dict[tuple[str, int], SourceReader] = {}
        self._counts: Counter[bool] = Counter()
        self._ring_bytes = int(usable_bytes() * RING_SHARE)

    def open(self, lease: Lease) -> SourceReader:
        name, live = (lease.key, lease.source_epoch), lease.spec.realtime
        if name in self._readers:
            self._readers[name].window.move(lease)
        else:
            self._counts[live] += 1
            window = SendWindow(lease, self._send, lambda: self._share(live))
            self._readers[name] = SourceReader(window, self._redis, self._config, self._ring_share)
        return self._readers[name]

    def handle(self, batch: list[Work[SourceReader]]) -> list[Command]:
        for _, reader, message, _ in batch:
            progress = message.committed
            reader.ring.advance(progress.time_ns, progress.alert_ns)
            reader.window.committed(progress.until)
        return []

    def close(self, lease: Lease, state: SourceReader) -> None:
        if state.window.lease.epoch == lease.epoch:
            del self._readers[lease.key, lease.source_epoch]
            self._counts[lease.spec.realtime] -= 1
            state.window.close()

    def is_stuck(self, state: SourceReader) -> bool:
        return state.lost_redis or state.window.is_stuck()

    def _send(self, messages: Outgoing) -> None:
        self._connection.run(send_commands(messages))

    def _ring_share(self) -> int:
        return self._ring_bytes // max(1, len(self._readers))

    def _share(self, live: bool) -> int:
        return max(1, (LIVE_BUDGET if live else RECORDING_BUDGET) // max(1, self._counts[live]))
