import pytest

from irwatch.client import CameraSetup, Rule
from irwatch.site.review import losses, review
from irwatch.site.rules import DEFAULT_RULES
from tests.support.footage import strip

YARD, MASK = strip("yard", 0, 0.5), strip("road", 0, 0.5, ignore=True)
IN_YARD = [Rule(name="site", labels=["drone"], zones=["yard"])]
HELICOPTERS, NO_DRONES = Rule(name="h", labels=["helicopter"]), "No drone raises an alert"


@pytest.mark.parametrize(
    ("zones", "rules", "site_rules", "words"),
    [
        ([], [HELICOPTERS], DEFAULT_RULES, [NO_DRONES]),
        ([strip("court", 0, 0.5)], [], IN_YARD, [NO_DRONES, "No rule uses the zone 'court'"]),
        ([YARD, MASK], [], DEFAULT_RULES, [NO_DRONES, "it lies under a mask"]),
        ([YARD], [Rule(name="all")], DEFAULT_RULES, ["No rule uses the zone 'yard'"]),
        ([YARD], [], IN_YARD, []),
    ],
)
def test_what_is_dead_is_named(zones, rules, site_rules, words):
    warnings = review(CameraSetup(zones=zones, rules=rules), site_rules).warnings
    assert all(each in warning for each, warning in zip(words, warnings, strict=True))


def test_each_rule_is_put_into_words():
    rule = Rule(name="low", min_confidence=0.8, max_elevation=10, seconds=1.5, zones=["yard"])
    assert review(CameraSetup(zones=[YARD], rules=[rule]), []).alerts == [
        "Any flying thing in 'yard', with a confidence of 80% or more, its elevation at most 10° "
        "given a pose, for 1.5 s, by rule 'low'."
    ]
    assert review(CameraSetup(zones=[MASK]), DEFAULT_RULES).alerts == [
        "Any drone anywhere outside the masks, by the service's rule 'drone'."
    ]


@pytest.mark.parametrize(
    ("new", "words"),
    [
        ({"rules": [HELICOPTERS]}, "no longer alert anywhere"),
        ({"zones": [YARD]}, "no longer alert in 50% of the picture"),
        ({"zones": [MASK]}, "no longer alert in 50% of the picture"),
        ({"rules": [Rule(name="slow", seconds=3)]}, "stricter conditions"),
        ({"rules": [Rule(name="large", min_size=9)]}, "stricter conditions"),
        ({"rules": [HELICOPTERS, *DEFAULT_RULES]}, None),
    ],
)
def test_a_change_that_loses_drones_is_told_from_one_that_does_not(new, words):
    found = losses(CameraSetup(), CameraSetup(**new), DEFAULT_RULES)
    assert [words in each for each in found] == [True] * bool(words)
    assert not losses(CameraSetup(**new), CameraSetup(), DEFAULT_RULES)
