"""Builds alerts' events."""

import hashlib

from irwatch.v1.alerts_pb2 import Alert, AlertEvent

RAISED, UPDATED, ENDED = "raised", "updated", "ended"
REVIEWED, ESCALATED = "reviewed", "escalated"
TARGET, UNIDENTIFIED = "target", "unidentified"
CAMERA_DOWN, CAMERA_BLIND, CAMERA_OVERLOADED = "camera_down", "camera_blind", "camera_overloaded"
OUTAGE, PROBLEM, DAMAGE = "outage", "problem", "damage"
# The kinds of alert that a track raises, and a camera.
TRACK_KINDS = (TARGET, UNIDENTIFIED)
CAMERA_KINDS = (CAMERA_DOWN, CAMERA_BLIND, CAMERA_OVERLOADED)
KINDS = (*TRACK_KINDS, *CAMERA_KINDS, OUTAGE, PROBLEM, DAMAGE)


def raised(alert: Alert, time_ns: int, *identity: object) -> AlertEvent:
    """The same `identity` gives the same ID, so a result that is read twice alerts once."""
    alert.alert_id = hashlib.sha256(repr(identity).encode()).hexdigest()[:20]
    alert.start_time.FromNanoseconds(time_ns)
    return _event(RAISED, alert)


def updated(alert: Alert) -> AlertEvent:
    alert.revision += 1
    return AlertEvent(
        event_id=f"{alert.alert_id}-{UPDATED}-{alert.revision}", event=UPDATED, alert=alert
    )


def ended(alert: Alert, time_ns: int) -> AlertEvent:
    event = _event(ENDED, alert)
    event.alert.end_time.FromNanoseconds(max(time_ns, alert.start_time.ToNanoseconds()))
    return event


def reviewed(alert: Alert, number: int) -> AlertEvent:
    return AlertEvent(event_id=f"{alert.alert_id}-{REVIEWED}-{number}", event=REVIEWED, alert=alert)


def escalated(alert: Alert, time_ns: int) -> AlertEvent:
    event = _event(ESCALATED, alert)
    event.alert.escalation_time.FromNanoseconds(time_ns)
    return event


def _event(name: str, alert: Alert) -> AlertEvent:
    return AlertEvent(event_id=f"{alert.alert_id}-{name}", event=name, alert=alert)
