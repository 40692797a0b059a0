"""Numbers as people type them, in a file, an option or a form."""

import re

MAX_LENGTH = 100

_MINUS = str.maketrans(dict.fromkeys("\u2212\u2013\u2014\u2010\u2011", "-"))
_NUMBER = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
_DEGREES = r"[°º˚]|deg(?:rees?)?"
# The unit that may follow a value, by the end of its name. The first that fits holds.
_UNITS = (
    ("altitude", r"m|metres?|meters?"),
    ("seconds", r"s|sec|seconds?"),
    ("size", r"px|pixels?"),
    ("angular_speed|_rate", rf"(?:{_DEGREES})/s"),
    ("heading|tilt|roll|fov|error|elevation|latitude|longitude", _DEGREES),
    ("percent", "%"),
)
# A comma is a decimal point in these, for they never reach 1,000.
_SMALL = re.compile("heading|tilt|roll|fov|error|elevation|tude|percent|confidence|score|^[xy]$")
_HEMISPHERES = {"latitude": "ns", "longitude": "ew"}
_SEXAGESIMAL = re.compile(
    rf"([+-]?)([0-9]+) ?(?:{_DEGREES}|[ :]) ?({_NUMBER}) ?['\u2032\u2019:]?"
    rf"(?: ?(?<![0-9.,])({_NUMBER}) ?(?:[\"\u2033\u201d]|'')?)?"
)


def parse_number(text: str, name: str) -> float:
    """`name` is the setting's. Raises ValueError with words that follow it."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"has over {MAX_LENGTH} characters")
    rest, sign = " ".join(text.translate(_MINUS).lower().split()), 1
    if letters := _HEMISPHERES.get(name):
        if re.search(
            r"[0-9°nsew]\s*[,;]\s+[+-]?[0-9nsew]|\.[0-9]+\W{0,2}[nsew]?[,; ][+-]?[0-9]+\.", rest
        ):
            raise ValueError("holds two numbers; give the latitude and the longitude apart")
        if found := re.fullmatch(rf"([{letters}])? ?([0-9].*?) ?([{letters}])?", rest):
            if found[1] and found[3]:
                raise ValueError("names its hemisphere twice")
            rest, sign = found[2], -1 if letters[1] in (found[1], found[3]) else 1
        if parts := _SEXAGESIMAL.fullmatch(rest):
            degrees, minutes, seconds = (_decimal(each or "0") for each in parts.groups()[1:])
            if max(minutes, seconds) >= 60:
                raise ValueError("has 60 or more minutes or seconds")
            return (-1 if parts[1] == "-" else sign) * (degrees + minutes / 60 + seconds / 3600)
    unit = next((unit for names, unit in _UNITS if re.search(f"({names})$", name)), "")
    found = re.fullmatch(
        rf"([+-]?) ?({_NUMBER}(?:e[+-]?[0-9]+)?) ?(?:{unit})?", rest.replace("_", "")
    )
    if not found:
        raise ValueError("is not a number, such as 12.5")
    is_small = name != "altitude" and _SMALL.search(name)
    if not is_small and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", found[2]):
        either = f"{found[2].replace(',', '')} or {found[2].replace(',', '.')}"
        raise ValueError(f"could be {either}; write one of these")
    return sign * _decimal(found[1] + found[2])


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))
