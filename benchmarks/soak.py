"""100 random kills and 1,000 cameras added and removed. Fails if a result is lost or repeated.

    python -m benchmarks.soak

ReferenceFrames, descriptors and keys are reported after each fifth, and should level off.
"""

import contextlib
import functools
import random
import tempfile
from pathlib import Path

import psutil

from benchmarks.report import report
from irwatch.errors import DuplicateError, NotFoundError
from tests.support.service import Recorder, Service
from tests.support.tools import wait_for
from workers.children import socket_url
from workers.stages.table import STAGES
from workers.transport.connection import connect

KILLS, CYCLES_A_KILL = 100, 10
SCENE = "sim:3?width=160&height=128&drones=1"
PARTS = ("orchestrator.frontend", "appendonly", "frames.sock", "orchestrator.supervisor")


def cycle(service: Service, name: str) -> bool:
    # A request whose answer a kill cut off may already have taken effect.
    with contextlib.suppress(DuplicateError):
        service.client.add_camera(name, SCENE, realtime=True)
    with contextlib.suppress(NotFoundError):
        service.client.remove_camera(name)
    return True


def await_progress(service: Service) -> None:
    goal = wait_for(lambda: service.camera("steady")).frames_in + 25
    wait_for(lambda: service.camera("steady").frames_done > goal)


def main(folder: Path) -> None:
    rng = random.Random(0)
    with Service(folder) as service:
        recorder = Recorder(service.client)
        durable = connect(socket_url((folder / "data" / "run").readlink(), "durable"))
        service.client.add_camera("steady", SCENE)
        for kill in range(1, KILLS + 1):
            await_progress(service)
            for number in range(CYCLES_A_KILL):
                wait_for(functools.partial(cycle, service, f"{kill}-{number}"))
            if kill % (KILLS // 5) == 0:
                descriptors = sum(each.num_fds() for each in service.family())
                report(
                    kills=kill,
                    megabytes=service.megabytes(),
                    descriptors=descriptors,
                    keys=durable.dbsize(),
                )
            part = rng.choice([*STAGES, *STAGES, *PARTS])
            victim = (
                psutil.Process(service.worker(part, "steady").pid)
                if part in STAGES
                else service.member(part)
            )
            victim.kill()
        await_progress(service)
        camera = service.camera("steady")
        wait_for(lambda: len(recorder.of("steady")) >= camera.frames_done)
        results = recorder.of("steady")
        tracks = {each.track_id for result in results for each in result.detections}
        report(
            frames=len(results),
            dropped=camera.frames_dropped,
            gaps=recorder.gaps,
            tracks=len(tracks),
        )
        assert [result.frame_index for result in results] == list(range(len(results)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
