"""What a power cut does to a service's files and to its clock."""

import json
import random
import struct
import time
from pathlib import Path

from irwatch.client import Filter
from irwatch.site.events import OUTAGE, TARGET
from orchestrator.storage.result_stream import newest_cursor
from tests.support.checks import SMALL
from tests.support.receivers import SECRET
from tests.support.service import Service, kill_family
from tests.support.tools import ROOT, wait_for
from workers.children import socket_url
from workers.ledger.keys import RESULTS
from workers.transport.connection import connect

# Python imports this in each of the service's processes. Libraries keep the true time, for they
# compare it with that of their C code.
WRONG_CLOCK = """
import pathlib, sys, time
error_ns, true_ns = int(pathlib.Path(__file__).with_name("clock").read_text()) * 10**9, time.time_ns
def now_ns():
    module = sys._getframe(2).f_globals.get("__name__", "")
    return true_ns() + error_ns * module.startswith(("irwatch", "orchestrator", "workers"))
time.time_ns, time.time = lambda: now_ns(), lambda: now_ns() / 1e9
"""
DRONE = f"sim:1?{SMALL}&drones=1&fps=10&speed=0.3"
# Redis syncs each second and the history every two. What is older than this must stay.
SYNCED_SECONDS = 2.5
UNSYNCED_SECONDS = 1.4
WAL_HEADER, WAL_FRAME = 32, 24 + 4096


def zero(path: Path, offset: int, length: int) -> None:
    """Past its end, that makes the file longer."""
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(bytes(length))


class PoweredSite(Service):
    """A service with one live camera that sees a drone, and a webhook."""

    def __init__(self, folder: Path, hook_port: int) -> None:
        hook = {"url": f"http://127.0.0.1:{hook_port}/", "secret": SECRET}
        (folder / "site.yaml").write_text(json.dumps({"alerts": {"webhooks": [hook]}}))
        (folder / "sitecustomize.py").write_text(WRONG_CLOCK)
        (folder / "clock").write_text("0")
        options = ("--config", folder / "site.yaml", "--cpus", 1)
        super().__init__(folder, *options, prefix=["env", f"PYTHONPATH={folder}:{ROOT}"])
        self.data, self.cuts = folder / "data", 0

    @property
    def name(self) -> str:
        return f"camera {self.cuts}"

    def await_drone(self, hooked: list[dict]) -> None:
        """The newest camera's has alerted since the start, and is in the history."""

        def is_told() -> bool:
            alerts = list(self.client.alerts([self.name], active=True))
            told = {each["alert"]["alert_id"] for each in hooked}
            return any(
                each.kind == TARGET and each.alert_id in told and self._is_stored(each)
                for each in alerts
            )

        wait_for(is_told)

    def has_stored(self, rows: list) -> bool:
        stored = self.client.detections(Filter(camera_ids=[rows[0].camera_id]))
        return set(map(str, rows)) <= set(map(str, stored))

    def _is_stored(self, alert) -> bool:
        tracks = self.client.tracks(Filter(camera_ids=[self.name]))
        return alert.detection.track_id in [each.track_id for each in tracks]

    def survives_cut(self, rng: random.Random, clock_error: int, hooked: list[dict]) -> None:
        """Asserts that it does. The clock is then wrong by this many seconds."""
        client, old = self.client, self.name
        rows = list(client.detections(Filter(camera_ids=[old])))
        time.sleep(SYNCED_SECONDS - UNSYNCED_SECONDS)
        synced = {path: path.stat().st_size for path in self.data.glob("redis/*/*.incr.aof")}
        time.sleep(UNSYNCED_SECONDS)
        self.cuts += 1
        client.add_camera(self.name, DRONE, realtime=True)  # Redis may well lose this.
        alerts = {each.alert_id for each in client.alerts()}
        wait_for(lambda: list(client.coverage([self.name])))
        stops = self._stops(old)
        kill_family(self)
        told = hooked[:]
        self._lose_unsynced(rng, synced)
        self.start_with_clock(clock_error)

        self.await_drone(hooked)
        wait_for(lambda: OUTAGE not in [each.kind for each in client.alerts(active=True)])
        assert self.has_stored(rows)
        stored = {each.alert_id: each for each in client.alerts()}
        assert alerts | {each["alert"]["alert_id"] for each in told} <= stored.keys()
        [outage] = [stored[key] for key in stored.keys() - alerts if stored[key].kind == OUTAGE]
        assert outage.end_time.ToNanoseconds() > outage.start_time.ToNanoseconds()
        assert self._stops(old) == stops + 1
        client.remove_camera(old)

    def start_with_clock(self, error: int) -> None:
        (self.folder / "clock").write_text(str(error))
        self.start()
        self.await_ready()
        # Redis keeps the true time, so its stream is moved on to where the wrong time would put it.
        durable = connect(socket_url((self.data / "run").readlink(), "durable"))
        now_ms = int((time.time() + error) * 1000)
        if error > 0 and now_ms > newest_cursor(durable).milliseconds and durable.exists(RESULTS):
            durable.execute_command("XSETID", RESULTS, f"{now_ms}-0")

    def _stops(self, camera_id: str) -> int:
        return sum(each.cause == "service_stopped" for each in self.client.coverage([camera_id]))

    def _lose_unsynced(self, rng: random.Random, synced: dict[Path, int]) -> None:
        """Each file is cut, or zeroed, from somewhere after its last sync."""
        log, index = (self.data / f"history.sqlite-{each}" for each in ("wal", "shm"))
        # SQLite syncs the frames of its log before it copies them to the database.
        frames = max(struct.unpack_from("I", index.read_bytes(), at)[0] for at in (96, 128))
        for path, size in (synced | {log: WAL_HEADER + frames * WAL_FRAME}).items():
            if path.exists() and (end := path.stat().st_size) > size:
                start = rng.choice([size, rng.randrange(size, end)])
                with path.open("r+b") as file:
                    file.truncate(start)
                zero(path, start, rng.choice([0, end - start, end - start + 4096]))
