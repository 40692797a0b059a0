"""The Python client. It imports neither Ray nor PyTorch."""

from irwatch.client.client import Client
from irwatch.client.feeds import frame_message
from irwatch.v1.service_pb2 import Filter, TimeRange
from irwatch.v1.types_pb2 import SourceOptions

__all__ = ["Client", "Filter", "SourceOptions", "TimeRange", "frame_message"]
