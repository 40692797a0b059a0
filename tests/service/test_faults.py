"""Real processes are killed while a file, a push and a live camera run. Nothing may be lost."""

import contextlib
import itertools
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from irwatch.client import Client, Filter
from irwatch.errors import UnavailableError
from irwatch.sources.source import open_source
from irwatch.sources.timeline import timed
from irwatch.v1.types_pb2 import CAMERA_STATE_DOWN
from tests.support.cameras import mjpeg_server
from tests.support.checks import (
    SMALL,
    assert_counts_balance,
    assert_same_tracks,
    await_progress,
    essence,
    is_running,
)
from tests.support.isolation import isolated
from tests.support.service import Recorder, Service
from tests.support.tools import wait_for
from tests.support.video import encode, make_clip
from workers.children import socket_url
from workers.transport.connection import connect

# Python imports this in each of the service's processes. It makes marked frames fatal, notes each
# worker that has a commit refused, and spares failed workers while the file "spare" exists.
SABOTAGE = """
import os, pathlib, sys
folder, command = pathlib.Path(__file__).parent, " ".join(sys.orig_argv)
if "default_worker.py" in command:
    from irwatch.scene.repeats import RepeatCheck
    from workers.ledger.ledger import Ledger
    honest_check, honest_commit = RepeatCheck.check, Ledger.commit
    def check(self, pixels, *rest):
        if pixels.shape == (13, 13):
            os._exit(1)
        if pixels.shape == (14, 14):
            raise ValueError("unlucky")
        return honest_check(self, pixels, *rest)
    def commit(self, outcomes):
        replies = honest_commit(self, outcomes)
        if not all(replies):
            (folder / f"refused-{os.getpid()}").touch()
        return replies
    RepeatCheck.check, Ledger.commit = check, commit
if "orchestrator.supervisor" in command:
    from orchestrator.supervisor.nodes import Actor
    honest_kill, spared = Actor.kill, []
    Actor.kill = lambda self: (spared.append if (folder / "spare").exists() else honest_kill)(self)
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "sitecustomize.py").write_text(SABOTAGE)
    with Service(folder, prefix=["env", f"PYTHONPATH={folder}"]) as service:
        yield service


@contextlib.contextmanager
def traffic(service, pipeline, name, loses_cache=False):
    """Runs three kinds of camera during the block, and then checks all that they gave.

    The file and the push must equal an undisturbed run. The steps' memories are lost with their
    node's frame Redis, so they then learn the scene anew, which moves boxes and scores a little.
    """
    scene = f"sim:3?{SMALL}&bias=0.1&drones=1"
    with open_source(f"{scene}&frames=51") as source:
        there = [pixels for _, pixels in source.pictures()]
    # There and back, so that the drone does not jump when the clip loops.
    path = encode(
        service.folder / f"{name}.mp4", there + there[-2:0:-1], options={"crf": "12", "g": "20"}
    )
    with open_source(str(path)) as source:
        pictures = [pixels for _, pixels in source.pictures()]
    file, push, live = names = [f"{name}-{kind}" for kind in ("file", "push", "live")]
    done, sent = threading.Event(), []

    def frames():
        while not done.wait(0.02):
            sent.append(pictures[len(sent) % 100])
            yield sent[-1]

    def assert_undisturbed(results):
        clip = timed((None, pictures[n % 100]) for n in range(len(results)))
        served, alone = essence(results), essence(pipeline.track("", clip))
        assert_same_tracks(served, alone)
        assert loses_cache or served == alone

    client = service.client
    recorder = Recorder(client)
    client.add_camera(file, path.name, loop=True)
    client.add_camera(live, scene, realtime=True)
    with ThreadPoolExecutor() as pool:
        pushed = pool.submit(list, client.push_frames(push, frames()))
        try:
            wait_for(lambda: all(len(recorder.of(each)) > 10 for each in names))
            # A verdict that is still open may come a look later once the track's history is lost.
            for camera in names if loses_cache else ():
                wait_for(lambda c=camera: any(d.alert for d in recorder.of(c)[-1].detections))
            yield names
            await_progress(service, *names, frames=10)
        finally:
            done.set()
        assert [result.frame_index for result in pushed.result()] == list(range(len(sent)))
    for each in names:
        assert_counts_balance(service, recorder, each)
    assert service.camera(file).frames_dropped == 0
    service.remove_cameras()

    assert_undisturbed(pushed.result())
    assert_undisturbed(published := recorder.of(file))
    stored = list(client.detections(Filter(camera_ids=[file])))
    found = [result for result in published if result.detections]
    assert stored[: len(found)] == found
    assert len(list(client.tracks(Filter(camera_ids=[live])))) == 1


def kill_and_recover(service, names, process):
    process.kill()
    wait_for(lambda: not is_running(process))
    time.sleep(0.3)  # What was already on its way would pass for recovery.
    await_progress(service, *names, frames=10)


def test_each_stage_is_killed(service, pipeline):
    with traffic(service, pipeline, "stages") as names:
        for stage in ("decode", "nuc", "detect", "track"):
            kill_and_recover(service, names, psutil.Process(service.worker(stage, names[0]).pid))


def test_the_front_end_and_the_durable_redis_are_killed(service, pipeline):
    with traffic(service, pipeline, "parts") as names:
        for part in ("orchestrator.frontend", "appendonly"):
            kill_and_recover(service, names, service.member(part))


def test_the_frame_redis_and_the_supervisor_are_killed(service, pipeline):
    with traffic(service, pipeline, "node", loses_cache=True) as names:
        for part in ("frames.sock", "orchestrator.supervisor"):
            kill_and_recover(service, names, service.member(part))


def test_connections_survive_the_later_stages_and_a_live_camera_catches_up(service):
    with open_source(f"sim:3?{SMALL}&frames=50") as source:
        frames, requests = [pixels for _, pixels in source.pictures()], []
    done = threading.Event()

    def paced():
        return itertools.takewhile(lambda _: not done.wait(0.04), itertools.cycle(frames))

    with (
        mjpeg_server(frames, requests=requests) as port,
        Client(service.address, retry_seconds=0) as once,
        ThreadPoolExecutor() as pool,
    ):
        once.add_camera("live", f"http://127.0.0.1:{port}/video")
        pushed = pool.submit(list, once.push_frames("push", paced()))
        try:
            wait_for(lambda: len(once.cameras()) == 2)
            await_progress(service, "live", "push")
            for stage in ("nuc", "detect", "track"):
                victim = psutil.Process(service.worker(stage, "live").pid)
                kill_and_recover(service, ["live", "push"], victim)
        finally:
            done.set()
        indices = [result.frame_index for result in pushed.result()]
        assert indices == list(range(len(indices)))
        assert requests == ["/video"]
        assert service.camera("live").frames_dropped == 0
        service.remove_cameras()


def test_the_whole_service_is_killed_and_leaves_nothing(service, pipeline):
    with traffic(service, pipeline, "whole", loses_cache=True):
        family = service.family()
        service.process.kill()
        wait_for(lambda: not any(map(is_running, family)), 10)
        service.process.wait()
        service.start()
        service.await_ready()


def test_a_paused_owner_wakes_after_its_camera_has_moved(service, pipeline):
    with traffic(service, pipeline, "paused") as names:
        owner = psutil.Process(service.worker("track", names[0]).pid)
        (service.folder / f"refused-{owner.pid}").unlink(missing_ok=True)
        (service.folder / "spare").touch()  # As if it were cut off, out of Ray's reach too.
        owner.suspend()
        try:
            wait_for(lambda: service.worker("track", names[0]).pid != owner.pid)
            await_progress(service, *names)
            owner.resume()
            wait_for((service.folder / f"refused-{owner.pid}").exists, 30)
        finally:
            (service.folder / "spare").unlink()
            owner.kill()


def test_pools_are_resized_under_load(service, pipeline):
    def size(stage):
        return sum(
            worker.stage == stage and bool(worker.cameras)
            for worker in service.client.status().workers
        )

    with traffic(service, pipeline, "scaled"):
        service.client.scale("track", 2)
        wait_for(lambda: size("track") == 2)
        service.client.scale("track", 1)
        wait_for(lambda: size("track") == 1)
        service.client.scale("track", None)


def test_a_full_redis_holds_everything_back(service, pipeline):
    durable = connect(socket_url((service.folder / "data" / "run").readlink(), "durable"))
    with traffic(service, pipeline, "full"):
        limit = durable.config_get("maxmemory")["maxmemory"]
        durable.config_set("maxmemory", 1)
        wait_for(
            lambda: "cannot commit" in service.log.read_text() and "OOM" in service.log.read_text()
        )
        durable.config_set("maxmemory", limit)


def test_a_frame_that_always_crashes_or_fails_is_dropped_alone(service):
    service.client.add_camera("other", f"sim:0?{SMALL}")
    sizes = [20, 20, 14, 20, 20, 13, 20, 20]
    results = service.client.push_frames("fatal", [np.zeros((n, n), np.uint8) for n in sizes])
    assert [result.frame_index for result in results] == [0, 1, 3, 4, 6, 7]
    assert service.camera("fatal").frames_dropped == 2
    await_progress(service, "other")
    assert service.camera("other").frames_dropped == 0
    service.remove_cameras()


def test_overload_keeps_queues_bounded_and_shares_the_drops(service):
    recorder = Recorder(service.client)
    names = [f"flood-{number}" for number in range(4)]
    make_clip(service.folder / "fast.mp4", "sim:0?fps=250&frames=100", {"b": "2M", "g": "10"})
    for name in names:
        service.client.add_camera(name, "fast.mp4", realtime=True, loop=True)
    await_progress(service, *names, frames=20)
    before = service.client.cameras()
    await_progress(service, *names, frames=50)
    status = service.client.status()
    assert all(worker.backlog <= 8 * len(names) + 10 for worker in status.workers)
    done = [
        now.frames_done - then.frames_done for now, then in zip(status.cameras, before, strict=True)
    ]
    assert min(done) > max(done) / 3
    assert all(camera.frames_dropped for camera in status.cameras)
    for name in names:
        assert_counts_balance(service, recorder, name)
    service.remove_cameras()


@isolated
def test_a_full_disk_is_reported_and_loses_nothing(tmp_path):
    disk = tmp_path / "data"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "none", disk], check=True)
    with Service(tmp_path, "--cpus", 1) as service:
        recorder = Recorder(service.client)
        service.client.add_camera("file", f"sim:0?{SMALL}")
        await_progress(service, "file", frames=50)
        with contextlib.suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))
        wait_for(lambda: service.camera("file").state == CAMERA_STATE_DOWN)
        with pytest.raises(UnavailableError, match="disk is full"):
            service.client.status()
        (disk / "filler").unlink()
        await_progress(service, "file", frames=50)
        assert_counts_balance(service, recorder, "file")
        assert service.camera("file").frames_dropped == 0
        service.remove_cameras()
        found = [result for result in recorder.of("file") if result.detections]
        assert list(service.client.detections())[: len(found)] == found
