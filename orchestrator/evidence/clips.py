"""Works out what an alert's clip holds, and what is missing from it."""

import sqlite3
from collections.abc import Iterator, Sequence

from irwatch.limits import CLIP_MARGIN_NS
from irwatch.site.events import TRACK_KINDS
from irwatch.types import SECOND
from irwatch.v1.alerts_pb2 import Alert
from irwatch.v1.review_pb2 import Clip, Period
from orchestrator.evidence.clip_store import Window
from orchestrator.storage.paging import INT64

PART_NS = 60 * SECOND
# A shorter gap between two pictures is a camera's jitter.
MIN_GAP_NS, MIN_GAP_INTERVALS = SECOND // 4, 2.5
# Video may come for this long after an alert's end was stored.
RECORDING_SECONDS = 15


def window_of(alert: Alert, seen_ns: int) -> Window:
    """`seen_ns` is when its track was last seen. Of a camera's fault, only the start is kept."""
    start_ns = end_ns = alert.start_time.ToNanoseconds()
    if alert.kind in TRACK_KINDS:
        end_ns = max(start_ns, alert.end_time.ToNanoseconds() or seen_ns)
    index = alert.frame_index if alert.HasField("frame_index") else INT64
    return Window(alert.camera_id, start_ns - CLIP_MARGIN_NS, end_ns + CLIP_MARGIN_NS, index)


def describe(window: Window, rows: Sequence[sqlite3.Row], may_grow: bool, is_open: bool) -> Clip:
    """`rows` are its pieces. `is_open` says that the window itself is still growing."""
    start_ns, end_ns = window.start_ns, window.end_ns
    spans = sorted(_decodable(rows))
    reached_ns = max((last + slack for _, last, slack in spans), default=start_ns)
    is_recording = is_open or (
        may_grow and reached_ns < end_ns and not (rows and rows[-1]["is_last"])
    )
    if is_recording:
        end_ns = min(end_ns, max((last + 1 for _, last, _ in spans), default=start_ns))
    clip = Clip(
        period=period(start_ns, max(start_ns, end_ns)),
        is_recording=is_recording,
        size_bytes=sum(row["bytes"] for row in rows),
    )
    covered_ns = start_ns
    for first, last, slack in [*spans, (end_ns, end_ns, spans[-1][2] if spans else 0)]:
        if min(first, end_ns) > covered_ns + slack:
            clip.missing.append(period(covered_ns, min(first, end_ns)))
        covered_ns = max(covered_ns, last)
    # Parts begin with the video, so that a short recording plays at once.
    shown = [(first, last) for first, last, _ in spans if last >= start_ns and first <= end_ns]
    if shown and not is_recording:
        end_ns = min(end_ns, max(last for _, last in shown) + 1)
    start_ns = max(start_ns, shown[0][0]) if shown else start_ns
    clip.parts.extend(
        period(at, min(at + PART_NS, end_ns)) for at in range(start_ns, end_ns, PART_NS)
    )
    return clip


def period(start_ns: int, end_ns: int) -> Period:
    made = Period()
    made.start.FromNanoseconds(start_ns)
    made.end.FromNanoseconds(end_ns)
    return made


def _decodable(rows: Sequence[sqlite3.Row]) -> Iterator[tuple[int, int, int]]:
    """Each piece's first and last time from a key frame on, and the gap that may come before it."""
    following = None
    for row in rows:
        first = (
            row["start_ns"] if (row["run"], row["first_number"]) == following else row["own_key_ns"]
        )
        if first is not None:
            following = row["run"], row["next_number"]
            yield first, row["end_ns"], max(MIN_GAP_NS, int(MIN_GAP_INTERVALS * row["interval_ns"]))
