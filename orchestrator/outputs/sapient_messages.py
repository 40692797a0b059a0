"""The messages of SAPIENT, BSI Flex 335 v2.0, that a sensor node sends."""

import hashlib
import importlib.metadata
import math
import secrets
import time
import uuid
from typing import Any

from irwatch.geometry.earth import has_place
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import Detection
from irwatch.v1.world_pb2 import Fix

# Each is the fields of a message, as its constructor takes them.
Fields = dict[str, Any]

MODE, STATUS_SECONDS = "Default", 5
CLASSES = {
    "drone": ("Air vehicle", "UAV rotary wing"),
    "airplane": ("Air vehicle", "Manned fixed wing"),
    "helicopter": ("Air vehicle", "Manned rotary wing"),
    "bird": ("Animal", "Bird"),
    "unknown": ("Unknown",),
}
# Altitudes are above sea level, which is the geoid.
DEGREES, GEOID = "LOCATION_COORDINATE_SYSTEM_LAT_LNG_DEG_M", "LOCATION_DATUM_WGS84_G"
ANGLES, TRUE_NORTH = "RANGE_BEARING_COORDINATE_SYSTEM_DEGREES_M", "RANGE_BEARING_DATUM_TRUE"
PLACES = {"location_units": DEGREES, "location_datum": GEOID}
BEARINGS = {"range_bearing_units": ANGLES, "range_bearing_datum": TRUE_NORTH}
METRES_A_DEGREE = 111_320
BASE_32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def node_id(name: str) -> str:
    """The same for the same name, and in the form of version 4, which alone is accepted."""
    return str(uuid.UUID(bytes=hashlib.sha256(name.encode()).digest()[:16], version=4))


def ulid(name: str = "") -> str:
    """Of a name, or else a new one."""
    fresh = time.time_ns() // 10**6 << 80 | secrets.randbits(80)
    number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:15]) if name else fresh
    return "".join(BASE_32[number >> shift & 31] for shift in range(125, -1, -5))


def registration(name: str, is_fused: bool) -> Fields:
    def seconds(value: float) -> Fields:
        return {"units": "TIME_UNITS_SECONDS", "value": value}

    kinds = dict.fromkeys(each[0] for each in CLASSES.values())
    classes = [
        {
            "type": kind,
            "sub_class": [
                {"type": c[1], "level": 1} for c in CLASSES.values() if c[0] == kind and c[1:]
            ],
        }
        for kind in kinds
    ]
    detection: Fields = {
        "location_type": PLACES if is_fused else BEARINGS,
        "detection_class_definition": [
            {
                "confidence_definition": "CONFIDENCE_DEFINITION_SINGLE_CLASS",
                "class_definition": classes,
            }
        ],
    }
    if is_fused:
        units = {"east_north_rate_units": "SPEED_UNITS_MS", "up_rate_units": "SPEED_UNITS_MS"}
        detection["velocity_type"] = {"enu_velocity_units": units, "location_datum": GEOID}
    task = {
        "concurrent_tasks": 1,
        "region_definition": {
            "region_type": ["REGION_TYPE_AREA_OF_INTEREST"],
            "region_area": [PLACES],
        },
        "command": [
            {
                "type": "COMMAND_TYPE_REQUEST",
                "units": "Registration, Status, Start, Stop",
                "completion_time": seconds(1),
            }
        ],
    }
    mode = {
        "mode_name": MODE,
        "mode_type": "MODE_TYPE_PERMANENT",
        "settle_time": seconds(1),
        "tracking_type": "TRACKING_TYPE_TRACK",
        "detection_definition": [detection],
        "task": task,
    }
    version = importlib.metadata.version("irwatch")
    return {
        "node_definition": [{"node_type": "NODE_TYPE_CAMERA"}],
        "icd_version": "BSI Flex 335 v2.0",
        "name": name,
        "capabilities": [{"category": "Camera", "type": "Band", "value": "Infrared"}],
        "status_definition": {
            "status_interval": seconds(STATUS_SECONDS),
            "location_definition": PLACES,
            "field_of_view_definition": BEARINGS,
        },
        "mode_definition": [mode],
        "config_data": [
            {"manufacturer": "irwatch", "model": "irwatch", "software_version": version}
        ],
    }


def status(pose: Pose | None, fault: str, is_working: bool) -> Fields:
    level = "OK" if not fault else "WARNING" if is_working else "ERROR"
    fields: Fields = {
        "report_id": ulid(),
        "system": f"SYSTEM_{level}",
        "info": "INFO_NEW",
        "mode": MODE,
    }
    if fault:
        kind = "STATUS_TYPE_OTHER" if is_working else "STATUS_TYPE_NOT_DETECTING"
        fields["status"] = [
            {
                "status_level": f"STATUS_LEVEL_{level}_STATUS",
                "status_type": kind,
                "status_value": fault,
            }
        ]
    if pose:
        cone = {"horizontal_extent": pose.horizontal_fov} | _angles(pose.heading % 360, pose.tilt)
        fields["field_of_view"] = {"range_bearing": cone}
    if pose and has_place(pose):
        fields["node_location"] = _location(pose)
    return fields


def fix_report(fix: Fix) -> Fields:
    error, velocity, unsure = fix.error, fix.velocity, fix.velocity_error
    errors = {
        "x_error": error.east / METRES_A_DEGREE / max(1e-6, math.cos(math.radians(fix.latitude))),
        "y_error": error.north / METRES_A_DEGREE,
        "z_error": error.up,
    }
    rates = {f"{axis}_rate": getattr(velocity, axis) for axis in ("east", "north", "up")}
    rates |= {f"{axis}_rate_error": getattr(unsure, axis) for axis in ("east", "north", "up")}
    return _report(fix.target_id, fix) | {
        "location": _location(fix) | errors,
        "enu_velocity": rates,
    }


def bearing_report(detection: Detection) -> Fields:
    """Without a range."""
    bearing = detection.bearing
    errors = {"azimuth_error": bearing.azimuth_error, "elevation_error": bearing.elevation_error}
    return _report(detection.track_id, detection) | {
        "range_bearing": _angles(bearing.azimuth, bearing.elevation) | errors,
        "detection_confidence": detection.score,
    }


def _report(name: str, seen: Fix | Detection) -> Fields:
    kind, *rest = CLASSES[seen.label]
    sure = {"confidence": seen.label_confidence} if rest else {}
    named = {"type": kind, "sub_class": [{"type": each, "level": 1} | sure for each in rest]} | sure
    return {"report_id": ulid(), "object_id": ulid(name), "id": name, "classification": [named]}


def _location(place: Pose | Fix) -> Fields:
    values = {"x": place.longitude, "y": place.latitude, "z": place.altitude}
    return values | {"coordinate_system": DEGREES, "datum": GEOID}


def _angles(azimuth: float, elevation: float) -> Fields:
    return {
        "azimuth": azimuth,
        "elevation": elevation,
        "coordinate_system": ANGLES,
        "datum": TRUE_NORTH,
    }
