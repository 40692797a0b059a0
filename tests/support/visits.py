"""Small scenes in which something comes and goes."""

import itertools

import numpy as np

from irwatch.simulation.actors import Actor
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.simulation.sprite import drone_sprite
from irwatch.sources.source import open_source
from tests.support.checks import SMALL

RATE = 25


def visit(before, during, after, options=""):
    """The frames of an empty sky, of a drone, and of an empty sky again, for these seconds."""
    start, end = before * RATE, (before + during) * RATE
    for drones, numbers in ((0, (0, start)), (1, (start, end)), (0, (end, end + after * RATE))):
        with open_source(f"sim:3?{SMALL}&bias=0&size=12&drones={drones}{options}") as source:
            yield from (pixels for _, pixels in itertools.islice(source.pictures(), *numbers))


def crossing(seconds):
    return 15 + 50j + 26 * seconds


def hovering(seed=0, is_crossed=False, seconds=5):
    """A thing that looks like a drone sways on the spot. A real one may fly through that."""
    rng, shape = np.random.default_rng(seed), drone_sprite(np.random.default_rng(1), 14, 8)
    thing = Actor(None, lambda _: shape, 14 + 8j, contrast=80)
    empty = Scene(SceneSettings(width=160, height=128, drones=0, noise=0, bias=0)).render(0)
    for now in np.arange(seconds * RATE) / RATE:
        picture = empty + 1.5 * rng.standard_normal((128, 160), np.float32)
        thing.draw(picture, now, 80 + 50j + 1.5 * np.sin(2 * now + seed))
        if is_crossed:
            thing.draw(picture, now, crossing(now))
        yield picture.clip(0, 255).astype(np.uint8)
