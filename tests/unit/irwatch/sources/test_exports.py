"""Files as recorders and scientists save them."""

from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from PIL import Image

from irwatch.errors import BadInputError
from irwatch.sources.images import read_image
from irwatch.types import SECOND
from tests.support.footage import CLIP, FRAMES, identities, pictures
from tests.support.tools import DATA
from tests.support.video import encode

B_FRAMES = {"crf": "12", "bf": "3", "x265-params": "log-level=none"}


def seconds(read):
    return read[-1].position.elapsed_ns / SECOND


def test_a_thumbnail_is_passed_over(tmp_path):
    with av.open(str(tmp_path / "a.mkv"), "w") as container:
        streams = [container.add_stream("ffv1", 25, width=320, height=256) for _ in range(2)]
        for stream, frames in zip(streams, (CLIP[:1], CLIP[:9]), strict=True):
            for number, pixels in enumerate(frames):
                frame = av.VideoFrame.from_ndarray(pixels, "gray")
                frame.pts, frame.time_base = number, Fraction(1, 25)
                container.mux(stream.encode(frame))
    assert len(pictures(tmp_path / "a.mkv")) == 9


@pytest.mark.parametrize(("name", "codec"), [("a.h265", "libx265"), ("a.h264", "libx264")])
def test_a_bare_stream_runs_at_the_given_rate(tmp_path, name, codec):
    path = encode(tmp_path / name, CLIP[:19], codec, options=B_FRAMES)
    assert seconds(pictures(path, frame_rate=9)) == pytest.approx(2)


@pytest.mark.skipif(not (DATA / "inputs").exists(), reason="needs the public data")
@pytest.mark.parametrize(
    ("name", "rate", "frames", "length"),
    [
        ("thumb_first.mkv", 0, 100, 3.3),
        ("raw9.h265", 9, 60, 6.56),
        ("bframes.avi", 0, 100, 3.3),
        ("export.dav", 0, 100, 3.3),
        ("isotherm.mp4", 0, 100, 3.3),
    ],
)
def test_recorders_exports_have_their_length_and_their_drone(pipeline, name, rate, frames, length):
    read = pictures(DATA / "inputs" / name, frame_rate=rate)
    assert (len(read), seconds(read)) == (frames, pytest.approx(length, abs=0.01))
    alerting = [d for each in pipeline.track("", read) for d in each.detections if d.alert]
    assert {each.alert for each in alerting[-20:]} == {"target"}
    assert len({each.track_id for each in alerting}) == 1


@pytest.mark.parametrize("paint", [(255, 60, 0), (200, 0, 0), (0, 200, 0)])
@pytest.mark.parametrize("painted_rows", [0, 150])
def test_what_an_isotherm_has_painted_is_hot(tmp_path, paint, painted_rows):
    rgb = np.full((256, 320, 3), 100, np.uint8)
    rgb[40:46, 60:68] = rgb[256 - painted_rows :] = paint
    Image.fromarray(rgb).save(tmp_path / "a.png")
    [(_, frame)] = pictures(encode(tmp_path / "a.mp4", [rgb], given="rgb24"))
    for pixels in (frame, read_image(tmp_path / "a.png")):
        assert pixels[42, 63] > 170
        assert 95 < pixels[10, 10] < 105


def save(frames, path):
    if path.suffix == ".npy":
        np.save(path, frames)
    elif path.suffix == ".tiff":
        cv2.imwritemulti(str(path), list(frames))
    else:
        path.mkdir()
        for number, frame in enumerate(frames):
            cv2.imwrite(str(path / f"{number}.tif"), frame)
    return path


@pytest.mark.parametrize("name", ["a.npy", "a.tiff", "folder"])
@pytest.mark.parametrize(("kind", "step"), [("f4", 0.05), ("f8", 1e-6), ("i2", 3), ("i4", 1000)])
def test_temperatures_are_read_on_one_scale(tmp_path, pipeline, name, kind, step):
    # They begin above zero, and the scene then cools.
    levels = np.array(FRAMES[:30], float) - 6 * np.arange(30)[:, None, None]
    read = pictures(save((levels * step).astype(kind), tmp_path / name))
    counts = np.array([each.pixels for each in read], float)[:, ::8, ::8].ravel()
    gain, offset = np.polyfit(levels[:, ::8, ::8].ravel(), counts, 1)
    assert np.abs((counts - offset) / gain - levels[:, ::8, ::8].ravel()).max() < 0.5
    assert len(identities(pipeline.track("", read))) == 1


def test_a_still_of_floats_with_holes_and_one_wild_value(tmp_path, pipeline):
    degrees = FRAMES[0] / np.float32(20) - 15
    degrees[0, :3] = np.nan, np.inf, -9999
    cv2.imwrite(str(tmp_path / "a.tif"), degrees)
    assert len(pipeline.detect(read_image(tmp_path / "a.tif")).scores) == 1


@pytest.mark.parametrize("count", [20, 150])
def test_a_stack_with_time_last_is_named_and_an_upright_picture_is_not(tmp_path, count):
    np.save(tmp_path / "last.npy", np.moveaxis(FRAMES[:count], 0, -1))
    with pytest.raises(BadInputError, match="time seems to be its last axis"):
        pictures(tmp_path / "last.npy")
    np.save(tmp_path / "upright.npy", np.array(FRAMES[:count])[:, :200, :100])
    assert len(pictures(tmp_path / "upright.npy")) == count


def test_flirs_radiometric_files_are_named(tmp_path):
    (tmp_path / "a.seq").write_bytes(b"FFF\0" + bytes(999))
    jpeg = cv2.imencode(".jpg", FRAMES[0])[1].tobytes()
    (tmp_path / "a.jpg").write_bytes(jpeg[:2] + b"\xff\xe1\0\x0aFLIR\0\1\0\0" + jpeg[2:])
    for name, words in (("a.seq", "FLIR SEQ, CSQ"), ("a.jpg", "FLIR radiometric JPEG")):
        with pytest.raises(BadInputError, match=f"{words}.*16-bit TIFF"):
            pictures(tmp_path / name)
