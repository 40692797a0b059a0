"""Results written as a letter for each frame."""

from irwatch.client import CameraSetup
from irwatch.results.build import make_result
from irwatch.site.alerts import TargetAlerts
from irwatch.site.rules import RuleChecker
from irwatch.types import SECOND
from irwatch.v1 import types_pb2 as types

# A frame is a letter: a drone outside the zone or in it, a doubtful one, an unknown thing,
# one that may be clutter, a bird, blind, or empty.
DETECTIONS = {
    "d": {"label": "drone", "label_confidence": 0.9},
    "z": {"label": "drone", "label_confidence": 0.9, "zones": ["runway"]},
    "?": {"label": "drone", "label_confidence": 0.5},
    "u": {"label": "unknown", "label_confidence": 0.4, "score": 1},
    "~": {"label": "unknown", "label_confidence": 0.4, "score": 0.9},
    "b": {"label": "bird", "label_confidence": 0.9},
}


def frames(story, camera="north"):
    for index, letter in enumerate(story):
        found = (
            [types.Detection(track_id=camera, **DETECTIONS[letter])] if letter in DETECTIONS else []
        )
        yield make_result(camera, index, index * SECOND // 10, found, blind=letter == "x")


def marked(story, setup=None, camera="north"):
    rules = RuleChecker(setup or CameraSetup())
    for result in frames(story, camera):
        rules.mark(result)
        yield result


def events_of(story, setup=None, camera="north"):
    alerts = TargetAlerts()
    return [event for each in marked(story, setup, camera) for event in alerts.update(each)]


GONE = "." * 40
