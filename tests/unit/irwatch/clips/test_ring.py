"""From a source's packets, through the ring, to a clip's files."""

import itertools

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays

from irwatch.clips.originals import write_originals
from irwatch.clips.pixels import pack, unpack
from irwatch.clips.reading import pictures
from irwatch.clips.ring import Ring
from irwatch.clips.viewing import write_viewable
from irwatch.sources.source import open_source
from irwatch.types import SECOND
from tests.support.video import encode

START, RATE = 1_800_000_000 * SECOND, 25
REORDERED = {"preset": "veryfast", "g": "60", "bf": "3", "x265-params": "log-level=none"}
FILES = {
    "h264.mp4": {"options": REORDERED},
    "h264.ts": {"options": REORDERED},
    "bare.h264": {"options": REORDERED},
    "turned.mp4": {"options": REORDERED, "rotation": 90},
    "hevc.mp4": {"codec": "libx265", "options": REORDERED},
    "mpeg4.avi": {"codec": "mpeg4", "options": {"g": "60"}},
    "mjpeg.avi": {"codec": "mjpeg", "layout": "yuvj420p", "options": {}},
    "deep.mkv": {"codec": "ffv1", "layout": "gray16le", "given": "gray16le", "options": {}},
}


def frames(count, deep=False):
    rng = np.random.default_rng(0)
    scene = rng.integers(60, 90, (64, 96))
    for number in range(count):
        picture = scene.copy()
        picture[20:28, number % 80 : number % 80 + 8] = 220
        yield (picture * 200).astype(np.uint16) if deep else picture.astype(np.uint8)


def record(path, alerts, most_bytes=10**9, after=None, stop=None):
    """The pieces, the pictures by their times, and the last position. `alerts` are in seconds."""
    ring, pieces, seen = Ring(RATE, lambda: most_bytes), [], {}
    with open_source(str(path)) as source:
        for position, pixels, original in source.read(after, bool, ring.add):
            seen[now := START + position.elapsed_ns] = pixels
            ring.decoded(original, pixels, now)
            is_alert = any(a <= position.elapsed_ns / SECOND <= b for a, b in alerts)
            ring.advance(now, now * is_alert)
            pieces += filter(None, [ring.take()])
            if position.number == stop:
                return pieces, seen, position
    return [*pieces, *iter(lambda: ring.take(is_over=True), None)], seen, position


def seconds(times):
    return [round((each - START) / SECOND, 2) for each in times]


def write(pieces, folder):
    numbers = itertools.count()
    return write_originals(pieces, lambda suffix: folder / f"out-{next(numbers)}{suffix}")


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return encode(tmp_path_factory.mktemp("clip") / "a.mp4", frames(1750), options=REORDERED)


@pytest.mark.parametrize("name", FILES)
def test_a_clip_has_ten_seconds_on_each_side_exactly_as_they_were_decoded(name, tmp_path):
    path = encode(tmp_path / name, frames(1100, name == "deep.mkv"), **FILES[name])
    pieces, seen, _ = record(path, [(20, 22)])
    kept = dict(pictures(pieces))
    first, *_, last = seconds(kept)
    assert 5 < first <= 10
    assert 32 <= last < 35
    assert list(kept) == [each for each in seen if min(kept) <= each <= max(kept)]
    assert all(np.array_equal(pixels, seen[time]) for time, pixels in kept.items())

    [(written, start_ns)] = write(pieces, tmp_path)
    with open_source(str(written)) as source:
        again = {start_ns + at.elapsed_ns: pixels for at, pixels in source.pictures()}
    assert seconds(again) == seconds(kept)
    assert all(map(np.array_equal, again.values(), kept.values()))


def test_the_file_has_the_cameras_own_packets(clip, tmp_path):
    def packets(path):
        with av.open(str(path)) as container:
            return [bytes(each) for each in container.demux() if each.size]

    [(written, _)] = write(record(clip, [(20, 22)])[0], tmp_path)
    whole, kept = packets(clip), packets(written)
    assert len(kept) > 22 * RATE
    assert kept == whole[whole.index(kept[0]) :][: len(kept)]


def test_without_an_alert_nothing_is_given_and_little_is_held(clip):
    ring, most = Ring(RATE, lambda: 10**9), 0
    with open_source(str(clip)) as source:
        for position, pixels, original in source.read(None, bool, ring.add):
            ring.decoded(original, pixels, START + position.elapsed_ns)
            ring.advance(START + position.elapsed_ns)
            assert ring.take() is None
            most = max(most, len(ring._held))
    assert 10 * RATE < most < 15 * RATE


def test_overlapping_alerts_share_their_video_and_distant_ones_do_not(clip):
    pieces, _, _ = record(clip, [(5, 6), (18, 19), (58, 59)])
    times = [packet.time_ns for piece in pieces for packet in piece.packets]
    assert len(times) == len(set(times))
    shown = seconds(time for time, _ in pictures(pieces))
    [(before, after)] = [pair for pair in itertools.pairwise(shown) if pair[1] - pair[0] > 0.05]
    assert 29 <= before < 32
    assert 43 < after <= 48


def test_a_ring_that_is_too_small_keeps_the_newest(tmp_path):
    path = encode(tmp_path / "deep.mkv", frames(400, deep=True), **FILES["deep.mkv"])
    pieces, _, _ = record(path, [(12, 12)], most_bytes=50 * 64 * 96 * 2)
    assert seconds(time for time, _ in pictures(pieces))[0] == pytest.approx(10, abs=0.1)


def test_a_recording_that_is_resumed_gives_one_whole_file(clip, tmp_path):
    first, seen, position = record(clip, [(20, 40)], stop=700)
    second, rest, _ = record(clip, [(20, 40)], after=position)
    kept = dict(pictures(first + second))
    assert list(kept) == [each for each in seen | rest if min(kept) <= each <= max(kept)]
    [(written, _)] = write(first + second, tmp_path)
    with open_source(str(written)) as source:
        assert all(
            np.array_equal(a.pixels, b)
            for a, b in zip(source.pictures(), kept.values(), strict=True)
        )


def test_after_a_lost_piece_the_video_goes_on_from_a_key_frame(clip, tmp_path):
    pieces, seen, _ = record(clip, [(20, 22)])
    del pieces[8]
    kept = dict(pictures(pieces))
    assert all(np.array_equal(pixels, seen[time]) for time, pixels in kept.items())
    assert 0.8 < max(np.diff(seconds(kept))) < 4
    write_viewable(tmp_path / "view.mp4", pictures(pieces))
    with open_source(str(tmp_path / "view.mp4")) as source:
        assert seconds(min(kept) + at.elapsed_ns for at, _ in source.pictures()) == seconds(kept)


@given(
    arrays.arrays(
        arrays.unsigned_integer_dtypes(endianness="=", sizes=(8, 16)),
        arrays.array_shapes(min_dims=2, max_dims=2),
    )
)
def test_packed_pixels_come_back_whatever_they_are(pixels):
    assert np.array_equal(back := unpack(pack(pixels)), pixels)
    assert back.dtype == pixels.dtype
