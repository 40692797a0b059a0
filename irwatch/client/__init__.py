"""The Python client. It imports neither Ray nor PyTorch."""

from irwatch.client.client import Client
from irwatch.client.feeds import frame_message
from irwatch.v1.service_pb2 import Filter, TimeRange
from irwatch.v1.setup_pb2 import Area, CameraSetup, Lens, Place, Point, Pose, Rule, Zone
from irwatch.v1.types_pb2 import SourceOptions

__all__ = [
    "Area",
    "CameraSetup",
    "Client",
    "Filter",
    "Lens",
    "Place",
    "Point",
    "Pose",
    "Rule",
    "SourceOptions",
    "TimeRange",
    "Zone",
    "frame_message",
]
