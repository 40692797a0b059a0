import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError, IrwatchError
from orchestrator.settings.cameras import SiteCamera
from orchestrator.settings.service import Settings, load_settings


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (
            "cameras: [{id: a, sorce: 'rtsp://u:secret@h'}]",
            r"camera 'a', sorce .*: is not a known key",
        ),
        ("cameras: [{id: a, source: x, rate: fast}]", "cameras.0.rate"),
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


@pytest.mark.parametrize("text", ["007", "12:30", "no", "1e3", "0x1F", "2027-01-02", "=", "1_0"])
def test_a_name_or_a_password_is_the_text_that_was_typed(tmp_path, text):
    (tmp_path / "site.yaml").write_text(f"cameras:\n- id: {text}\n  source: x\n  password: {text}")
    request = load_settings(tmp_path / "site.yaml").cameras[0].as_request()
    assert request.camera_id == request.options.password == text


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


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("webhooks: [{url: 'https://h/hidden'}]", "give a secret"),
        ("webhooks: [{url: 'h/hidden', secret_file: s}]", "http or https"),
        ("webhooks: [{url: 'http://h:hidden/', secret_file: s}]", "http or https"),
        ("mqtt: [{url: 'mqtt://u:hidden@h'}]", "no login"),
        ("mqtt: [{url: 'mqtt://h', topic: 'a/#'}]", "mqtt.0.topic"),
    ],
)
def test_a_mistaken_receiver_is_named_and_no_secret_is(tmp_path, text, words):
    (tmp_path / "site.yaml").write_text(f"alerts: {{{text}}}")
    with pytest.raises(BadInputError, match=words) as failure:
        load_settings(tmp_path / "site.yaml")
    assert "hidden" not in str(failure.value)
