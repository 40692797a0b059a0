"""The Python client. It imports neither Ray nor PyTorch."""

from irwatch.client.client import Client
from irwatch.client.feeds import frame_message
from irwatch.v1.service_pb2 import Filter, TimeRange

__all__ = ["Client", "Filter", "TimeRange", "frame_message"]
