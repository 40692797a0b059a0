"""One service, with a plain and a secured front end, and Chromium."""

import contextlib
import json
import re
import shutil
import ssl

import pytest
from playwright.sync_api import expect, sync_playwright

from irwatch.models.store import CLASSIFIER, copy_detector, find_classifier, find_weights
from irwatch.models.weights import load_model, save_model
from irwatch.v1.setup_pb2 import CameraSetup, Pose
from orchestrator.settings.credentials import make_credentials
from tests.support.checks import await_finished
from tests.support.console import NORTH, fetch
from tests.support.receivers import SECRET, webhook
from tests.support.service import Command, Service
from tests.support.tools import wait_for
from workers.children import free_port, socket_url

SCENE = "sim:1?width=320&height=256&fps=10"

OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    (folder / "site.yaml").write_text("http_hosts: [watch.example]\n")
    with Service(folder, "--config", folder / "site.yaml", "--http-port", 0) as service:
        service.http_port = logged_port(service)
        service.redis_url = socket_url((folder / "data/run").readlink(), "durable")
        setup = CameraSetup(pose=Pose(heading=90, tilt=20, horizontal_fov=20))
        service.client.add_camera(NORTH, SCENE, realtime=True, setup=setup)
        service.client.add_camera("clip", f"{SCENE}&frames=30")
        await_finished(service, "clip")
        yield service
    assert "Traceback" not in service.log.read_text()


@pytest.fixture(scope="module")
def secured(service):
    folder = service.folder / "credentials"
    make_credentials(folder, ["tower.example"])
    port, grpc_port = free_port("127.0.0.1"), free_port("127.0.0.1")
    options = ("--credentials", folder, "--port", grpc_port, "--http-port", port)
    log = service.folder / "secured.log"
    with Command(log, "frontend", "--redis-url", service.redis_url, *options) as front:
        front.http_port, front.address, front.credentials = port, f"127.0.0.1:{grpc_port}", folder
        front.answers = lambda: answers(front)
        front.tls = ssl.create_default_context(cafile=folder / "ca.pem")
        front.read, front.guard, front.admin = (
            (folder / f"{role}.token").read_text().strip() for role in ("read", "guard", "admin")
        )
        wait_for(front.answers)
        yield front
    assert not re.search(f"{front.read}|{front.admin}|Traceback", log.read_text())


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE_FLAGS
        )


@pytest.fixture
def visit(browser, service):
    """Opens a page. A script's error, a breach of the CSP or an outside request fails the test."""
    faults = []
    with contextlib.ExitStack() as stack:

        def visit(path="", front=service, **options):
            root = f"{'https' if hasattr(front, 'tls') else 'http'}://127.0.0.1:{front.http_port}/"
            # Without a GPU, animation and pixels are what a page costs.
            options = {
                "reduced_motion": "reduce",
                "viewport": {"width": 900, "height": 600},
            } | options
            context = stack.enter_context(browser.new_context(ignore_https_errors=True, **options))
            page, own = context.new_page(), (root, f"blob:{root}")
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
            page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
            page.goto(f"{root}#/{path}")
            return page

        yield visit
    assert not faults


@pytest.fixture
def unsure(tmp_path):
    """A service whose classifier is sure that a track flies, but never what it is."""
    model = tmp_path / "model"
    classifier = load_model(find_classifier("default"))
    for head, bias in ((classifier.flying, 20), (classifier.classes, 0)):
        head[-1].weight.data.zero_()
        head[-1].bias.data.fill_(bias)
    copy_detector(find_weights("default"), model)
    save_model(classifier, model / CLASSIFIER)
    port = free_port("127.0.0.1")
    hook = {"url": f"http://127.0.0.1:{port}/", "secret": SECRET}
    (tmp_path / "site.yaml").write_text(json.dumps({"alerts": {"webhooks": [hook]}}))
    options = ("--config", tmp_path / "site.yaml", "--http-port", 0, "--model", model)
    with Service(tmp_path, *options) as service, webhook(port, hooked := []):
        service.http_port, service.hooked = logged_port(service), hooked
        yield service


def logged_port(command):
    line = r"console is at https?://127.0.0.1:(\d+)/"
    return int(wait_for(lambda: re.search(line, command.log.read_text()))[1])


def answers(front):
    with contextlib.suppress(ConnectionError):
        return fetch(front, "/readyz").status == 200
