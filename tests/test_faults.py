"""Real processes are killed while a file, a push and a live camera run. Nothing may be lost."""

import contextlib
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from benchmarks.cameras import encode
from benchmarks.harness import Recorder, Service, make_clip, wait_for
from irwatch.client import Filter
from irwatch.errors import UnavailableError
from irwatch.sources.source import open_source
from irwatch.sources.timeline import timed
from irwatch.v1.types_pb2 import CAMERA_STATE_DOWN
from tests.support import SMALL, assert_books_balance, await_progress, essence, is_running, isolated
from workers.children import socket_url
from workers.connection import connect

# Python imports this in each of the service's processes. It makes marked frames fatal.
SABOTAGE = """
import os, sys
if "default_worker.py" in " ".join(sys.orig_argv):
    from irwatch.nuc.sight import SightCheck
    honest = SightCheck.check
    def check(self, pixels, *rest):
        if pixels.shape == (13, 13):
            os._exit(1)
        if pixels.shape == (14, 14):
            raise ValueError("unlucky")
        return honest(self, pixels, *rest)
    SightCheck.check = check
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "sitecustomize.py").write_text(SABOTAGE)
    with Service(folder, prefix=["env", f"PYTHONPATH={folder}"]) as service:
        yield service


@contextlib.contextmanager
def traffic(service, pipeline, name, exact=True):
    """Runs three kinds of camera during the block, and then checks all that they gave.

    The file and the push must equal an undisturbed run. Without their node's shelf, the stages
    learn the scene anew, and only the tracks' frames and identities are `exact`.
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

    def undisturbed(count):
        return gist(pipeline.track("", timed((None, pictures[n % 100]) for n in range(count))))

    def gist(results):
        frames = essence(results)
        return frames if exact else [(n, time, [d[0] for d in found]) for n, time, found in frames]

    client = service.client
    recorder = Recorder(client)
    client.add_camera(file, path.name, loop=True)
    client.add_camera(live, scene, realtime=True)
    with ThreadPoolExecutor() as pool:
        pushed = pool.submit(list, client.push_frames(push, frames()))
        try:
            wait_for(lambda: all(len(recorder.of(each)) > 10 for each in names))
            yield names
            await_progress(service, *names, frames=10)
        finally:
            done.set()
        assert [result.frame_index for result in pushed.result()] == list(range(len(sent)))
    for each in names:
        assert_books_balance(service, recorder, each)
    assert service.camera(file).frames_dropped == 0
    service.remove_cameras()

    assert gist(pushed.result()) == undisturbed(len(sent))
    published = recorder.of(file)
    assert gist(published) == undisturbed(len(published))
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


def test_each_part_of_the_service_is_killed(service, pipeline):
    with traffic(service, pipeline, "parts", exact=False) as names:
        for part in (
            "orchestrator.frontend",
            "appendonly",
            "frames.sock",
            "orchestrator.supervisor",
        ):
            kill_and_recover(service, names, service.member(part))


def test_the_whole_service_is_killed_and_leaves_nothing(service, pipeline):
    with traffic(service, pipeline, "whole", exact=False):
        family = service.family()
        service.process.kill()
        wait_for(lambda: not any(map(is_running, family)), 10)
        service.process.wait()
        service.start()
        service.await_ready()


def test_a_paused_owner_wakes_after_its_camera_has_moved(service, pipeline):
    with traffic(service, pipeline, "paused") as names:
        owner = psutil.Process(service.worker("track", names[0]).pid)
        owner.suspend()
        wait_for(lambda: service.worker("track", names[0]).pid != owner.pid)
        with contextlib.suppress(psutil.NoSuchProcess):
            owner.resume()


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
    service.client.add_camera("innocent", f"sim:0?{SMALL}")
    sizes = [20, 20, 14, 20, 20, 13, 20, 20]
    results = service.client.push_frames("guilty", [np.zeros((n, n), np.uint8) for n in sizes])
    assert [result.frame_index for result in results] == [0, 1, 3, 4, 6, 7]
    assert service.camera("guilty").frames_dropped == 2
    await_progress(service, "innocent")
    assert service.camera("innocent").frames_dropped == 0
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
        assert_books_balance(service, recorder, name)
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
        assert_books_balance(service, recorder, "file")
        assert service.camera("file").frames_dropped == 0
        service.remove_cameras()
        found = [result for result in recorder.of("file") if result.detections]
        assert list(service.client.detections())[: len(found)] == found
