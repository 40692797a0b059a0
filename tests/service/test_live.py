"""Network cameras in the service."""

import contextlib
import socket

import pytest

from irwatch.errors import IrwatchError
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import CAMERA_STATE_DOWN
from tests.support.cameras import (
    FORMS,
    MEDIAMTX,
    PASSWORD,
    RTSP_PASSWORD,
    USERNAME,
    RtspServer,
    mjpeg_server,
)
from tests.support.checks import assert_counts_balance, await_progress
from tests.support.service import Recorder, Service
from tests.support.tools import wait_for
from tests.support.video import encode

SCENE = Scene(SceneSettings(seed=3, width=160, height=128, drones=1, speed=0.1))
FRAMES = [SCENE.render(index) for index in range(50)]


@pytest.mark.skipif(not MEDIAMTX, reason="needs mediamtx")
def test_a_site_with_a_dead_camera_and_a_server_that_restarts(tmp_path):
    server, video = RtspServer(tmp_path), encode(tmp_path / "clip.mp4", FRAMES)
    (tmp_path / "secret").write_text(f"{PASSWORD}\r\n")
    with contextlib.ExitStack() as stack:
        port = stack.enter_context(mjpeg_server(FRAMES + FRAMES[-2:0:-1]))  # With no jump.
        silent = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        site = f"""cameras:
          - id: north
            source: rtsp://{USERNAME}:{RTSP_PASSWORD}@127.0.0.1:{server.port}/live
          - id: south
            source: http://127.0.0.1:{port}/private
            username: {USERNAME}
            password_file: secret
        """
        dead = f"""  - id: dead
            source: rtsp://{USERNAME}:{PASSWORD}@127.0.0.1:{silent}/live"""
        (tmp_path / "site.yaml").write_text(site + dead)
        service = stack.enter_context(
            Service(tmp_path, "--config", tmp_path / "site.yaml", "--cpus", 1)
        )
        recorder = Recorder(service.client)
        for _ in range(2):
            with server.showing(video):
                await_progress(service, "north", "south", frames=20)
            wait_for(lambda: service.camera("north").state == CAMERA_STATE_DOWN)
        wait_for(lambda: "nothing came" in service.camera("dead").reason)
        assert_counts_balance(service, recorder, "north")
        lag = recorder.arrivals_ns[-1] - recorder.of("south")[-1].capture_time.ToNanoseconds()
        assert abs(lag) < 2 * SECOND
        times = [result.capture_time.ToNanoseconds() for result in recorder.of("north")]
        assert times == sorted(set(times))
        assert len([each for each in service.client.tracks() if each.camera_id == "south"]) == 1
        with pytest.raises(IrwatchError) as clash:
            list(service.client.push_frames("north", FRAMES))
        logs = [service.log, *(tmp_path / "data" / "run").resolve().glob("**/logs/*.*")]
        said = [str(service.client.status()), str(clash.value)]
        said += [path.read_text(errors="replace") for path in logs if path.is_file()]
        assert len(logs) > 9
        assert not any(form in text for form in FORMS for text in said)
        service.client.add_camera("added", "sim:0?frames=1")
        done = service.camera("south").frames_done

    (tmp_path / "site.yaml").write_text(site)
    with Service(tmp_path, "--config", tmp_path / "site.yaml", "--cpus", 0) as service:
        assert [each.camera_id for each in service.client.cameras()] == ["added", "north", "south"]
        assert service.camera("south").frames_done >= done
