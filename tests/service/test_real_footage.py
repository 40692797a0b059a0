"""On the public data, where it is at hand."""

import subprocess

import pytest

from tests.support.checks import await_finished
from tests.support.commands import json_lines
from tests.support.service import Service
from tests.support.tools import DATA, IRWATCH

CLIPS = sorted(DATA.glob("antiuav/*/*.avi"))
pytestmark = pytest.mark.skipif(not CLIPS, reason="needs the public data")


def without_ids(frames):
    numbers = {}
    return [
        (
            frame["frame_index"],
            each | {"track_id": numbers.setdefault(each["track_id"], len(numbers))},
        )
        for frame in frames
        for each in frame["detections"]
    ]


def test_four_clips_served_at_once_equal_the_single_process(tmp_path):
    with Service(tmp_path, "--media-dir", DATA) as service:
        server = ("--server", service.address)
        pushes = [
            subprocess.Popen([IRWATCH, "push", clip.stem, clip, *server], stdout=subprocess.DEVNULL)
            for clip in CLIPS[2:]
        ]
        for clip in CLIPS[:2]:
            json_lines("camera", "add", clip.stem, clip, *server)
        alone = json_lines("track", *CLIPS)
        assert [push.wait() for push in pushes] == [0, 0]
        for clip in CLIPS:
            await_finished(service, clip.stem)
            expected = without_ids(frame for frame in alone if frame["camera_id"] == clip.stem)
            assert len(expected) > 300
            assert without_ids(json_lines("query", "--camera", clip.stem, *server)) == expected
