"""ONVIF, against a mock that follows the specification."""

import pytest

from irwatch.errors import IrwatchError
from irwatch.sources.address import LOGIN_REFUSED, without_login
from irwatch.sources.onvif import OnvifCamera, Position
from tests.support import cameras, onvif
from tests.support.commands import irwatch
from tests.support.onvif import PASSWORD, USERNAME, onvif_camera
from tests.support.tools import wait_for
from tests.support.video import FAST, make_clip


@pytest.fixture
def mock():
    with onvif_camera(8554) as camera:
        yield camera


def opened(mock, query="", password=PASSWORD):
    return OnvifCamera(f"onvif://127.0.0.1:{mock.port}{query}", USERNAME, password)


@pytest.mark.parametrize(("query", "path"), [("", "live"), ("?profile=visible", "day")])
def test_the_stream_is_on_the_host_that_was_asked(mock, query, path):
    found = without_login(opened(mock, query).stream_url())
    assert tuple(found) == (f"rtsp://127.0.0.1:8554/{path}", USERNAME, PASSWORD)


@pytest.mark.skipif(not cameras.MEDIAMTX, reason="needs mediamtx")
def test_a_source_plays_the_stream_that_the_camera_names(tmp_path, monkeypatch):
    monkeypatch.setattr(onvif, "USERNAME", cameras.USERNAME)
    monkeypatch.setattr(onvif, "PASSWORD", cameras.RTSP_PASSWORD)
    server = cameras.RtspServer(tmp_path)
    clip = make_clip(tmp_path / "clip.mp4", "sim:1?width=160&height=128&frames=10", FAST)
    with server.showing(clip), onvif_camera(server.port) as camera:
        url = f"onvif://{cameras.USERNAME}:{cameras.RTSP_PASSWORD}@127.0.0.1:{camera.port}"
        assert "160" in wait_for(lambda: irwatch("probe", url).stdout, 30)


def test_a_mount_goes_where_it_is_sent(mock):
    (camera := opened(mock)).move_to(Position(-0.25, 0.5, 0.75))
    assert camera.position() == Position(-0.25, 0.5, 0.75)


def test_a_wrong_login_is_tried_once_and_a_wrong_profile_names_the_right_ones(mock):
    with pytest.raises(IrwatchError, match=LOGIN_REFUSED):
        opened(mock, password="other").stream_url()
    assert mock.refusals == 1
    with pytest.raises(IrwatchError, match="it has: thermal, visible"):
        opened(mock, "?profile=radar").stream_url()
