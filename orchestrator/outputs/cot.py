"""Cursor-on-Target, for TAK: fixes, sensors and bearing lines."""

import datetime
import hashlib
import math
import time
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from irwatch.geometry.earth import directions_at, has_place, places_around
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.world_pb2 import Fix, Sighting
from orchestrator.outputs.tracks import Dialler, Link, Picture
from orchestrator.settings.world import MapSettings, Stream

# All are of unknown affiliation, for a camera cannot tell friend from foe. Birds are not sent.
TYPES = {
    "drone": "a-u-A-M-H-Q",
    "airplane": "a-u-A-C-F",
    "helicopter": "a-u-A-C-H",
    "unknown": "a-u-A",
}
SENSOR, LINE = "b-m-p-s-p-loc", "u-d-f"
SENSOR_SECONDS, STALE_SECONDS = 10, 5
UNKNOWN_ERROR = 9_999_999
RED = "-65536"


class CotOutput:
    def __init__(self, settings: Stream, site: MapSettings, site_id: str) -> None:
        self.name, self.rate = f"the TAK server at {settings.name}", settings.rate
        self.settings: object = ("cot", settings, site)
        self._dialler, self._site, self._site_id = Dialler(settings), site, site_id
        self._link: Link | None = None
        self._stale = STALE_SECONDS + 1 / settings.rate
        self._sensors: tuple[object, float] = (
            None,
            0,
        )  # As last sent, and when they are due again.

    def update(self, picture: Picture) -> None:
        self._link = self._link or self._dialler.connect()
        self._link.receive()  # A server sends each client all the others' events.
        events = (
            ElementTree.tostring(each, "utf-8", xml_declaration=True)
            for each in self._events(picture)
        )
        self._link.send(b"".join(events))

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link, self._sensors = None, (None, 0)

    def _events(self, picture: Picture) -> Iterator[ElementTree.Element]:
        situation, poses, faults = picture
        if (poses, faults) != self._sensors[0] or time.monotonic() > self._sensors[1]:
            self._sensors = (poses, faults), time.monotonic() + SENSOR_SECONDS
            for camera_id, pose in poses.items():
                if has_place(pose):
                    yield self._sensor(camera_id, pose, faults.get(camera_id, ""))
        yield from (self._target(each) for each in situation.fixes if each.label in TYPES)
        for each in situation.sightings:
            if each.HasField("origin") and not each.target_id and each.detection.label in TYPES:
                yield self._line(each)

    def _target(self, fix: Fix) -> ElementTree.Element:
        place, velocity = (fix.latitude, fix.longitude, fix.altitude), fix.velocity
        errors = math.hypot(fix.error.east, fix.error.north), fix.error.up
        name, seconds = f"{fix.label} {fix.target_id[:6]}", fix.time.ToNanoseconds() / 1e9
        event, detail = self._event(
            fix.target_id, TYPES[fix.label], name, place, self._stale, errors, seconds
        )
        course = math.degrees(math.atan2(velocity.east, velocity.north)) % 360
        speed = math.hypot(velocity.east, velocity.north)
        ElementTree.SubElement(detail, "track", course=f"{course:.1f}", speed=f"{speed:.1f}")
        cameras = ", ".join(each.camera_id for each in fix.sources)
        ElementTree.SubElement(detail, "remarks").text = f"{fix.height:.0f} m up; seen by {cameras}"
        return event

    def _sensor(self, camera_id: str, pose: Pose, fault: str) -> ElementTree.Element:
        uid = hashlib.sha256(f"{self._site_id}/{camera_id}".encode()).hexdigest()[:20]
        place, name = (
            (pose.latitude, pose.longitude, pose.altitude),
            camera_id + " (not watching)" * bool(fault),
        )
        event, detail = self._event(uid, SENSOR, name, place, 3 * SENSOR_SECONDS + self._stale)
        view = {
            "azimuth": pose.heading % 360,
            "elevation": pose.tilt,
            "fov": pose.horizontal_fov,
            "range": 0 if fault else self._site.range,
        }
        ElementTree.SubElement(
            detail, "sensor", {key: f"{value:.1f}" for key, value in view.items()}
        )
        ElementTree.SubElement(detail, "remarks").text = "".join(filter(str.isprintable, fault))
        return event

    def _line(self, sighting: Sighting) -> ElementTree.Element:
        detection, origin = sighting.detection, sighting.origin
        direction = directions_at(detection.bearing.azimuth, detection.bearing.elevation)
        ends = [
            places_around(origin, direction * reach).tolist() for reach in (0, self._site.range)
        ]
        name = f"{detection.label} from {sighting.camera_id}, range unknown"
        event, detail = self._event(detection.track_id, LINE, name, ends[0], self._stale)
        for latitude, longitude, altitude in ends:
            point = f"{latitude:.7f},{longitude:.7f},{altitude + self._site.geoid_height:.1f}"
            ElementTree.SubElement(detail, "link", point=point)
        ElementTree.SubElement(detail, "strokeColor", value=RED)
        return event

    def _event(
        self,
        uid: str,
        kind: str,
        name: str,
        place: Sequence[float],
        stale: float,
        errors: tuple[float, float] = (UNKNOWN_ERROR, UNKNOWN_ERROR),
        start: float = 0,
    ) -> tuple[ElementTree.Element, ElementTree.Element]:
        """With its detail."""
        now = time.time()
        times = {"time": now, "start": min(start or now, now), "stale": now + stale}
        texts = {key: _time(each) for key, each in times.items()}
        event = ElementTree.Element(
            "event", texts, version="2.0", uid=f"irwatch-{uid}", type=kind, how="m-f"
        )
        values = (place[0], place[1], place[2] + self._site.geoid_height, *errors)
        point = dict(zip(("lat", "lon", "hae", "ce", "le"), values, strict=True))
        ElementTree.SubElement(
            event,
            "point",
            {k: f"{v:.{7 if k in ('lat', 'lon') else 1}f}" for k, v in point.items()},
        )
        detail = ElementTree.SubElement(event, "detail")
        ElementTree.SubElement(detail, "contact", callsign=name)
        return event, detail


def _time(seconds: float) -> str:
    return (
        f"{datetime.datetime.fromtimestamp(seconds, datetime.UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z"
    )
