"""V4L2, through FFmpeg's own driver calls, against a mock device."""

import json
import os
import subprocess

import numpy as np
import pytest

from tests.support.commands import assert_one_line, irwatch, needed
from tests.support.tools import ROOT

COUNTS = np.random.default_rng(0).integers(19_000, 19_400, (192, 256), np.uint16)
PREVIEW = np.full((192, 256), 0x8040, np.uint16)  # Grey, in YUYV.


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("v4l2")
    source = ROOT / "tests/support/v4l2.c"
    subprocess.run([needed("cc"), "-shared", "-fPIC", "-o", folder / "v4l2.so", source], check=True)

    def probe(modes, frame, **more):
        frame.tofile(folder / "frame")
        mock = {"LD_PRELOAD": str(folder / "v4l2.so"), "V4L2_FRAME": str(folder / "frame")}
        environment = os.environ | mock | {"V4L2_MODES": modes} | more
        return irwatch("probe", "/dev/video77", "--json", env=environment)

    return probe


@pytest.mark.parametrize(
    ("modes", "frame", "expected"),
    [
        ("YUYV:256x192 YUYV:256x384", np.vstack([PREVIEW, COUNTS]), (16, "infiray")),
        ("YUYV:256x192 Y16:256x192", COUNTS, (16, "plain")),
        ("YUYV:256x192", PREVIEW, (8, "plain")),
    ],
)
def test_a_device_is_asked_for_its_counts(probe, modes, frame, expected):
    run = probe(modes, frame)
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert (report["bits"], report["profile"]) == expected


def test_a_device_that_stalls_is_given_up(probe):
    assert_one_line(probe("Y16:256x192", COUNTS, V4L2_FRAMES="5"), "nothing came for 4 s")
