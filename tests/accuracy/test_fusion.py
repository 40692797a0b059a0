"""Fusion of a real flight, against its RTK path."""

import pytest

from tests.support.multiview import Flight
from tests.support.tools import DATA


@pytest.mark.skipif(not (DATA / "multiview").exists(), reason="needs the public data")
def test_a_real_drone_is_located_from_poses_and_clocks_that_were_wrong(tmp_path):
    score = Flight(DATA / "multiview", tmp_path).after_alignment()
    assert score["targets"] == 1
    assert score["fixes"] > 1600
    assert score["median_metres"] < 0.3
    assert score["p95_metres"] < 1
