"""A simulated clip, and ways to read and track it."""

import itertools

import numpy as np

from irwatch.simulation.scene import Scene, SceneSettings, _fractal
from irwatch.sources.source import open_source, profiled
from irwatch.sources.timeline import timed
from irwatch.v1.setup_pb2 import Point, Zone
from irwatch.v1.types_pb2 import SourceOptions

SCENE = Scene(SceneSettings(seed=1, width=320, height=256, drones=1))
FRAMES = [SCENE.render(index) for index in range(150)]
CLIP = FRAMES[:50]
MS = 1_000_000


def pictures(path, **options):
    with open_source(str(path), SourceOptions(**options)) as source:
        return list(profiled(source.pictures(), options.get("profile", "")))


def track(pipeline, frames, stamps_ms=None):
    stamps = (each * MS for each in stamps_ms or itertools.count(0, 40))
    return list(pipeline.track("", timed(zip(stamps, frames, strict=False))))


def identities(results):
    return {each.track_id for result in results for each in result.detections}


def strip(name, left, right, ignore=False):
    corners = ((left, 0), (right, 0), (right, 1), (left, 1))
    return Zone(name=name, ignore=ignore, points=[Point(x=x, y=y) for x, y in corners])


def windows(path):
    """A 320x256 view of a textured world, at each of these offsets."""
    rng = np.random.default_rng(0)
    world = (120 + 25 * _fractal(rng, 640, 512, 1.4)).clip(0, 255).astype(np.uint8)
    return [world[128 - y : 384 - y, 160 - x : 480 - x] for x, y in np.rint(path).astype(int)]


SWEEP = np.sin(np.arange(130)[:, None] / (20, 13)) * (150, 100)
