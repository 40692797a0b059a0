"""Says in words what alerts on a camera, and what a change of its setup would lose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from irwatch.site.rules import wants_drones
from irwatch.v1.setup_pb2 import CameraSetup, Rule, Zone

Area = NDArray[np.bool_]

SIDE = 512
# What a rule may bound: its words and its unit, and whether it needs a pose.
BOUNDS = {
    "size": ("size", " px", False),
    "angular_speed": ("speed", "°/s", True),
    "elevation": ("elevation", "°", True),
    "height": ("height", " m", True),
}


class Review(NamedTuple):
    alerts: list[str]
    warnings: list[str]


class _Reach:
    """Where in the picture each of a camera's rules holds."""

    def __init__(self, setup: CameraSetup, site_rules: Sequence[Rule]) -> None:
        self.rules, self.is_own = list(setup.rules or site_rules), bool(setup.rules)
        self.zones = {zone.name: _area_of([zone]) for zone in setup.zones if not zone.ignore}
        self.unmasked = ~_area_of([zone for zone in setup.zones if zone.ignore])

    def zones_of(self, rule: Rule) -> list[str] | None:
        """None for the whole picture. The service's rules keep to the alert zones, if any."""
        if rule.zones:
            return [name for name in rule.zones if name in self.zones]
        return None if self.is_own or not self.zones else list(self.zones)

    def area_of(self, rules: Sequence[Rule]) -> Area:
        area = np.zeros((SIDE, SIDE), np.bool_)
        lists = [self.zones_of(rule) for rule in rules]
        if None in lists:
            return self.unmasked
        for name in {name for names in lists for name in names or ()}:
            area |= self.zones[name]
        return area & self.unmasked


def review(setup: CameraSetup, site_rules: Sequence[Rule]) -> Review:
    reach, alerts, warnings = _Reach(setup, site_rules), [], []
    whose = "rule" if reach.is_own else "the service's rule"
    for rule in reach.rules:
        if reach.area_of([rule]).any():
            where = " or ".join(map(repr, reach.zones_of(rule) or ()))
            where = f"in {where}" if where else "anywhere"
            where += "" if reach.unmasked.all() else " outside the masks"
            conditions = "".join(f", {each}" for each in _conditions(rule))
            what = " or ".join(rule.labels) or "flying thing"
            alerts.append(f"Any {what} {where}{conditions}, by {whose} {rule.name!r}.")
        elif reach.is_own:
            warnings.append(f"The rule {rule.name!r} holds nowhere, for all of it is masked.")
    if not reach.area_of([rule for rule in reach.rules if wants_drones(rule)]).any():
        warnings.insert(0, "No drone raises an alert on this camera.")
    used = {name for rule in reach.rules for name in reach.zones_of(rule) or ()}
    for name, area in reach.zones.items():
        if not (area & reach.unmasked).any():
            warnings.append(f"Nothing alerts in the zone {name!r}: it lies under a mask.")
        elif name not in used:
            warnings.append(f"No rule uses the zone {name!r}.")
    return Review(alerts, warnings)


def losses(old: CameraSetup, new: CameraSetup, site_rules: Sequence[Rule]) -> list[str]:
    """The drones that alert under the old setup, and not as readily under the new."""
    before, after = _Reach(old, site_rules), _Reach(new, site_rules)
    were, are = ([r for r in each.rules if wants_drones(r)] for each in (before, after))
    watched, found = after.area_of(are), []
    if (lost := before.area_of(were) & ~watched).any():
        where = f"in {_share(lost)} of the picture" if watched.any() else "anywhere"
        found.append(f"Drones will no longer alert {where}.")
    for rule in were:
        kept = after.area_of([each for each in are if _is_as_lenient(each, rule)])
        if (narrowed := before.area_of([rule]) & watched & ~kept).any():
            found.append(
                f"In {_share(narrowed)} of the picture, drones must meet stricter conditions "
                f"than those of the rule {rule.name!r}."
            )
    return found


def _is_as_lenient(rule: Rule, other: Rule) -> bool:
    def bound(each: Rule, name: str, default: float) -> float:
        return getattr(each, name) if each.HasField(name) else default  # type: ignore[arg-type]

    floors = ("min_confidence", "min_score", "seconds")
    if rule.area not in ("", other.area):
        return False
    return all(getattr(rule, name) <= getattr(other, name) for name in floors) and all(
        bound(rule, f"min_{name}", -np.inf) <= bound(other, f"min_{name}", -np.inf)
        and bound(rule, f"max_{name}", np.inf) >= bound(other, f"max_{name}", np.inf)
        for name in BOUNDS
    )


def _conditions(rule: Rule) -> Iterator[str]:
    for words, share in (("confidence", rule.min_confidence), ("score", rule.min_score)):
        if share:
            yield f"with a {words} of {100 * share:g}% or more"
    for name, (words, unit, needs_pose) in BOUNDS.items():
        for end, limit in (("min", "at least"), ("max", "at most")):
            if rule.HasField(key := f"{end}_{name}"):  # type: ignore[arg-type]
                proviso = " given a pose" * needs_pose
                yield f"its {words} {limit} {getattr(rule, key):g}{unit}{proviso}"
    if rule.area:
        yield f"over the area {rule.area!r} given a place"
    if rule.seconds:
        yield f"for {rule.seconds:g} s"


def _area_of(zones: Sequence[Zone]) -> Area:
    picture = np.zeros((SIDE, SIDE), np.uint8)
    for zone in zones:
        corners = np.array([(point.x, point.y) for point in zone.points]) * (SIDE - 1)
        cv2.fillPoly(picture, [corners.round().astype(np.int32)], 1)
    return picture > 0


def _share(area: Area) -> str:
    return f"{area.mean():.0%}" if area.mean() >= 0.01 else "under 1%"
