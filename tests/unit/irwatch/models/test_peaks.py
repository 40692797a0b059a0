import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from irwatch.detect.device_pass import SUPPRESSION_PASSES
from irwatch.models.peaks import MIN_SEPARATION, distinct_boxes, suppress

places = st.lists(st.tuples(st.integers(-40, 99), st.integers(-40, 99)), max_size=40, unique=True)


@given(places, st.integers(2, 60))
def test_each_dropped_box_lies_in_a_better_one_that_is_kept(centres, size):
    centres = np.array(centres, np.float32).reshape(1, -1, 2) + 100
    logits = np.linspace(-1, 3, centres.shape[1])[None]
    kept = []
    for centre in centres[0, ::-1].tolist():
        if all(np.abs(np.subtract(centre, k)).max() > max(size / 2, MIN_SEPARATION) for k in kept):
            kept.append(centre)
    [found] = distinct_boxes(centres, np.full_like(centres, size), logits, (400, 400), 0)
    assert found.centres.tolist() == kept


@given(places, st.integers(2, 60), st.integers(2, 9))
def test_tensors_are_suppressed_as_arrays_are(centres, size, every):
    centres = np.array(centres, np.float32).reshape(1, -1, 2)
    arrays = (centres, np.full_like(centres, size), np.arange(centres.shape[1])[None] % every > 0)
    on_device = suppress(*map(torch.from_numpy, arrays), passes=40)
    assert on_device.tolist() == suppress(*arrays).tolist()


def test_a_box_that_only_a_dropped_one_holds_is_kept_on_the_device_too():
    row = torch.tensor([[[8.0 * n, 0] for n in range(5)]])
    kept = suppress(row, torch.full_like(row, 20), torch.ones(1, 5, dtype=bool), SUPPRESSION_PASSES)
    assert kept.tolist() == [[True, False, True, False, True]]
