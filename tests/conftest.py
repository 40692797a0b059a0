import hypothesis
import pytest

from irwatch.pipeline import Pipeline
from irwatch.sources.source import open_source
from tests.support.results import new_lease
from tests.support.tools import wait_for
from tests.support.video import make_clip
from workers.children import redis_command, socket_url, spawn, stop
from workers.ledger.ledger import Ledger

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
# For a bounded fuzzing run: `make fuzz`.
hypothesis.settings.register_profile("fuzz", deadline=None, database=None, max_examples=5000)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def pipeline():
    return Pipeline(threads=1)


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """H.264 with B-frames and a bias field."""
    path = tmp_path_factory.mktemp("clip") / "clip.mp4"
    return make_clip(
        path, "sim:1?width=320&height=256&frames=120&bias=0.1", {"crf": "20", "g": "30"}
    )


@pytest.fixture(scope="session")
def clip_results(pipeline, clip):
    with open_source(str(clip)) as source:
        results = list(pipeline.track("clip", source.pictures()))
    assert sum(len(result.detections) for result in results) > 200
    return results


@pytest.fixture
def ledger(tmp_path_factory):
    """On a real Redis of its own."""
    folder = tmp_path_factory.mktemp("r")
    server = spawn(redis_command(folder, "test", {}))
    wait_for((folder / "test.sock").exists)
    ledger = Ledger(socket_url(folder, "test"))
    ledger.url = socket_url(folder, "test")
    yield ledger
    stop(server)


@pytest.fixture
def lease(ledger):
    return new_lease(ledger)
