"""What a camera's ring of video costs while nothing alerts: `python -m benchmarks.ring`."""

import tempfile
import time
import tracemalloc
from pathlib import Path

from benchmarks.report import report
from irwatch.clips.ring import Ring
from irwatch.sources.packets import Original
from irwatch.sources.source import open_source
from tests.support.video import make_clip

FRAMES, RATE = 1000, 25


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        clip = make_clip(Path(folder, "clip.mp4"), f"sim:1?frames={FRAMES}")
        report(ms_a_frame=1000 * fill(clip) / FRAMES)
        tracemalloc.start()
        fill(clip)
        report(megabytes=tracemalloc.get_traced_memory()[1] / 1e6)


def fill(clip: Path) -> float:
    """Returns the seconds that were spent in the ring."""
    ring, seconds = Ring(RATE, lambda: 2**30), 0.0

    def add(original: Original) -> None:
        nonlocal seconds
        start = time.perf_counter()
        ring.add(original)
        seconds += time.perf_counter() - start

    with open_source(str(clip)) as source:
        for position, pixels, original in source.read(None, lambda _: False, add):
            start = time.perf_counter()
            if pixels is not None:
                ring.decoded(original, pixels, position.elapsed_ns)
            ring.advance(position.elapsed_ns)
            ring.has_wanted()
            seconds += time.perf_counter() - start
    return seconds


if __name__ == "__main__":
    main()
