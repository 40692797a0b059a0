"""Files and pictures as real cameras and real tools make them."""

import struct

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from irwatch.datasets.labels import Label
from irwatch.errors import BadInputError, LimitError
from irwatch.evaluation.clips import match_clip, score_clips
from irwatch.pipeline.probe import probe
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.images import write_image
from irwatch.sources.palettes import palettes
from irwatch.sources.source import open_source
from irwatch.sources.writer import write_stack
from irwatch.v1.types_pb2 import SourceOptions
from tests.support.commands import irwatch
from tests.support.footage import CLIP, FRAMES, MS, SCENE, identities, pictures, track
from tests.support.video import encode


def mota(results):
    labels = {n: [Label(tuple(SCENE.truth(n)[0].tolist()))] for n in range(len(results))}
    return score_clips([match_clip(labels, results)])[-1]["mota"]


def faint_target(background=8000, shape=(128, 160), size=3):
    """Frames with a target 20 counts above noise of 1."""
    frames = np.random.default_rng(0).normal(background, 1, (10, *shape)).round().astype(np.uint16)
    for index, frame in enumerate(frames):
        frame[60 : 60 + size, 40 + index : 40 + size + index] += 20
    return frames


def assert_finds_the_faint_target(pipeline, read):
    [found] = list(pipeline.track("", read))[-1].detections
    assert (found.box.x + found.box.width / 2, found.box.y + found.box.height / 2) == pytest.approx(
        (50.2, 61.2), abs=1.5
    )


def save_deep(path, frames):
    """Returns the options that read it back."""
    kind, suffix = path.stem, path.suffix
    if suffix == ".raw":
        frames.astype(">u2" if kind == "gray16be" else "<u2").tofile(path)
        return {"raw": f"160x128:{kind}"}
    if suffix == ".npy":
        np.save(path, frames.astype({"big": ">u2", "signed": "i4"}[kind]))
    elif kind == "big":
        first, *rest = (
            Image.frombytes("I;16B", (160, 128), each.astype(">u2").tobytes()) for each in frames
        )
        first.save(path, save_all=True, append_images=rest)
    elif suffix == ".tiff":
        write_stack(path, list(frames))
    elif suffix == ".nut":
        encode(path, frames, "rawvideo", kind, "gray16le", options={})
    else:
        for index, frame in enumerate(frames):
            write_image(path / f"{index}.{kind}", frame)
    return {}


@pytest.mark.parametrize(
    "name",
    [
        "gray16le.raw",
        "gray16be.raw",
        "big.npy",
        "signed.npy",
        "little.tiff",
        "big.tiff",
        "gray16le.nut",
        "gray16be.nut",
        "pgm",
        "png",
    ],
)
def test_deep_pixels_are_exact_and_a_faint_target_is_found(tmp_path, pipeline, name):
    frames, path = faint_target(), tmp_path / "vidéo de l'été" / name
    path.parent.mkdir()
    read = pictures(path, **save_deep(path, frames))
    assert np.array_equal([pixels for _, pixels in read], frames)
    assert_finds_the_faint_target(pipeline, read)


def test_ten_bit_video(tmp_path, pipeline):
    frames = faint_target(500)
    read = pictures(
        encode(tmp_path / "a.mkv", frames, "libx264", "gray10le", "gray10le", options={"qp": "0"})
    )
    assert np.array_equal([pixels for _, pixels in read], frames)
    assert_finds_the_faint_target(pipeline, read)


def test_packed_video_is_not_rescaled(tmp_path):
    packed = np.dstack([CLIP[0], np.full_like(CLIP[0], 128)])
    path = encode(tmp_path / "a.nut", [packed], "rawvideo", "yuyv422", "yuyv422", options={})
    assert np.array_equal(pictures(path)[0].pixels, CLIP[0])


def as_pngs(folder):
    for index, frame in enumerate(CLIP, 1):
        write_image(folder / f"{index}.{'PNG' if index % 3 else 'png'}", frame)
    for name in ("Thumbs.db", "note.txt"):
        (folder / name).write_text("not a frame")
    return folder


def in_palette(folder, name):
    return encode(folder / "a.mp4", (palettes()[name][each] for each in CLIP), given="rgb24")


RESAVED = {
    "narrow FFV1": lambda to: encode(
        to / "a.mkv",
        (each + np.uint16(7900) for each in CLIP),
        "ffv1",
        "gray16le",
        "gray16le",
        options={},
    ),
    "black-hot": lambda to: encode(to / "a.mp4", (~each for each in CLIP)),
    "HEVC in MPEG-TS": lambda to: encode(to / "a.ts", CLIP, "libx265"),
    "B-frames": lambda to: encode(to / "a.mkv", CLIP, options={"bf": "3", "crf": "15"}),
    "numbered PNGs": as_pngs,
    "odd size": lambda to: encode(
        to / "a.avi",
        (each[:255, :319].copy() for each in CLIP),
        "mjpeg",
        "yuvj444p",
        options={"qmax": "3"},
    ),
    "rotated": lambda to: encode(
        to / "a.mp4", (np.rot90(each, -1).copy() for each in CLIP), rotation=90
    ),
    "ironbow": lambda to: in_palette(to, "ironbow"),
    "jet": lambda to: in_palette(to, "jet"),
}


@pytest.mark.parametrize("name", RESAVED)
def test_a_clip_saved_another_way_is_tracked_as_well(tmp_path, pipeline, name):
    results = list(pipeline.track("", pictures(RESAVED[name](tmp_path))))
    assert len(results) == len(CLIP)
    assert mota(results) > mota(track(pipeline, CLIP)) - 0.05 > 0.85


@pytest.mark.parametrize("name", palettes())
def test_false_colour_becomes_intensity(tmp_path, name):
    Image.fromarray(palettes()[name][FRAMES[0]]).save(tmp_path / "a.png")
    assert np.abs(pictures(tmp_path / "a.png")[0].pixels - FRAMES[0].astype(int)).mean() < 2.5


def test_a_change_of_size_resets_the_tracks_with_a_notice(tmp_path, pipeline):
    large = [cv2.resize(each, None, fx=2, fy=2) for each in FRAMES[:20]]
    parts = [
        encode(tmp_path / f"{n}.ts", each).read_bytes()
        for n, each in enumerate([large, FRAMES[20:40]])
    ]
    (tmp_path / "both.ts").write_bytes(b"".join(parts))
    results = list(pipeline.track("", pictures(tmp_path / "both.ts")))
    assert {each.frame_index: each.notice for each in results if each.notice} == {
        20: "the picture is now 320x256; tracks start anew"
    }
    for index, scale in ((19, 2), (39, 1)):
        [found] = results[index].detections
        assert (found.box.x, found.box.y) == pytest.approx(SCENE.truth(index)[0, :2] * scale, abs=3)
    assert not results[20].detections


@pytest.mark.parametrize(
    ("numbers", "stamp"),
    [
        (range(60), lambda n: 40 * n - 100 * (n >= 50)),
        (range(60), lambda n: 40 * n - 100 * (n == 50)),
        (range(60), lambda n: 40 * (n % 50)),
        ([n for n in range(60) if n % 7 not in (1, 2, 5)], lambda n: 40 * n),
    ],
    ids=["steps back", "one is early", "resets", "variable rate"],
)
def test_bad_timestamps_keep_time_ids_and_speeds(pipeline, numbers, stamp):
    results = track(pipeline, [FRAMES[n] for n in numbers], [stamp(n) for n in numbers])
    times = np.array([each.capture_time.ToNanoseconds() for each in results])
    assert (times - times[0]).tolist() == [40 * MS * n for n in numbers]
    assert len(identities(results)) == 1
    # Over several frames, for one frame's velocity scatters by about as much as is allowed here.
    velocities = [each.detections[0].velocity for each in results[-4:]]
    truths = [(SCENE.truth(n) - SCENE.truth(n - 2))[0, :2] * 12.5 for n in numbers[-4:]]
    assert np.mean([(v.x, v.y) for v in velocities], 0) == pytest.approx(np.mean(truths, 0), abs=5)


@pytest.mark.parametrize(
    ("shape", "rows"),
    [((514, 640), slice(2)), ((513, 640), slice(-1, None)), ((122, 160), slice(-2, None))],
)
def test_telemetry_rows_and_stuck_pixels_disturb_nothing(tmp_path, pipeline, shape, rows):
    frames = faint_target(shape=shape, size=2)
    frames[:, rows] = np.random.default_rng(0).integers(0, 65536, frames[:, rows].shape)
    frames[:, 63, 50], frames[:, 58, 52] = 65535, 0
    np.save(tmp_path / "a.npy", frames)
    read = pictures(tmp_path / "a.npy")
    assert np.ptp(read[0].pixels[rows]) < 12
    assert_finds_the_faint_target(pipeline, read)


def test_an_infiray_frame_gives_its_sixteen_bit_half(tmp_path):
    data = faint_target(19_000, (192, 256))
    preview = np.full(data.shape, 0x8000, np.uint16) + (data % 200)
    stacked = np.hstack([preview, data]).view(np.uint8).reshape(10, 384, 256, 2)
    path = encode(tmp_path / "a.nut", stacked, "rawvideo", "yuyv422", "yuyv422", options={})
    for profile in ("", "infiray"):
        assert np.array_equal([each.pixels for each in pictures(path, profile=profile)], data)


def test_damage_is_reported_and_the_good_frames_are_used(tmp_path, caplog):
    path = encode(tmp_path / "a.ts", CLIP)
    data = bytearray(path.read_bytes())
    middle = len(data) // 376 * 188
    del data[middle : middle + 188 * 30]
    path.write_bytes(data)
    assert len(pictures(path)) >= len(CLIP) - 2
    assert "damaged" in caplog.text

    path = encode(tmp_path / "a.mkv", CLIP)
    with (
        av.open(str(path)) as source,
        av.open(str(path := tmp_path / "b.mp4"), "w", options={"movflags": "faststart"}) as target,
    ):
        stream = target.add_stream_from_template(source.streams.video[0])
        for packet in filter(lambda each: each.size, source.demux()):
            packet.stream = stream
            target.mux(packet)
    for cut in (
        path,
        tmp_path / "a.mkv",
        encode(tmp_path / "a.avi", CLIP, "mpeg4", options={"qmax": "2"}),
    ):
        caplog.clear()
        assert len(pictures(cut)) == len(CLIP)
        assert not caplog.text
        cut.write_bytes(cut.read_bytes()[: cut.stat().st_size * 55 // 100])
        assert 15 < len(pictures(cut)) < 45
        assert "cut short" in caplog.text or "damaged" in caplog.text


def test_a_damaged_image_in_a_folder_leaves_a_gap(tmp_path, caplog):
    (as_pngs(tmp_path) / "2.PNG").write_bytes(b"junk")
    whole = pictures(tmp_path)
    assert [each.position.elapsed_ns for each in whole[:2]] == [0, 80 * MS]
    assert "2.PNG" in caplog.text
    with open_source(str(tmp_path)) as source:
        assert np.array_equal(next(source.pictures(whole[1].position)).pixels, CLIP[3])


def test_what_cannot_be_used_is_named(tmp_path):
    with av.open(str(tmp_path / "sound.mp4"), "w") as container:
        stream = container.add_stream("aac", 8000)
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), "fltp", "mono")
        frame.sample_rate = 8000
        container.mux([*stream.encode(frame), *stream.encode()])
    np.save(tmp_path / "complex.npy", np.zeros((2, 9, 9), complex))
    np.save(tmp_path / "objects.npy", np.array([{}]), allow_pickle=True)
    (tmp_path / "a.raw").write_bytes(bytes(99))
    for name, cause in (
        ("sound.mp4", "no video"),
        ("complex.npy", "not numbers"),
        ("objects.npy", "NumPy"),
        ("a.raw", "--raw"),
    ):
        with pytest.raises(BadInputError, match=cause):
            pictures(tmp_path / name)


def test_a_huge_header_is_refused_by_name_under_a_memory_cap(tmp_path):
    avi = encode(tmp_path / "a.avi", CLIP[:1], "rawvideo", "gray", options={})
    avi.write_bytes(
        avi.read_bytes().replace(struct.pack("<ii", 320, 256), struct.pack("<ii", 60_000, 60_000))
    )
    (tmp_path / "b.pgm").write_bytes(b"P5 60000 60000 255 ")
    np.lib.format.open_memmap(tmp_path / "c.npy", "w+", np.uint8, (1, 60_000, 60_000))
    run = irwatch(
        "track", "a.avi", "b.pgm", "c.npy", cwd=tmp_path, prefix=["prlimit", f"--data={2**30}"]
    )
    assert [("limit of" in line) for line in run.stderr.splitlines()] == [True] * 3, run.stderr
    with pytest.raises(LimitError):
        pictures(avi, raw="60000x60000:gray")


@given(st.text() | st.from_regex(r"[0-9]{1,3}x[0-9]{1,2}:gray(16[lb]e)?", fullmatch=True))
def test_whatever_the_raw_layout_it_gives_frames_or_a_clear_error(layout):
    try:
        with open_source(__file__, SourceOptions(raw=layout or " ")) as source:
            assert next(source.pictures()).pixels.size
    except (BadInputError, LimitError) as error:
        assert "\n" not in str(error)


def test_probe_names_what_is_wrong(tmp_path):
    faulty = Scene(SceneSettings(deep=True, bias=0.27, stripes=4, dead=30, width=320, height=256))
    frames = np.repeat([faulty.render(n) for n in range(8)], 2, axis=0)
    np.save(tmp_path / "a.npy", frames)
    report = probe(str(tmp_path / "a.npy"), SourceOptions(frame_rate=9))
    assert (report["bits"], report["frames"], report["rate"]) == (16, 16, pytest.approx(9))
    for words in ("8 of 16 frames repeat", "look dead", "stripes", "bias field"):
        assert any(words in each for each in report["problems"])
    faint_target().tofile(tmp_path / "a.raw")
    assert "byte order" in str(
        probe(str(tmp_path / "a.raw"), SourceOptions(raw="160x128:gray16be"))
    )
    assert probe("sim:0?bias=0", SourceOptions())["problems"] == []
