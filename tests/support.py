import contextlib
import functools
import json
import os
import shutil
import socketserver
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from benchmarks.harness import IRWATCH, wait_for
from irwatch.v1.types_pb2 import CAMERA_STATE_FINISHED

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"
SMALL = "width=160&height=128"


def irwatch(*arguments, prefix=(), **options):
    return subprocess.run(
        [*prefix, IRWATCH, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=150,
        **options,
    )


def json_lines(*arguments):
    run = irwatch(*arguments, "--json")
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def assert_one_line(run, words):
    assert run.returncode == 1
    assert len(run.stderr.splitlines()) == 1, run.stderr
    assert words in run.stderr


def essence(results, first_index=0):
    """What must be equal between runs: all but the clock's start and the random IDs."""
    numbers, frames, start = {}, [], None
    for result in results:
        if result.detections:
            time = result.capture_time.ToNanoseconds()
            start = start or time
            detections = [
                (
                    numbers.setdefault(d.track_id, len(numbers)),
                    d.label,
                    d.score,
                    d.box,
                    d.velocity,
                    d.coasting,
                )
                for d in result.detections
            ]
            frames.append((result.frame_index - first_index, time - start, detections))
    return frames


def await_finished(service, camera_id):
    wait_for(lambda: service.camera(camera_id).state == CAMERA_STATE_FINISHED)
    return service.camera(camera_id)


def await_progress(service, *camera_ids, frames=5):
    for camera_id in camera_ids:
        goal = wait_for(functools.partial(service.camera, camera_id)).frames_done + frames
        wait_for(
            lambda camera_id=camera_id, goal=goal: service.camera(camera_id).frames_done >= goal
        )


def assert_books_balance(service, recorder, camera_id):
    """Every result was published once and in order, and every other frame is accounted for."""
    camera = wait_for(lambda: service.camera(camera_id))
    wait_for(lambda: len(recorder.of(camera_id)) >= camera.frames_done)
    indices = [result.frame_index for result in recorder.of(camera_id)][: camera.frames_done]
    assert indices == sorted(set(indices))
    assert indices[-1] + 1 == camera.frames_done + camera.frames_dropped <= camera.frames_in
    assert recorder.gaps == 0


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def isolated(test):
    """Runs the test in namespaces of its own: only loopback, its own mounts, and no survivors."""
    unshare = [
        "unshare",
        "--map-root-user",
        "--net",
        "--pid",
        "--fork",
        "--kill-child",
        "--mount-proc",
    ]

    @functools.wraps(test)
    def wrapper(**fixtures):
        if os.environ.get("IRWATCH_TEST_ISOLATED"):
            return test(**fixtures)
        if subprocess.run([*unshare, "true"]).returncode:
            pytest.skip("this user may not make namespaces")
        name = os.environ["PYTEST_CURRENT_TEST"].removesuffix(" (call)")
        # The shell stays as process 1, to reap orphans.
        script = 'ip link set lo up && "$@"; exit $?'
        command = [*unshare, "sh", "-c", script, "sh", sys.executable, "-m", "pytest", "-q", name]
        command.append(f"--basetemp={fixtures['tmp_path'] / 'in'}")
        environment = os.environ | {"IRWATCH_TEST_ISOLATED": "1"}
        run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return None

    return wrapper


@contextlib.contextmanager
def serving(handler, port=0):
    """A server of the test's own, on loopback. Yields its port."""

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True

    with Server(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def find_tool(name):
    """From the system, or from `scripts/get-tool`. Skips the test without it."""
    places = [os.environ["PATH"], "/usr/sbin", str(ROOT / ".venv" / name / "bin")]
    return shutil.which(name, path=":".join(places)) or pytest.skip(f"{name} is not installed")
