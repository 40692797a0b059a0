"""Holds a camera's last seconds as it sent them, and gives them up in pieces around an alert."""

import itertools
import secrets
import statistics
from collections import deque
from collections.abc import Callable

from irwatch.clips.pixels import PIXELS, pack
from irwatch.limits import CLIP_MARGIN_NS
from irwatch.sources.packets import Coding, Original
from irwatch.types import SECOND, Pixels
from irwatch.v1.clips_pb2 import VideoPiece

# A camera's fault is known only a moment after its start.
HELD_NS = CLIP_MARGIN_NS + 2 * SECOND
# Some streams mark no key frames. So much is held, and kept, while one is awaited.
MAX_GROUP_NS = 30 * SECOND
PIECE_NS, PIECE_BYTES = SECOND, 2**22
# A decoder may hold back this many packets.
MAX_DELAYED = 20
# Times that lie further back than this have been set back.
SET_BACK_NS = 2 * SECOND


class Ring:
    """One thread adds and takes. Another may call `advance`."""

    def __init__(
        self,
        rate: float,
        most_bytes: Callable[[], int],
        keep_until_ns: int = 0,
        is_paced: bool = False,
    ) -> None:
        """A source that `is_paced` has no times for what comes before its first picture."""
        self._is_paced = is_paced
        self.keep_until_ns, self._committed_ns = keep_until_ns, 0
        self._most_bytes, self._bytes = most_bytes, 0
        self._held = deque[Original]()
        self._keys = deque[Original]()  # Those of them that are known to be key frames.
        self._last: Original | None = None  # The last that was decoded.
        self._steps = deque([round(SECOND / rate)], maxlen=9)
        self._pixels = Coding(PIXELS)
        self._run, self._number, self._key_ns = secrets.randbits(64), 0, 0

    def advance(self, committed_ns: int, alert_ns: int = 0) -> None:
        """The frames up to a time have their results, and one at `alert_ns` is under an alert."""
        until_ns = max(self.keep_until_ns, alert_ns and alert_ns + CLIP_MARGIN_NS)
        self.keep_until_ns = min(until_ns, committed_ns + CLIP_MARGIN_NS)
        self._committed_ns = committed_ns

    def keep_all(self) -> None:
        self.advance(self._committed_ns, self._committed_ns)

    def add(self, original: Original) -> None:
        """In decoding order."""
        if last := self._last:
            latest = max(last.time_ns, self._held[-1].time_ns if self._held else 0)
            original.time_ns = _time_by_stamp(original, last) or latest + self._steps[-1]
        self._held.append(original)
        self._bytes += _size(original)
        if original.is_key:
            self._keys.append(original)
        if self._bytes > self._most_bytes():
            self._drop_group()

    def decoded(self, original: Original | None, pixels: Pixels, time_ns: int) -> None:
        """In the order of time. Without an original, the pixels are kept."""
        if original is None:
            self.add(original := Original(self._pixels, pixels))
        elif original.is_key and original not in reversed(self._keys) and original in self._held:
            self._keys.append(original)
        original.time_ns, original.is_decoded = time_ns, True
        last, self._last = self._last, original
        if last is None or time_ns < last.time_ns - SET_BACK_NS:
            self._date_back(original)
        else:
            self._steps.append(max(1, time_ns - last.time_ns))
        self._trim()

    def take(self, is_over: bool = False) -> VideoPiece | None:
        """The next piece that is to be kept, once it is whole or the source `is_over`."""
        if not (count := self._piece_length(is_over)):
            return None
        taken = list(itertools.islice(self._held, count))
        first, times = taken[0], [each.time_ns for each in taken]
        piece = VideoPiece(
            run=self._run,
            first_number=self._number,
            start_ns=min(times),
            end_ns=max(times),
            key_ns=first.time_ns if first.is_key else self._key_ns or first.time_ns,
            interval_ns=statistics.median_low(self._steps),
            is_last=is_over and count == len(self._held),
            codec=first.coding.codec,
            extradata=first.coding.extradata,
            rotation=first.coding.rotation,
        )
        for each in taken:
            data = each.data if isinstance(each.data, bytes) else pack(each.data)
            piece.packets.add(time_ns=each.time_ns, is_key=each.is_key, data=data)
            self._key_ns = each.time_ns if each.is_key else self._key_ns
            self._pop()
        return piece

    def has_wanted(self) -> bool:
        return bool(self._held) and self._is_wanted(self._held[0])

    def _is_wanted(self, original: Original) -> bool:
        """Up to a key frame, so that what stays in the ring can be decoded by itself."""
        beyond_ns = 0 if original.is_key else MAX_GROUP_NS
        return 0 < original.time_ns <= self.keep_until_ns + beyond_ns

    def _piece_length(self, is_over: bool) -> int:
        if not self.has_wanted():
            return 0
        held, size = self._held, 0
        first, latest_ns = held[0], held[0].time_ns
        gap_ns = max(SECOND // 4, 6 * statistics.median_low(self._steps))
        for count, each in enumerate(held):
            if not (is_over or each.is_decoded or count < len(held) - MAX_DELAYED):
                return 0
            size += _size(each)
            if count and (
                size > PIECE_BYTES
                or each.time_ns >= min(first.time_ns + PIECE_NS, latest_ns + gap_ns)
                or each.coding is not first.coding
                or not self._is_wanted(each)
            ):
                return count
            latest_ns = max(latest_ns, each.time_ns)
        return len(held) * is_over

    def _date_back(self, first: Original) -> None:
        """Gives times to the packets that a decoder needed in order to reach its first picture."""
        while self._is_paced and first in self._held and self._held[0] is not first:
            self._pop()
        place = self._held.index(first) if first in self._held else 0
        for number, each in enumerate(self._held):
            if each is not first:
                by_number = first.time_ns + (number - place) * self._steps[-1]
                each.time_ns = (not each.is_decoded and _time_by_stamp(each, first)) or by_number

    def _trim(self) -> None:
        held, keys, oldest_ns = self._held, self._keys, self._committed_ns - HELD_NS
        while held and not self._is_wanted(held[0]):
            following = next((each for each in keys if each is not held[0]), None)
            if following and following.time_ns <= oldest_ns:
                self._drop_group()
            elif held[0].time_ns < oldest_ns - MAX_GROUP_NS:
                self._pop()
            else:
                return

    def _drop_group(self) -> None:
        self._pop()
        while self._keys and self._held[0] is not self._keys[0]:
            self._pop()
        self._key_ns = 0

    def _pop(self) -> None:
        original = self._held.popleft()
        self._bytes, self._number = self._bytes - _size(original), self._number + 1
        if self._keys and self._keys[0] is original:
            self._keys.popleft()


def _time_by_stamp(original: Original, known: Original) -> int:
    """Or 0, if their timestamps do not tell."""
    if original.stamp_ns is None or known.stamp_ns is None or original.coding is not known.coding:
        return 0
    step = original.stamp_ns - known.stamp_ns
    return known.time_ns + step if abs(step) < 2 * MAX_GROUP_NS else 0


def _size(original: Original) -> int:
    return len(original.data) if isinstance(original.data, bytes) else original.data.nbytes
