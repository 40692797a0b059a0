import pytest

from irwatch.v1 import types_pb2 as types
from orchestrator.alerts.cameras import CameraAlerts


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        ("LDDDDLBBBBL", []),
        ("LDDSDDDBBBL", [(6, "raised", "camera_down"), (10, "ended", "camera_down")]),
        ("BBBBBBB-", [(5, "raised", "camera_blind"), (7, "ended", "camera_blind")]),
        ("S" * 20 + "L" + "F" * 40, []),
        ("S" * 36, [(35, "raised", "camera_down")]),
    ],
)
def test_a_camera_that_stays_down_or_blind_for_five_seconds(states, expected):
    by_letter = {name[13]: value for name, value in types.CameraState.items()}
    watch = CameraAlerts(5)
    found = [
        (second, event.event, event.alert.kind)
        for second, letter in enumerate(states)
        for event in watch.update(
            [types.Camera(camera_id="a", state=by_letter[letter])] if letter != "-" else [], second
        )
    ]
    assert found == expected
