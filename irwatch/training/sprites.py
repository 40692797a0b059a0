"""Small pictures to lay over training crops: targets, and the marks that cameras burn in.

On other scenes than its own, a target cannot be told, or classed, by its site.
"""

import math
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from irwatch.classes import DRONE
from irwatch.models.layout import BLUR_SIGMA, HALVINGS
from irwatch.simulation.sprite import MARGIN, drone_sprite
from irwatch.training.crops import Example
from irwatch.types import Floats, boxes_of

DRAWN, CUT_OUT, MARKS = 1200, 6000, 600
DRAWN_SHARE = 0.35
# Only a target this far above the clutter around it can be cut out cleanly.
MIN_CLEARNESS = 14
# Room for the dark halo that removing the background leaves around anything bright.
HALO = 38
CHARACTERS = list("0123456789:.-/ +ABCEFILMNRTXZacemo")


def target_sprites(examples: Sequence[Example], rng: np.random.Generator) -> list[Example]:
    """Drawn drones, and real targets cut out of `examples`, which hold detail."""
    places = [(each, number) for each in examples for number in range(len(each.boxes))]
    chosen = (places[each] for each in rng.permutation(len(places))[:CUT_OUT])
    real = [sprite for place in chosen if (sprite := _cut_out(place[0], place[1], rng))]
    groups = Counter((int(sprite.kinds[0]), sprite.tight) for sprite in real)
    for sprite in real:
        sprite.weight = (1 - DRAWN_SHARE) / len(groups) / groups[int(sprite.kinds[0]), sprite.tight]
    return real + [_drawn(rng) for _ in range(DRAWN)]


def mark_sprites(rng: np.random.Generator) -> list[Example]:
    """Text, reticles and stuck pixels."""
    return [_as_example(_mark(rng)) for _ in range(MARKS)]


def _drawn(rng: np.random.Generator) -> Example:
    width = round(math.exp(rng.uniform(math.log(2), math.log(150 if rng.random() < 0.2 else 32))))
    height = max(2, round(width * rng.uniform(0.3, 0.85)))
    sprite = drone_sprite(rng, width, height)
    if width <= 8 and rng.random() < 0.3:  # Sharp optics show a far drone as a plain block.
        sprite = np.pad(np.ones((height, width), np.float32), MARGIN)
    return _as_example(sprite, [MARGIN, MARGIN, width, height], weight=DRAWN_SHARE / DRAWN)


def _cut_out(example: Example, number: int, rng: np.random.Generator) -> Example | None:
    x, y, width, height = example.boxes[number].tolist()
    border = 10
    left, top = round(x) - border, round(y) - border
    columns, rows = round(width) + 2 * border, round(height) + 2 * border
    patch = example.planes[max(0, top) : top + rows, max(0, left) : left + columns, 0]
    if patch.shape != (rows, columns) or min(rows, columns) <= 2 * border:
        return None
    window = np.zeros(patch.shape, np.float32)
    window[border - 3 : 3 - border, border - 3 : 3 - border] = 1
    around = patch[window == 0].astype(np.float32)
    target = (patch - around.mean()) * cv2.GaussianBlur(window, (0, 0), 1.2)
    if target.max() < MIN_CLEARNESS * around.std() + 1e-3:
        return None
    # Cameras are seldom level, but a turned box would no longer be tight.
    angle = 0 if example.tight else rng.normal(0, 8)
    turn = cv2.getRotationMatrix2D((columns / 2, rows / 2), angle, 1)
    sprite = cv2.warpAffine(target / target.max(), turn, (columns, rows), flags=cv2.INTER_CUBIC)
    box = [x - left, y - top, width, height]
    return _as_example(np.asarray(sprite), box, int(example.kinds[number]), example.tight)


def _mark(rng: np.random.Generator) -> Floats:
    canvas, kind = np.zeros((128, 128), np.uint8), rng.random()
    thickness = int(rng.integers(1, 3))
    if kind < 0.4:
        text = "".join(rng.choice(CHARACTERS, rng.integers(2, 12)))
        cv2.putText(
            canvas, text, (4, 70), cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.3, 0.9), 255, thickness
        )
    elif kind < 0.8:
        gap, reach, arm = map(int, rng.integers((0, 16, 4), (12, 60, 14)))
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if kind < 0.65:
                line = np.array([[dx * gap, dy * gap], [dx * reach, dy * reach]])
            else:  # A tracking gate's corners.
                line = np.array([[reach - arm, reach], [reach, reach], [reach, reach - arm]])
                line *= (dx or dy, dx or -dy)
            cv2.polylines(canvas, [(line + 64).astype(np.int32)], False, 255, thickness)
    else:
        canvas[*rng.integers(0, 128, (2, 5))] = rng.integers(60, 256, 5)
    return np.asarray(canvas / 255, np.float32)


def _as_example(
    sprite: Floats,
    box: Sequence[float] = (),
    kind: int = DRONE,
    tight: bool = True,
    weight: float = 1,
) -> Example:
    padded = np.pad(sprite.astype(np.float32), HALO)
    # A box filter of the same spread as the blur in `irwatch.detect.contrast`.
    side = round(BLUR_SIGMA * 2**HALVINGS * 6**0.5)
    detail = padded - cv2.blur(cv2.blur(padded, (side, side)), (side, side))
    boxes = boxes_of(box) + boxes_of([HALO, HALO, 0, 0])
    return Example(
        detail[..., None].astype(np.float16), boxes, np.full(len(boxes), kind), tight, weight
    )
