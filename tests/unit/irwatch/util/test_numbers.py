import pytest
from hypothesis import given
from hypothesis import strategies as st

from irwatch.util.numbers import parse_number


@pytest.mark.parametrize(
    ("text", "name", "number"),
    [
        ("045", "heading", 45),
        ("12,5", "tilt", 12.5),
        ("1,500", "horizontal_fov", 1.5),
        ("0,125", "seconds", 0.125),
        ("\u22125", "tilt", -5),
        ("\u00a0\u2013 5 °", "roll", -5),
        ("33.8688° S", "latitude", -33.8688),
        ("s 33,8688", "latitude", -33.8688),
        ("4.76E", "longitude", 4.76),
        ("1e-3", "longitude", 0.001),
        ("0° 30' W", "longitude", -0.5),
        ("-0°30\u203236\u2033", "latitude", -0.51),
        ("52°18.6'N", "latitude", 52.31),
        ("120 m", "altitude", 120),
        ("80%", "percent", 80),
    ],
)
def test_a_number_as_people_type_it(text, name, number):
    assert parse_number(text, name) == pytest.approx(number)


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        *((each, "latitude", "two numbers") for each in ("52.31, 4.76", "52.31,4.76", "52, 4")),
        *((each, "latitude", "two numbers") for each in ("52.31 4.76", "52.31° N, 4.76° E")),
        ("1,500", "altitude", "1500 or 1.500"),
        ("120 ft", "altitude", "not a number"),
        ("4.76 E", "latitude", "not a number"),
        ("-33 S", "latitude", "not a number"),
        ("52°75'", "latitude", "60 or more"),
        ("1,2,3", "tilt", "not a number"),
        ("80%", "min_score", "not a number"),
    ],
)
def test_what_is_ambiguous_is_refused(text, name, words):
    with pytest.raises(ValueError, match=words):
        parse_number(text, name)


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(["latitude", "altitude"]))
def test_whatever_a_program_writes_is_read_back(number, name):
    assert parse_number(repr(number), name) == number
