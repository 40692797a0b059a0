"""A thing that was judged clutter is recognised, and nothing else is."""

import dataclasses

import numpy as np
import pytest

from irwatch.classify.looks import with_newest_crop_only
from irwatch.pipeline.runner import run_chain
from irwatch.pipeline.step import CameraSettings
from irwatch.simulation import actors, paths, sprite
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.timeline import timed
from irwatch.v1.looks_pb2 import QuietedThings, TrackLooks

EMPTY = Scene(SceneSettings(width=160, height=128, drones=0, noise=0, bias=0)).render(0)
PLACE = 80 + 50j


def thing(path, width=14):
    shape = sprite.drone_sprite(np.random.default_rng(1), width, width * 4 // 7)
    return actors.Actor(None, lambda _: shape, complex(width, width / 2), path, 80)


def swaying(phase=0):
    return lambda now: PLACE + 1.5 * np.sin(2 * now + phase)


def frames(pipeline, actor, quieted=None):
    rng = np.random.default_rng(bool(quieted))

    def drawn():
        for now in np.arange(90) / 25:
            picture = EMPTY + 1.5 * rng.standard_normal(EMPTY.shape, np.float32)
            actor.draw(picture, now, actor.path(now))
            yield None, picture.clip(0, 255).astype(np.uint8)

    camera = CameraSettings(quieted=quieted or QuietedThings())
    return [frame.info for frame in run_chain(pipeline.chain, timed(drawn()), camera)]


def alerting(infos):
    return [info.index for info in infos if any(each.alert for each in info.result.detections)]


@pytest.fixture(scope="module")
def quieted(pipeline):
    infos = frames(pipeline, thing(swaying()))
    assert alerting(infos)
    looks = [with_newest_crop_only(look) for info in infos for look in info.looks.values()]
    return QuietedThings(things=[TrackLooks(looks=looks)])


@pytest.mark.parametrize("contrast", [80, 50])
def test_the_same_thing_is_not_reported(pipeline, quieted, contrast):
    again = dataclasses.replace(thing(swaying(2)), contrast=contrast)
    assert not any(info.result.detections for info in frames(pipeline, again, quieted))


@pytest.mark.parametrize(
    "other",
    [
        thing(lambda now: PLACE + 30 * (now - 1.8)),  # It flies through.
        thing(lambda now: PLACE + 8 * (now - 1.8)),  # Slowly.
        thing(lambda now: PLACE + 25 * now),  # From there.
        thing(lambda now: PLACE + 30 * min(0, now - 1)),  # It comes, and stays.
        thing(swaying(), width=30),
        thing(paths.summed(swaying(), lambda _: 25)),
    ],
)
def test_a_drone_of_the_same_looks_alerts_as_it_would_have(pipeline, quieted, other):
    nowhere = QuietedThings(things=[TrackLooks()])
    assert (
        alerting(frames(pipeline, other, quieted))
        == alerting(frames(pipeline, other, nowhere))
        != []
    )


def test_a_drone_that_leaves_the_place_alerts(pipeline, quieted):
    leaving = thing(lambda now: swaying()(now) + 30 * max(0, now - 1.5))
    assert 1.5 * 25 < alerting(frames(pipeline, leaving, quieted))[0] < 3.4 * 25
