import pytest

from tests.support.coverage import conditions_of


@pytest.mark.parametrize(
    ("story", "spans"),
    [
        ("SSLL__LL", {0: "starting", 1: "watched"}),
        ("LLBBLL", {0: "watched", 1: "blind", 2: "watched"}),
        # A hole begins with the last result, and takes the cause that is found later.
        ("LL______LL", {0: "watched", 0.5: "down", 4: "watched"}),
        ("LL______DDLL", {0: "watched", 0.5: "down", 5: "watched"}),
        ("LL______r_LL", {0: "watched", 0.5: "worker_fault", 5: "watched"}),
        ("LLWWWLL", {0: "watched", 0.5: "worker_fault", 2.5: "watched"}),
        ("LL____k____k", {0: "watched", 0.5: "overloaded"}),
        ("LLoooooooLLLLL", {0: "watched", 2: "overloaded", 6: "watched"}),
        ("S" * 62, {0: "down"}),
        ("W" * 62, {0: "worker_fault"}),
        ("LLFF", {0: "watched", 0.5: "finished"}),
    ],
)
def test_each_time_gets_its_cause(story, spans):
    assert {each.since: each.cause for _, each in conditions_of(story)} == spans
