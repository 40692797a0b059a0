"""Real Ray clusters of three nodes."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest
import redis
import torch

from irwatch.client import Filter
from irwatch.util.config import read_yaml
from irwatch.v1.setup_pb2 import CameraSetup
from tests.support.checks import SMALL, assert_counts_balance, await_finished, await_progress
from tests.support.commands import irwatch
from tests.support.isolation import isolated
from tests.support.service import LocalCluster, Recorder, Service, kill_family
from tests.support.tools import wait_for
from tests.support.video import make_clip
from workers.children import spawn
from workers.transport.connection import connect

HAS_GPU = torch.cuda.is_available()
NAMES = [f"camera-{number}" for number in range(6)]


def add_cameras(service, setup=None):
    recorder = Recorder(service.client)
    for name in NAMES:
        service.client.add_camera(
            name, f"sim:3?{SMALL}&drones=1&fps=10", realtime=True, setup=setup
        )
    await_progress(service, *NAMES)
    return recorder


def await_spread(service, counts):
    """Waits for these numbers of cameras on the nodes, each with all its stages on one node."""

    def spread():
        workers = service.client.status().workers
        places = {
            (camera, worker.node)
            for worker in workers
            for camera in worker.cameras
            if camera in NAMES
        }
        return sorted(Counter(node for _, node in places).values()) == counts

    wait_for(spread)
    await_progress(service, *NAMES)


def assert_nothing_broke(service, recorder):
    for name in NAMES:
        assert_counts_balance(service, recorder, name)
    assert (
        sorted(track.camera_id for track in service.client.tracks(Filter(camera_ids=NAMES)))
        == NAMES
    )


def test_nodes_join_and_die_without_breaking_a_track(tmp_path):
    with LocalCluster(tmp_path) as cluster:
        recorder = add_cameras(cluster.head)
        nodes = [cluster.add_node() for _ in range(2)]
        await_spread(cluster.head, [2, 2, 2])
        kill_family(nodes[0])
        await_spread(cluster.head, [3, 3])
        assert_nothing_broke(cluster.head, recorder)


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def add_host(number, hidden):
    """A network namespace on the test's bridge, in which the folder `hidden` is empty."""
    script = f"mount -t tmpfs none {hidden} && echo && exec sleep infinity"
    holder = spawn(["unshare", "--net", "--mount", "sh", "-c", script], stdout=subprocess.PIPE)
    holder.stdout.readline()
    inside = ["nsenter", f"--target={holder.pid}", "--net", "--mount"]
    run("ip", "link", "add", f"cable{number}", "type", "veth", "peer", "eth0", "netns", holder.pid)
    run("ip", "link", "set", f"cable{number}", "master", "switch", "up")
    run(*inside, "ip", "address", "add", f"10.77.0.{number}/24", "dev", "eth0")
    for device in ("lo", "eth0"):
        run(*inside, "ip", "link", "set", device, "up")
    return inside


def bytes_on(cable):
    line = next(line for line in Path("/proc/net/dev").read_text().splitlines() if cable in line)
    counts = line.partition(":")[2].split()
    return int(counts[0]) + int(counts[8])


@isolated
def test_separate_hosts_with_tls_survive_a_partition(tmp_path):
    run("ip", "link", "add", "switch", "up", "type", "bridge")
    run("ip", "address", "add", "10.77.0.1/24", "dev", "switch")
    (tmp_path / "head-only").mkdir()
    clip = make_clip(tmp_path / "head-only" / "clip.mp4", f"sim:1?{SMALL}&frames=30")
    addresses = {number: f"10.77.0.{number}" for number in (2, 3)}
    with LocalCluster(tmp_path, head_ip="10.77.0.1", hosts=[*addresses.values()]) as cluster:
        head = cluster.head
        for number, address in addresses.items():
            cluster.add_node(address, add_host(number, tmp_path / "head-only"))
        # Pixels stay on their node, but for an alert's video. So at first nothing alerts.
        recorder = add_cameras(head, CameraSetup(rules=[{"name": "none", "min_size": 100}]))
        await_spread(head, [2, 2, 2])

        before, frames = bytes_on("cable2"), head.frames_done()
        await_progress(head, *NAMES, frames=30)
        pixels = (head.frames_done() - frames) / 3 * 160 * 128
        assert bytes_on("cable2") - before < pixels / 3
        for name in NAMES:
            head.client.set_zones(name, [], [])

        # The file keeps the head the busiest node, so the push goes to another.
        head.client.add_camera("file", str(clip), loop=True)
        assert head.worker("decode", "file").node.startswith("10.77.0.1/")
        assert len(list(head.client.push_file("pushed", clip))) == 30
        for name in ("pushed", *NAMES):  # Every node's video reaches the head.
            alert = wait_for(lambda name=name: next(head.client.alerts([name]), None))
            wait_for(lambda alert=alert: head.client.alert(alert.alert_id).clip.size_bytes)
        head.client.remove_camera("file")
        await_spread(head, [2, 2, 2])

        with pytest.raises(redis.AuthenticationError):
            port = read_yaml(cluster.config)["redis_port"]
            connect(f"rediss://10.77.0.1:{port}?ssl_ca_certs={cluster.credentials}/ca.pem").ping()

        run("ip", "link", "set", "cable2", "nomaster")
        await_spread(head, [3, 3])
        run("ip", "link", "set", "cable2", "master", "switch")
        await_spread(head, [2, 2, 2])
        assert_nothing_broke(head, recorder)


def test_declared_gpus_get_their_workers_and_a_missing_one_is_an_error(tmp_path):
    with Service(tmp_path, "--cpus", 1, "--gpus", 1) as service:
        devices = [w.device for w in service.client.status().workers if w.stage == "detect"]
    # One core alone would have one worker. Status tells where each really runs.
    assert [device.split()[0] for device in devices] == ["cuda" if HAS_GPU else "cpu"] * 2
    if not HAS_GPU:
        run = irwatch("serve", "--data-dir", tmp_path, "--port", 0, "--cpus", 1, "--device", "cuda")
        assert run.returncode == 1
        assert "a GPU was asked for" in run.stderr.splitlines()[-1]


def test_existing_redis_servers_and_the_papers_models(tmp_path, ledger):
    url = ledger.url
    options = ("--redis-url", url, "--frame-redis-url", f"{url}?db=1", "--cpus", 1)
    with Service(tmp_path, *options, "--nuc", "unicd", "--model", "sodmamba") as service:
        service.client.add_camera("north", f"sim:3?{SMALL}&drones=1&size=14&frames=20")
        await_finished(service, "north")
        assert len(list(service.client.tracks())) == 1
        assert not any("redis" in process.name() for process in service.family())
    assert [record.done for record in ledger.cameras()] == [20]
