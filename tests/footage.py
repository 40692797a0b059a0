"""A simulated clip, and ways to read and track it."""

import itertools

from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.source import open_source, profiled
from irwatch.sources.timeline import timed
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
