"""The alerts' tables, as the steps from an empty file. A released step never changes."""

from irwatch.site.events import ENDED
from irwatch.v1.alerts_pb2 import Alert, AlertEvent
from orchestrator.storage.database import Layout

FORMAT_1 = """
CREATE TABLE events (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT, event_id TEXT NOT NULL UNIQUE,
  camera_id TEXT NOT NULL, message BLOB NOT NULL
);
CREATE TABLE alerts (
  sequence INTEGER PRIMARY KEY, -- Of its start.
  alert_id TEXT NOT NULL UNIQUE, camera_id TEXT NOT NULL,
  start_ns INTEGER NOT NULL, end_ns INTEGER, stored_end REAL, message BLOB NOT NULL
);
CREATE INDEX alerts_by_end ON alerts (stored_end);
CREATE TABLE receivers (name TEXT PRIMARY KEY, sequence INTEGER NOT NULL);
-- The place in the stream of results, and the targets as they were there.
CREATE TABLE progress (id INTEGER PRIMARY KEY, cursor TEXT NOT NULL, targets TEXT NOT NULL);
"""
# The store fills in the kinds and the tracks of older rows, from their messages.
FORMAT_2 = """
ALTER TABLE alerts ADD kind TEXT;
ALTER TABLE alerts ADD track_id TEXT;
ALTER TABLE alerts ADD verdict TEXT; -- NULL until it is acknowledged.
ALTER TABLE alerts ADD is_locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE alerts ADD is_waiting INTEGER NOT NULL DEFAULT 0;
ALTER TABLE alerts ADD escalates_from REAL; -- When it was stored, while it may be escalated.
ALTER TABLE alerts ADD incident_id TEXT;
CREATE INDEX alerts_by_incident ON alerts (incident_id) WHERE incident_id IS NOT NULL;
CREATE INDEX alerts_by_track ON alerts (track_id);
CREATE INDEX alerts_waiting ON alerts (sequence) WHERE is_waiting;
CREATE INDEX alerts_locked ON alerts (sequence) WHERE is_locked;
CREATE INDEX alerts_escalating ON alerts (escalates_from) WHERE escalates_from IS NOT NULL;
"""
LAYOUT = Layout(
    [FORMAT_1, FORMAT_2],
    ["events", "alerts", "receivers", "progress"],
    {"events": {"message": AlertEvent}, "alerts": {"message": Alert}},
)

END_OF_ALERT = f"event_id = alert_id || '-{ENDED}'"
ALERT_OF_END = f"alert_id = substr(event_id, 1, length(event_id) - {len(ENDED) + 1})"


def of_alert(alert_id: str) -> str:
    """An event's ID is its alert's, a hyphen and more. As a range, it uses the index."""
    return f"event_id BETWEEN {alert_id} || '-' AND {alert_id} || '.'"
