import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError, IrwatchError, LimitError
from irwatch.sources.codec import new_codec
from irwatch.sources.images import decode_image, images_in
from irwatch.sources.pushed import PushedFeed
from irwatch.sources.source import open_source
from irwatch.sources.timeline import timed
from irwatch.sources.writer import LOSSLESS
from irwatch.v1.service_pb2 import PushFrame, PushPacket, PushRequest, RawImage, VideoFormat
from tests.support.video import make_clip

DEEP = np.random.default_rng(0).integers(8000, 8020, (30, 41), np.uint16)


def read(name, after=None):
    with open_source(str(name)) as source:
        return list(source.pictures(after))


def same(these, those):
    return all(
        a.position == b.position and np.array_equal(a.pixels, b.pixels)
        for a, b in zip(these, those, strict=True)
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", "width=96"),
        ("a.mkv", "width=97"),
        ("a.avi", "deep=1"),
        ("a.mkv", "deep=1&width=65"),
    ],
)
def test_video_is_bit_exact(tmp_path, name, options):
    scene = f"sim:0?height=64&frames=4&{options}"
    for written, original in zip(
        read(make_clip(tmp_path / name, scene, LOSSLESS)), read(scene), strict=True
    ):
        assert written.pixels.dtype == original.pixels.dtype
        assert np.array_equal(written.pixels, original.pixels)
        assert written.position.elapsed_ns == original.position.elapsed_ns


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts", ".avi"])
def test_reading_goes_on_exactly_from_any_picture(tmp_path, suffix):
    scene = "sim:0?width=64&height=64&frames=60&fps=2"
    path = make_clip(tmp_path / f"clip{suffix}", scene, {"g": "8", "bf": "2"})
    whole = read(path)
    assert len(whole) == 60
    for number in (0, 7, 8, 33, 40, 58, 59):
        assert same(read(path, whole[number].position), whole[number + 1 :])


def test_a_truncated_video_gives_its_good_frames(tmp_path):
    path = make_clip(tmp_path / "clip.ts", "sim:0?width=128&height=128&frames=60", {"bf": "0"})
    whole = read(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    part = read(path)
    assert 10 < len(part) < 60
    assert same(part[:-1], whole[: len(part) - 1])


@given(st.lists(st.none() | st.integers(-(2**63), 2**63 - 1), max_size=20))
def test_time_always_rises(stamps):
    times = [picture.position.elapsed_ns for picture in timed((stamp, DEEP) for stamp in stamps)]
    assert times == sorted(set(times))


@pytest.mark.parametrize("suffix", [".png", ".tiff", ".pgm"])
def test_sixteen_bits_are_kept(suffix):
    assert np.array_equal(decode_image(cv2.imencode(suffix, DEEP)[1].tobytes()), DEEP)


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
def test_sixteen_bits_saved_as_colour_are_kept(suffix):
    assert np.array_equal(
        decode_image(cv2.imencode(suffix, np.dstack([DEEP] * 3))[1].tobytes()), DEEP
    )


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_a_truncated_image_is_refused(suffix):
    data = cv2.imencode(suffix, (DEEP * 99).astype(np.uint8))[1].tobytes()
    with pytest.raises(BadInputError):
        decode_image(data[: len(data) * 2 // 3])


@pytest.mark.parametrize("size", [b"60000 60000", b"9000 10"])
def test_a_huge_header_is_refused_unread(size):
    with pytest.raises(LimitError):
        decode_image(b"P5 " + size + b" 255 ")


def test_a_folder_is_read_in_numeric_order(tmp_path):
    for name in ("10.png", "9.PNG", "1.png", "Thumbs.db", "._1.png", "note.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in images_in(tmp_path)] == ["1.png", "9.PNG", "10.png"]


small = st.integers(0, 4)
requests = st.one_of(
    st.builds(
        lambda **raw: PushRequest(frame=PushFrame(raw=RawImage(**raw))),
        width=small,
        height=small,
        bits=st.sampled_from([0, 8, 16]),
        data=st.binary(max_size=8),
    ),
    st.builds(
        lambda head, rest: PushRequest(frame=PushFrame(encoded=head + rest)),
        st.sampled_from([b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"BM", b"P5 "]),
        st.binary(),
    ),
    st.builds(lambda data: PushRequest(packet=PushPacket(data=data)), st.binary()),
)


@given(requests, st.sampled_from(["", "h264", "mjpeg"]))
def test_whatever_is_pushed_gives_a_picture_or_a_clear_error(request, codec):
    try:
        [picture] = PushedFeed([request], VideoFormat(codec=codec), 25).pictures()
    except (BadInputError, LimitError) as error:
        assert "\n" not in str(error)
    else:
        assert picture.pixels.tobytes() == request.frame.raw.data


def test_nvdec_decodes_on_the_gpu_or_fails():
    try:
        assert new_codec("h264", None, nvdec=True).is_hwaccel
    except IrwatchError as error:
        assert "NVDEC was asked for" in str(error)


def test_a_reader_that_is_behind_skips_to_the_next_key_frame_and_loses_no_count(clip):
    whole, hurried = read(clip), []
    with open_source(str(clip)) as source:
        for frame in source.read(None, is_behind=lambda _: len(hurried) in (11, 101)):
            hurried.append(frame[:2])
    assert [position for position, _ in hurried] == [each.position for each in whole]
    skipped = [n for n, (_, pixels) in enumerate(hurried) if pixels is None]
    assert skipped == [*range(11, 30), *range(101, 120)]
    assert all(np.array_equal(hurried[n][1], whole[n].pixels) for n in range(30, 101))
