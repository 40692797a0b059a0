"""Checks a client's filter."""

from irwatch.errors import BadInputError, LimitError
from irwatch.limits import MAX_FILTER_TERMS
from irwatch.v1.service_pb2 import Filter


def check_filter(where: Filter) -> None:
    if max(len(where.camera_ids), len(where.labels)) > MAX_FILTER_TERMS:
        raise LimitError(f"a filter names at most {MAX_FILTER_TERMS} cameras or labels")
    if not 0 <= where.min_score <= 1:
        raise BadInputError(f"the least score lies between 0 and 1, not at {where.min_score}")
