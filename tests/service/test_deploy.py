"""The deployment files, as far as they can be tried without a cloud or a container engine."""

import json
import os
import shlex
import socket
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import jsonschema
import pytest
import ray
import yaml
from typer.main import get_command

from irwatch.client import Client
from orchestrator.cli.main import app
from orchestrator.settings.credentials import make_credentials
from tests.support.checks import SMALL
from tests.support.isolation import isolated
from tests.support.tools import IRWATCH, ROOT, wait_for

CLUSTER = yaml.safe_load((ROOT / "ray_cluster.yaml").read_text())


def test_the_cluster_file_follows_rays_schema():
    schema = json.loads((Path(ray.__file__).parent / "autoscaler/ray-schema.json").read_text())
    jsonschema.validate(CLUSTER, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(CLUSTER | {"max_worker": 1}, schema)


def test_each_file_starts_irwatch_with_options_that_it_has():
    def read(name):
        return (ROOT / "deploy" / name).read_text()

    _, cluster, _ = yaml.safe_load_all(read("kuberay.yaml"))
    assert cluster["spec"]["rayVersion"] == ray.__version__
    commands = [
        json.loads(read("Dockerfile").rpartition("CMD ")[2]),
        yaml.safe_load(read("compose.yaml"))["services"]["cuda"]["command"],
        cluster["spec"]["headGroupSpec"]["template"]["spec"]["containers"][1]["args"],
        shlex.split(read("irwatch.service").partition("ExecStart=")[2].splitlines()[0])[1:],
    ]
    for name, *arguments in commands:
        assert get_command(app).commands[name].make_context(name, arguments).params["data_dir"]


def start_commands(tmp_path):
    """Returns what runs commands as `ray up` would, on a machine with an address of its own."""
    make_credentials(tmp_path / "irwatch-credentials", [])
    # It names no cloud, and its presence keeps Ray from probing for one.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    environment = os.environ | {
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
        "PATH": f"{Path(IRWATCH).parent}:{os.environ['PATH']}",
        "RAY_HEAD_IP": "10.77.0.1",
        "RAY_TMPDIR": "/dev/shm",
        "RAY_OVERRIDE_RESOURCES": "{}",
    }

    def run(*commands):
        for command in commands:
            subprocess.run(["bash", "-c", command], env=environment, check=True)

    run(
        "mount -t tmpfs none /dev/shm",
        "ip link add switch up type bridge && ip address add 10.77.0.1/24 dev switch",
    )
    return run


def client_for(tmp_path):
    keys = tmp_path / "irwatch-credentials"
    return Client(token=(keys / "admin.token").read_text(), ca_file=keys / "ca.pem")


@isolated  # So `ray stop` sees only this test's processes.
def test_the_start_commands_give_a_working_service_the_second_time_too(tmp_path):
    run = start_commands(tmp_path)
    with client_for(tmp_path) as client:
        run(*CLUSTER["head_start_ray_commands"])
        wait_for(client.status)
        # Here the worker shares the head's machine, so it must not stop Ray first.
        run(*CLUSTER["head_start_ray_commands"], CLUSTER["worker_start_ray_commands"][-1])
        wait_for(lambda: client.add_camera("north", f"sim:0?{SMALL}&frames=20"))
        assert wait_for(lambda: list(client.tracks()))[0].camera_id == "north"
        assert len(client.status().nodes) == 1
    assert (tmp_path / "irwatch.log").read_text().count("ready on") == 2


@isolated
def test_kuberays_sidecar_finds_ray_in_the_process_namespace_that_the_pod_gives_it(tmp_path):
    _, cluster, service = yaml.safe_load_all((ROOT / "deploy/kuberay.yaml").read_text())
    pod = cluster["spec"]["headGroupSpec"]["template"]["spec"]
    arguments = shlex.join(pod["containers"][1]["args"]).replace("$(POD_IP)", "10.77.0.1")
    for path, here in (("/data/irwatch", "data"), ("/credentials", "irwatch-credentials")):
        arguments = arguments.replace(path, str(tmp_path / here))
    run = start_commands(tmp_path)
    run(CLUSTER["head_start_ray_commands"][1].replace("6380", "6379"))
    apart = "" if pod.get("shareProcessNamespace") else "unshare --pid --fork --mount-proc"
    run(f"{apart} irwatch {arguments} &")
    with client_for(tmp_path) as client:
        wait_for(client.status)
    for each in service["spec"]["ports"]:
        socket.create_connection(("10.77.0.1", each["port"])).close()
    assert len(service["spec"]["ports"]) == 2


def test_the_client_installs_alone_and_has_the_protos(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT / "client", check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert (tmp_path / "site/irwatch/v1/service.proto").exists()
    for name in ("grpc", "google", "typing_extensions.py"):  # All that it depends on.
        (tmp_path / "site" / name).symlink_to(Path(ray.__file__).parents[1] / name)
    program = "import irwatch.client as c; c.Client().close(); print(c.__file__)"
    output = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=tmp_path / "site")
    assert output.startswith(bytes(tmp_path))
    own, whole = (tomllib.loads((ROOT / f / "pyproject.toml").read_text()) for f in ("client", ""))
    assert own["project"]["version"] == whole["project"]["version"]
    assert set(own["project"]["dependencies"]) < set(whole["project"]["dependencies"])
