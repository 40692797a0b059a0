"""How the service starts, whom it talks to, and how it stops."""

import ipaddress
import os
import re
import socket
import stat
import subprocess
import sys
import zipfile

import pytest

from irwatch.client import Client
from irwatch.errors import ForbiddenError, UnauthenticatedError, UnavailableError
from tests.support.checks import SMALL, await_finished, await_progress, is_running
from tests.support.commands import assert_one_line, irwatch, json_lines
from tests.support.service import Service
from tests.support.tools import ROOT, wait_for


def test_it_is_private_contacts_nothing_and_survives_a_restart(tmp_path):
    trace = tmp_path / "trace"
    strace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-o",
        str(trace),
        "-e",
        "trace=connect,bind,sendto",
        "-e",
        "status=all",
    ]
    with Service(tmp_path, prefix=["env", "-u", "CI", *strace]) as service:
        service.client.add_camera("file", f"sim:0?{SMALL}&frames=30")
        service.client.add_camera("live", f"sim:0?{SMALL}", realtime=True)
        await_finished(service, "file")
        await_progress(service, "live")
        stored = list(service.client.detections())
        assert_one_line(
            irwatch("serve", "--data-dir", tmp_path / "data", "--port", 0), "another irwatch"
        )
        runtime = (tmp_path / "data" / "run").readlink()
        for folder in (runtime, tmp_path / "data"):
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        family = service.family()
        family[1].terminate()
        assert service.process.wait(30) == 0
        assert not any(map(is_running, family))
        assert not runtime.exists()

    calls = trace.read_text()
    addresses = set(re.findall(r'(?:inet_addr\(|AF_INET6, )"(?:::ffff:)?([^"]+)"', calls))
    assert addresses
    assert all(ipaddress.ip_address(address).is_loopback for address in addresses), addresses
    assert "htons(53)" not in calls

    with Service(tmp_path) as service:
        assert service.camera("file").frames_done == 30
        await_progress(service, "live")
        assert all(
            result in list(service.client.detections()) for result in stored[:: len(stored) // 5]
        )


def test_what_stops_it_starting_is_said_in_one_line(tmp_path):
    serve = ("serve", "--data-dir", tmp_path, "--port")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_line(irwatch(*serve, port), "already in use")
    assert_one_line(
        irwatch(*serve, 0, env=os.environ | {"PATH": ""}), "redis-server is not installed"
    )
    assert_one_line(irwatch(*serve, 0, "--host", "0.0.0.0"), "needs TLS and tokens")
    assert_one_line(irwatch(*serve, 0, "--cluster-ip", "127.0.0.1"), "needs --credentials")
    assert_one_line(irwatch(*serve, 0, "--model", "nothing"), "no model")
    assert_one_line(
        irwatch(*serve, 0, "--redis-url", f"redis://:secret@127.0.0.1:{port}"),
        "cannot use the Redis",
    )
    (tmp_path / "site.yaml").write_text("retention: {dais: 3}")
    assert_one_line(irwatch(*serve, 0, "--config", tmp_path / "site.yaml"), "retention.dais")
    assert_one_line(irwatch("status", "--server", f"127.0.0.1:{port}"), "unavailable")


def test_tls_and_tokens(tmp_path):
    keys = tmp_path / "keys"
    assert irwatch("credentials", keys, "--host", "example.org").returncode == 0
    assert_one_line(irwatch("credentials", keys), "never overwritten")
    assert {stat.S_IMODE(path.stat().st_mode) for path in keys.iterdir()} == {0o600}
    # With no CPUs there are no workers to wait for.
    with Service(tmp_path, "--cpus", 0, credentials=keys) as service:
        service.client.add_camera("north", "sim:0")
        wait_for(lambda: service.camera("north").reason == "waiting for workers")
        secure = ("--server", service.address, "--ca-file", keys / "ca.pem")
        assert len(json_lines("camera", "list", *secure, "--token-file", keys / "read.token")) == 1
        with Client(service.address, (keys / "read.token").read_text(), keys / "ca.pem") as reader:
            assert next(reader.subscribe()).cursor
            for change in (
                lambda: reader.add_camera("south", "sim:0"),
                lambda: reader.remove_camera("north"),
                lambda: reader.scale("nuc", 2),
                lambda: list(reader.push_frames("south", [])),
            ):
                with pytest.raises(ForbiddenError):
                    change()
        for token in (None, "x" * 64):
            with Client(service.address, token, keys / "ca.pem") as stranger:
                for read in (
                    stranger.status,
                    stranger.cameras,
                    lambda: next(stranger.subscribe()),
                    lambda: next(stranger.tracks()),
                ):
                    with pytest.raises(UnauthenticatedError):
                        read()
        with Client(service.address) as plain, pytest.raises(UnavailableError):
            plain.status()


def test_the_wheel_runs_the_demo_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert (tmp_path / "site/irwatch/v1/service.proto").exists()
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    where = [sys.executable, "-c", "import irwatch; print(irwatch.__file__)"]
    assert str(tmp_path) in subprocess.check_output(where, env=environment, cwd="/", text=True)
    run = irwatch("demo", "--seconds", 2, "--cameras", 2, env=environment, cwd="/")
    assert run.returncode == 0, run.stderr
    assert re.search(r"east .* drone ", run.stdout)
    assert len(run.stderr.splitlines()) == 2, run.stderr
