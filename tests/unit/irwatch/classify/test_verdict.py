"""How the classifier's looks at a track add up."""

from irwatch.classify.verdict import weigh
from irwatch.track.measurements import Measurement
from irwatch.track.settings import TrackerSettings
from irwatch.track.track import Track

CLEAR, DOUBTFUL, BIRD = (16, 9, 0, 0, 0), (16, 3, 0, 0, 0), (16, 0, 12, 0, 0)
DRONE_OR_AIRPLANE, CLUTTER = (16, 3, 0, 3.5, 0), (-6, 9, 0, 0, 0)


def labels(looks, size=12):
    track, said = Track.start(1, Measurement(0, 0, size, size, 0.9), 0, TrackerSettings()), []
    for number, logits in enumerate(looks):
        weigh(track, logits, number)
        said.append(track.label)
    return said


def test_a_clear_drone_is_named_at_once_and_a_doubtful_one_when_the_evidence_has_grown():
    assert labels([CLEAR]) == ["drone"]
    said = labels([DOUBTFUL] * 30)
    assert (said[0], said[-1]) == ("unknown", "drone")


def test_what_could_be_a_drone_is_called_nothing_else():
    assert set(labels([DRONE_OR_AIRPLANE] * 100)) == {"unknown"}


def test_the_class_rests_on_the_whole_track():
    assert set(labels([BIRD, BIRD, BIRD, DOUBTFUL] * 10)) == {"bird"}


def test_a_drone_that_takes_off_from_clutter_is_reported_within_ten_looks():
    said = labels([CLUTTER] * 500 + [CLEAR] * 10)
    assert set(said[:500]) == {"clutter"}
    assert said[-1] == "drone"


def test_a_drone_stays_one_before_a_building_but_not_for_ever():
    said = labels([CLEAR] * 50 + [CLUTTER] * 100)
    assert set(said[:90]) == {"drone"}
    assert said[-1] == "clutter"


def test_a_dot_takes_more_evidence_to_be_called_anything():
    likely_bird = (16, 0, 4, 0, 0)
    assert labels([likely_bird] * 100)[-1] == "bird"
    assert set(labels([likely_bird] * 100, size=4)) == {"unknown"}
    assert labels([CLEAR] * 3, size=3)[-1] == "drone"
    assert set(labels([DOUBTFUL] * 100, size=3)) == {"unknown"}
