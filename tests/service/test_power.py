"""Power cuts and damaged files. The service must start, alert, and say what happened."""

import random
import re

import pytest

from irwatch.client import Filter
from irwatch.v1.setup_pb2 import Pose
from tests.support.checks import await_progress
from tests.support.power import DRONE, PoweredSite, zero
from tests.support.receivers import webhook
from tests.support.tools import wait_for
from workers.children import free_port, socket_url
from workers.ledger.keys import camera_hash
from workers.ledger.ledger import Ledger


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    port = free_port("127.0.0.1")
    with webhook(port, hooked := []), PoweredSite(tmp_path_factory.mktemp("power"), port) as site:
        site.hooked = hooked
        site.client.add_camera(site.name, DRONE, realtime=True)
        site.await_drone(hooked)
        yield site
    assert "Traceback" not in site.log.read_text()


def damage_told(site):
    return " ".join(e["alert"]["summary"] for e in site.hooked if e["alert"]["kind"] == "damage")


def test_the_unsynced_tails_are_lost_and_the_clock_goes_ahead_and_back(site):
    for seed, clock_error in enumerate((3600, 0)):
        site.survives_cut(random.Random(seed), clock_error, site.hooked)
    assert "its clock has gone back" in next(
        each.summary for each in site.client.alerts() if each.kind == "outage"
    )


def test_every_file_is_damaged_at_once(site):
    site.client.set_pose(site.name, Pose(heading=45, horizontal_fov=20))
    rows = list(site.client.detections(Filter(camera_ids=[site.name])))
    alerts = {each.alert_id for each in site.client.alerts()}
    site.process.terminate()
    site.process.wait()
    for name in ("history", "alerts", "coverage", "cameras"):
        zero(site.data / f"{name}.sqlite", 0, 4096)
    newest = max(site.data.glob("redis/*/*.incr.aof"))
    zero(newest, newest.stat().st_size // 2, 512)
    zero(newest, newest.stat().st_size, 4096)
    site.start_with_clock(0)

    assert site.camera(site.name).setup.pose.heading == 45
    site.cuts += 1
    site.client.add_camera(site.name, DRONE, realtime=True)
    site.await_drone(site.hooked)
    assert alerts < {each.alert_id for each in site.client.alerts()}
    wait_for(lambda: site.has_stored(rows))
    for told in (damage_told(site), " ".join(site.client.status().problems)):
        assert len(set(re.findall(r"(\w+\.sqlite|Redis's file) was damaged", told))) == 5
    assert len(list(site.data.glob("damaged/*/*.sqlite"))) == 4
    site.client.remove_camera(rows[0].camera_id)


def test_a_damaged_checkpoint_starts_one_tracker_anew(site):
    ledger = Ledger(socket_url((site.data / "run").readlink(), "durable"))
    site.client.add_camera("file", DRONE)
    await_progress(site, "file")
    for name in ("file", site.name):
        record = ledger.stop(ledger.find(name))
        ledger.redis.hset(camera_hash(record.key), "checkpoint", bytes(512))
    wait_for(lambda: damage_told(site).count("its tracks start anew") >= 2)
    await_progress(site, "file", site.name)
    site.client.remove_camera("file")
    times = [each.frame_index for each in site.client.detections(Filter(camera_ids=["file"]))]
    assert times == sorted(set(times))


def test_cameras_come_back_when_redis_has_lost_everything(site):
    site.client.set_pose(site.name, Pose(heading=90, horizontal_fov=20))
    Ledger(socket_url((site.data / "run").readlink(), "durable")).redis.flushall()
    wait_for(lambda: [each.setup.pose.heading for each in site.client.cameras()] == [90])
    await_progress(site, site.name, frames=20)
    site.await_drone(site.hooked)
