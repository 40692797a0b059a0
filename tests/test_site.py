"""The settings file."""

import threading

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError, IrwatchError, LimitError
from irwatch.v1.service_pb2 import AddCameraRequest
from orchestrator.head.history import History
from orchestrator.head.registry import Registry
from orchestrator.result_stream import Cursor
from orchestrator.settings import Settings, load_settings
from orchestrator.site import SiteCamera


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("cameras: [{id: a, sorce: 'rtsp://u:secret@h'}]", "cameras.0.source"),
        ("cameras: [{id: a, source: x, rate: fast}]", "cameras.0.rate"),
        ("cameras: [{id: 007, source: x}]", "cameras.0.id"),
        ("cameras: [{id: a, source: x}, {id: a, source: y}]", "'a' is there twice"),
        ("cameras: []\ncameras: []", "site.yaml:2 .*cameras is there twice"),
        ("cameras:\n  - password: *secret", "site.yaml:2 "),
        ("cameras:\n  - password: !secret x", "site.yaml:2 "),
        ("cameras:\n\t- password: secret", "site.yaml:2 "),
    ],
)
def test_a_mistake_is_named_and_no_password_is(tmp_path, text, place):
    (tmp_path / "site.yaml").write_text(text)
    with pytest.raises(BadInputError, match=place) as failure:
        load_settings(tmp_path / "site.yaml")
    assert "secret" not in str(failure.value).removeprefix(str(tmp_path))


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9)
keys = st.sampled_from([*Settings.model_fields, *SiteCamera.model_fields])
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3)
)
cameras = st.fixed_dictionaries(
    {"cameras": st.lists(st.dictionaries(st.sampled_from([*SiteCamera.model_fields]), scalars))}
)


@given(st.binary() | (values | cameras).map(lambda each: yaml.safe_dump(each).encode()))
def test_whatever_the_file_holds_it_gives_settings_or_one_line(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "site.yaml"
    path.write_bytes(data)
    try:
        assert isinstance(load_settings(path), Settings)
    except IrwatchError as error:
        assert str(error).startswith(str(path))


@given(st.text() | st.from_regex(r"\d{1,25}-\d{1,25}", fullmatch=True))
def test_any_cursor_is_read_back_or_refused(text):
    try:
        cursor = Cursor.parse(text)
    except BadInputError as error:
        assert "cursor" in str(error)
    else:
        assert Cursor.parse(str(cursor)) == cursor


def test_too_many_cameras_and_too_long_an_id(tmp_path, ledger, monkeypatch):
    monkeypatch.setattr("irwatch.limits.MAX_CAMERAS", 2)
    settings = Settings(data_dir=tmp_path)
    registry = Registry(
        settings, ledger, History(tmp_path / "history", settings.retention), threading.Lock()
    )

    def add(name):
        registry.add(AddCameraRequest(camera_id=name, source="udp://127.0.0.1:9"))

    with pytest.raises(BadInputError, match="1 to 128 characters"):
        add("x" * 129)
    add("a"), add("b")
    with pytest.raises(LimitError, match="limit of 2 cameras"):
        add("c")
