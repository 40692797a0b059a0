"""A data folder as 0.2.0 left it, with what that version answered about it."""

import json
import zipfile

from irwatch.results.json_form import as_json
from irwatch.track.tracker import Tracker
from irwatch.v1.state_pb2 import HealthState, MotionState, RepeatState
from tests.support.checks import await_progress
from tests.support.service import Service
from tests.support.tools import ROOT, wait_for
from workers.children import socket_url
from workers.ledger.ledger import Ledger


def as_released(value):
    """Without the field that is new since, which is empty in all that was stored."""
    if isinstance(value, list):
        return list(map(as_released, value))
    if isinstance(value, dict):
        return {k: as_released(each) for k, each in value.items() if (k, each) != ("alert", "")}
    return value


def test_it_opens_whole_and_its_live_camera_goes_on(tmp_path):
    zipfile.ZipFile(ROOT / "tests/released/data-0.2.0.zip").extractall(tmp_path)
    expected = json.loads((tmp_path / "answers.json").read_text())
    (tmp_path / "site.yaml").write_text("retention: {days: 100000}")
    options = ("--config", tmp_path / "site.yaml", "--cpus")
    with Service(tmp_path, *options, 0) as service:
        client = service.client
        answers = {
            "detections": client.detections(),
            "tracks": client.tracks(with_thumbnails=True),
            "alerts": client.alerts(),
            "cameras": client.cameras(),
        }
        found = {k: as_released(list(map(as_json, v))) for k, v in answers.items()}
        last = {d["track_id"]: d for each in found["detections"] for d in each["detections"]}
        for track in found["tracks"]:  # This field is new, and is worked out from the detections.
            assert track.pop("label_confidence") == last[track["track_id"]]["label_confidence"]
        assert found == expected
        first = expected["alerts"][0]
        assert not list(client.alerts(review="waiting"))
        assert client.review(first["alert_id"], "drone").review.verdict == "drone"
        assert [each.alert_id for each in client.alerts(kinds=["target"], review="drone")] == [
            first["alert_id"]
        ]
        assert client.alert(first["alert_id"]).path
        ledger = Ledger(socket_url((tmp_path / "data/run").readlink(), "durable"))
        snapshots = ledger.fence(ledger.find("north")).checkpoint.snapshots
        assert RepeatState.FromString(snapshots["repeats"]).pictures == 14
        assert HealthState.FromString(snapshots["health"]).detail > 0
        assert MotionState.FromString(snapshots["motion"]).ByteSize() > 0
        [kept] = Tracker(snapshots["track"]).tracks
        assert (kept.track_id, kept.is_confirmed) == (
            expected["alerts"][0]["detection"]["track_id"],
            True,
        )

    with Service(tmp_path, *options, 1) as service:
        client = service.client
        await_progress(service, "north")

        # Nobody has looked since, so the drone is a new one, and the old one's alert ends.
        def targets():  # A dot may be unidentified at first.
            return [each for each in client.alerts(["north"]) if each.kind == "target"]

        wait_for(lambda: [each.HasField("end_time") for each in targets()] == [False, True])
        new, old = targets()
        assert old.alert_id == expected["alerts"][0]["alert_id"]
        assert list(client.path(new.detection.track_id))[-1].detections[0].alert == "target"
        client.remove_camera("north")
        assert not list(client.alerts(active=True))
