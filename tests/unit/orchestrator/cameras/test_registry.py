import pytest

from irwatch.errors import BadInputError, LimitError
from irwatch.v1.service_pb2 import AddCameraRequest
from orchestrator.cameras.registry import Registry
from orchestrator.history.store import History
from orchestrator.settings.service import Retention


def test_too_many_cameras_and_too_long_an_id(tmp_path, ledger, monkeypatch):
    monkeypatch.setattr("irwatch.limits.MAX_CAMERAS", 2)
    registry = Registry(tmp_path, ledger, History(tmp_path / "history", Retention()))

    def add(name):
        registry.add(AddCameraRequest(camera_id=name, source="udp://127.0.0.1:9"))

    with pytest.raises(BadInputError, match="1 to 128 characters"):
        add("x" * 129)
    add("a"), add("b")
    with pytest.raises(LimitError, match="limit of 2 cameras"):
        add("c")
