"""The deployment files, as far as they can be tried without a cloud or a container engine."""

import json
import os
import shlex
import subprocess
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


@isolated
def test_the_start_commands_give_a_working_service_on_an_existing_ray(tmp_path):
    make_credentials(keys := tmp_path / "irwatch-credentials", [])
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
    for command in (
        "mount -t tmpfs none /dev/shm",
        "ip link add switch up type bridge && ip address add 10.77.0.1/24 dev switch",
        *CLUSTER["head_start_ray_commands"],
        *CLUSTER["worker_start_ray_commands"],
    ):
        subprocess.run(["bash", "-c", command], env=environment, check=True)
    with Client(token=(keys / "admin.token").read_text(), ca_file=keys / "ca.pem") as client:
        wait_for(client.status)
        client.add_camera("north", f"sim:0?{SMALL}&frames=20")
        assert wait_for(lambda: list(client.tracks()))[0].camera_id == "north"
        assert len(client.status().nodes) == 1
