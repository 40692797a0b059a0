"""Checks a camera's pose, zones and rules, whether they come from a file or over the API."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from google.protobuf.json_format import MessageToDict, ParseDict, SerializeToJsonError
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BeforeValidator,
    Field,
    StringConstraints,
    model_validator,
)

from irwatch import limits
from irwatch.classes import LABELS, label_named
from irwatch.errors import BadInputError
from irwatch.util.config import Section, read_yaml, validate
from irwatch.util.files import require
from irwatch.util.numbers import parse_number
from irwatch.v1 import setup_pb2

MAX_CLOCK_OFFSET = 5

Share = Annotated[float, Field(ge=0, le=1)]
FieldOfView = Annotated[float, Field(ge=0.01, lt=180)]
Rate = Annotated[float, Field(ge=-3600, le=3600)]
Size = Annotated[float, Field(ge=0, le=limits.MAX_SIDE)]
Speed = Annotated[float, Field(ge=0, le=3600)]
Coefficient = Annotated[float, Field(ge=-100, le=100)]
Metres = Annotated[float, Field(ge=-1000, le=100_000)]
Elevation = Annotated[float, Field(ge=-90, le=90)]


def _printable(name: str) -> str:
    name = name.replace("\N{NO-BREAK SPACE}", " ")
    if not name.translate({0x200C: None, 0x200D: None}).isprintable():  # Some scripts need joiners.
        raise ValueError("a name has no control characters")
    return name


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=64),
    AfterValidator(_printable),
]
Label = Annotated[str, AfterValidator(label_named)]


class Lens(Section):
    k1: Coefficient = 0
    k2: Coefficient = 0
    p1: Coefficient = 0
    p2: Coefficient = 0
    k3: Coefficient = 0
    centre_x: Share | None = None
    centre_y: Share | None = None


class Pose(Section):
    latitude: float | None = Field(default=None, ge=-90, le=90)
    longitude: float | None = Field(default=None, ge=-180, le=180)
    altitude: Metres | None = None
    heading: float = Field(default=0, ge=-360, le=360)
    tilt: float = Field(default=0, ge=-90, le=90)
    roll: float = Field(default=0, ge=-360, le=360)
    horizontal_fov: FieldOfView
    vertical_fov: FieldOfView | None = None
    pointing_error: float | None = Field(default=None, ge=0, le=180)
    time: AwareDatetime | None = None
    heading_rate: Rate | None = None
    tilt_rate: Rate | None = None
    lens: Lens | None = None
    clock_offset: float | None = Field(default=None, ge=-MAX_CLOCK_OFFSET, le=MAX_CLOCK_OFFSET)


class Point(Section):
    x: float = 0
    y: float = 0

    @model_validator(mode="before")
    @classmethod
    def _from_a_pair(cls, value: Any) -> Any:
        is_pair = isinstance(value, list) and len(value) == 2
        return dict(zip("xy", value, strict=True)) if is_pair else value

    @model_validator(mode="after")
    def _in_the_picture(self) -> Self:
        if not (0 <= self.x <= 1 and 0 <= self.y <= 1):
            raise ValueError("a point is in shares of the picture, from 0 to 1, and not in pixels")
        return self


class Zone(Section):
    name: Name
    ignore: bool = False
    points: list[Point] = Field(min_length=3, max_length=limits.MAX_ZONE_POINTS)

    @model_validator(mode="after")
    def _has_an_inside(self) -> Self:
        _check_polygon([complex(point.x, point.y) for point in self.points])
        return self


def _check_polygon(points: Sequence[complex]) -> None:
    origin, *rest = points
    far = max((each - origin for each in rest), key=abs)
    if all(abs(((each - origin) * far.conjugate()).imag) < 1e-9 for each in rest):
        raise ValueError("its points lie on one line")


class Rule(Section):
    name: Name
    labels: Annotated[list[Label], BeforeValidator(_listed)] = Field(
        default=[], max_length=len(LABELS)
    )
    min_confidence: Share = 0
    min_score: Share = 0
    zones: Annotated[list[Name], BeforeValidator(_listed)] = Field(
        default=[], max_length=limits.MAX_ZONES
    )
    seconds: float = Field(default=0, ge=0, le=3600)
    min_size: Size | None = None
    max_size: Size | None = None
    min_angular_speed: Speed | None = None
    max_angular_speed: Speed | None = None
    min_elevation: Elevation | None = None
    max_elevation: Elevation | None = None
    area: Name | None = None
    min_height: Metres | None = None
    max_height: Metres | None = None

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        for name in ("size", "angular_speed", "elevation", "height"):
            least, most = getattr(self, f"min_{name}"), getattr(self, f"max_{name}")
            if least is not None and most is not None and least > most:
                raise ValueError(f"min_{name} is above max_{name}, so nothing could meet the rule")
        return self


class Place(Section):
    latitude: float = Field(default=0, ge=-90, le=90)
    longitude: float = Field(default=0, ge=-180, le=180)
    altitude: Metres = 0

    @model_validator(mode="before")
    @classmethod
    def _from_a_list(cls, value: Any) -> Any:
        if not (isinstance(value, list) and 2 <= len(value) <= 3):
            return value
        texts = dict(zip(cls.model_fields, value, strict=False))
        return {n: parse_number(v, n) if isinstance(v, str) else v for n, v in texts.items()}


class Area(Section):
    name: Name
    points: list[Place] = Field(min_length=3, max_length=limits.MAX_ZONE_POINTS)

    @model_validator(mode="after")
    def _has_an_inside(self) -> Self:
        _check_polygon([complex(each.longitude, each.latitude) * 1e3 for each in self.points])
        return self

    def as_message(self) -> setup_pb2.Area:
        return ParseDict(self.model_dump(), setup_pb2.Area())


def _distinct(items: Sequence[Zone | Rule | Area]) -> Sequence[Zone | Rule | Area]:
    for name, count in Counter(each.name for each in items).items():
        if count > 1:
            raise ValueError(f"the name {name!r} is there twice")
    return items


Rules = Annotated[list[Rule], Field(max_length=limits.MAX_ZONES), AfterValidator(_distinct)]
Areas = Annotated[list[Area], Field(max_length=limits.MAX_ZONES), AfterValidator(_distinct)]


class PartialSetup(Section):
    """Its rules may name zones that the camera has already."""

    pose: Pose | None = None
    zones: Annotated[list[Zone], AfterValidator(_distinct)] = Field(
        default=[], max_length=limits.MAX_ZONES
    )
    rules: Rules = Field(default=[])

    def as_message(self) -> setup_pb2.CameraSetup:
        values = self.model_dump(mode="json", include=set(Setup.model_fields), exclude_none=True)
        return ParseDict(values, setup_pb2.CameraSetup())


class Setup(PartialSetup):
    @model_validator(mode="after")
    def _rules_name_real_zones(self) -> Self:
        """A misspelt zone would silence its rule."""
        known = {zone.name for zone in self.zones if not zone.ignore}
        for rule in self.rules:
            for name in set(rule.zones) - known:
                raise ValueError(f"the rule {rule.name!r} names {name!r}, which is no alert zone")
        return self


def read_setup(path: Path, kind: type[PartialSetup] = Setup) -> PartialSetup:
    setup = validate(kind, read_yaml(require(path)), path)
    if not setup.model_fields_set:
        raise BadInputError(f"{path} has no pose, zones or rules")
    return setup


class Landmark(Section):
    point: Point
    place: Place


class _Landmarks(Section):
    landmarks: list[Landmark] = Field(min_length=1)


def read_landmarks(path: Path) -> list[Landmark]:
    return validate(_Landmarks, read_yaml(require(path)), path).landmarks


def check_setup(setup: setup_pb2.CameraSetup) -> None:
    """And tidies it, as a file's would be."""
    try:
        values = MessageToDict(setup, preserving_proto_field_name=True)
    except (SerializeToJsonError, ValueError):
        raise BadInputError("the pose's time is not a time") from None
    setup.CopyFrom(validate(Setup, values, "").as_message())
