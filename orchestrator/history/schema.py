"""The history's tables, as the steps from an empty file. A released step never changes."""

from orchestrator.storage.database import Layout

FORMAT_1 = """
CREATE TABLE detections (
  id INTEGER PRIMARY KEY AUTOINCREMENT, stored_ms INTEGER NOT NULL,
  time_ns INTEGER NOT NULL, camera_id TEXT NOT NULL, frame_index INTEGER NOT NULL,
  blind INTEGER NOT NULL, track_id TEXT NOT NULL, label TEXT NOT NULL, score REAL NOT NULL,
  x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
  vx REAL NOT NULL, vy REAL NOT NULL, coasting INTEGER NOT NULL, label_confidence REAL NOT NULL
);
CREATE INDEX detections_by_time ON detections (time_ns, camera_id, frame_index);
CREATE INDEX detections_by_camera ON detections (camera_id, time_ns, frame_index);
CREATE UNIQUE INDEX detections_by_track ON detections (track_id, frame_index);

CREATE TABLE tracks (
  track_id TEXT PRIMARY KEY, camera_id TEXT NOT NULL, label TEXT NOT NULL, score REAL NOT NULL,
  first_ns INTEGER NOT NULL, last_ns INTEGER NOT NULL,
  first_index INTEGER NOT NULL, last_index INTEGER NOT NULL, detection_count INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tracks_by_time ON tracks (first_ns);
CREATE INDEX tracks_by_camera ON tracks (camera_id, first_ns);
CREATE TRIGGER extend_track AFTER INSERT ON detections BEGIN
  INSERT INTO tracks VALUES (
    new.track_id, new.camera_id, new.label, new.score,
    new.time_ns, new.time_ns, new.frame_index, new.frame_index, 1
  ) ON CONFLICT DO UPDATE SET
    label = new.label, score = max(score, new.score), last_ns = new.time_ns,
    last_index = new.frame_index, detection_count = detection_count + 1;
END;
CREATE TRIGGER drop_track AFTER DELETE ON detections BEGIN
  DELETE FROM tracks WHERE track_id = old.track_id AND last_index = old.frame_index;
END;

-- Where a camera that is added again goes on, so that (camera_id, frame_index) stays one frame.
CREATE TABLE removed_cameras (
  camera_id TEXT PRIMARY KEY, next_index INTEGER NOT NULL, time_ns INTEGER NOT NULL,
  stored_ms INTEGER NOT NULL
);
CREATE TABLE progress (cursor TEXT NOT NULL);
INSERT INTO progress VALUES ('0-0');
"""


def band_of(score: str) -> str:
    """SQL for a score's band: its least score, in thousandths. Bands narrow as scores crowd."""
    return (
        f"CASE WHEN {score} < 0.9 THEN CAST({score} * 20 AS INTEGER) * 50"
        f" WHEN {score} < 0.99 THEN CAST({score} * 100 AS INTEGER) * 10"
        f" ELSE CAST({score} * 1000 AS INTEGER) END"
    )


# A kind is a camera, a label and a band. Any filter is a set of kinds, each of which an index
# gives in the order of time, so a page costs the same however rare its matches are.
FORMAT_2 = f"""
ALTER TABLE detections ADD frame_width INTEGER NOT NULL DEFAULT 0;
ALTER TABLE detections ADD frame_height INTEGER NOT NULL DEFAULT 0;
ALTER TABLE detections ADD zones TEXT; -- One a line.
ALTER TABLE detections ADD azimuth REAL;
ALTER TABLE detections ADD elevation REAL;
ALTER TABLE detections ADD azimuth_error REAL;
ALTER TABLE detections ADD elevation_error REAL;
ALTER TABLE detections ADD azimuth_rate REAL;
ALTER TABLE detections ADD elevation_rate REAL;
ALTER TABLE detections ADD band INTEGER AS ({band_of("score")});
ALTER TABLE tracks ADD band INTEGER AS ({band_of("score")});
DROP INDEX detections_by_camera;
DROP INDEX tracks_by_camera;
DROP INDEX tracks_by_time;
CREATE INDEX tracks_by_time ON tracks (first_ns, camera_id, label, last_ns, score);
CREATE INDEX detections_by_kind ON detections (camera_id, label, band, time_ns, score);
CREATE INDEX tracks_by_kind ON tracks (camera_id, label, band, first_ns, last_ns, score);

CREATE TABLE kinds (
  camera_id TEXT NOT NULL, label TEXT NOT NULL, band INTEGER NOT NULL,
  longest_ns INTEGER NOT NULL, -- Of its tracks: how early one can start and still reach a time.
  PRIMARY KEY (camera_id, label, band)
) WITHOUT ROWID;
INSERT INTO kinds SELECT camera_id, label, band, max(last_ns - first_ns)
  FROM tracks GROUP BY 1, 2, 3;
INSERT OR IGNORE INTO kinds SELECT camera_id, label, band, 0 FROM detections GROUP BY 1, 2, 3;
CREATE TRIGGER new_kind AFTER INSERT ON detections BEGIN
  INSERT INTO kinds VALUES (new.camera_id, new.label, new.band, 0) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER longer_track AFTER UPDATE ON tracks BEGIN
  INSERT INTO kinds VALUES (new.camera_id, new.label, new.band, new.last_ns - new.first_ns)
  ON CONFLICT DO UPDATE SET longest_ns = excluded.longest_ns WHERE excluded.longest_ns > longest_ns;
END;

CREATE TABLE thumbnails (track_id TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
CREATE TRIGGER drop_thumbnail AFTER DELETE ON tracks BEGIN
  DELETE FROM thumbnails WHERE track_id = old.track_id;
END;
"""

FORMAT_3 = """
ALTER TABLE detections ADD alert TEXT;
ALTER TABLE detections ADD rule TEXT;
ALTER TABLE detections ADD model TEXT;
-- The cameras whose rows, up to an ID, have yet to get their new names.
CREATE TABLE renames (old TEXT NOT NULL, new TEXT NOT NULL, last_id INTEGER NOT NULL);
-- A track that has alerted as a drone is filed as one, in `label`, whatever it is called later.
ALTER TABLE tracks ADD alerted_as_drone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tracks ADD last_label TEXT;
ALTER TABLE tracks ADD label_confidence REAL;
UPDATE tracks SET last_label = label, label_confidence = (
  SELECT label_confidence FROM detections
  WHERE track_id = tracks.track_id AND frame_index = tracks.last_index
);
-- In any order, for the rows that are saved from a damaged file come after newer ones.
DROP TRIGGER extend_track;
CREATE TRIGGER extend_track AFTER INSERT ON detections BEGIN
  INSERT INTO tracks VALUES (
    new.track_id, new.camera_id, new.label, new.score,
    new.time_ns, new.time_ns, new.frame_index, new.frame_index, 1,
    new.alert IS 'target' AND new.label = 'drone', new.label, new.label_confidence
  ) ON CONFLICT DO UPDATE SET
    alerted_as_drone = alerted_as_drone OR excluded.alerted_as_drone,
    label = CASE WHEN alerted_as_drone OR excluded.alerted_as_drone THEN 'drone'
      WHEN new.frame_index > last_index THEN new.label ELSE label END,
    last_label = iif(new.frame_index > last_index, new.label, last_label),
    label_confidence = iif(new.frame_index > last_index, new.label_confidence, label_confidence),
    score = max(score, new.score),
    first_ns = min(first_ns, new.time_ns), last_ns = max(last_ns, new.time_ns),
    first_index = min(first_index, new.frame_index), last_index = max(last_index, new.frame_index),
    detection_count = detection_count + 1;
END;

CREATE TABLE looks (track_id TEXT NOT NULL, time_ns INTEGER NOT NULL, message BLOB NOT NULL);
CREATE UNIQUE INDEX looks_by_track ON looks (track_id, time_ns);
CREATE TRIGGER drop_looks AFTER DELETE ON tracks BEGIN
  DELETE FROM looks WHERE track_id = old.track_id;
END;
-- Each holds for the tracks and the alerts that begin from its frame on.
CREATE TABLE setups (
  camera_id TEXT NOT NULL, frame_index INTEGER NOT NULL, stored_ms INTEGER NOT NULL,
  message BLOB NOT NULL
);
CREATE UNIQUE INDEX setups_by_frame ON setups (camera_id, frame_index);
CREATE INDEX setups_by_age ON setups (stored_ms);
CREATE TABLE snapshots (
  camera_id TEXT NOT NULL, time_ns INTEGER NOT NULL, stored_ms INTEGER NOT NULL,
  message BLOB NOT NULL
);
CREATE INDEX snapshots_by_time ON snapshots (camera_id, time_ns);
CREATE INDEX snapshots_by_age ON snapshots (stored_ms);
"""

MIGRATIONS = (FORMAT_1, FORMAT_2, FORMAT_3)
LAYOUT = Layout(
    MIGRATIONS,
    ["progress", "removed_cameras", "renames", "setups"],
    bulk=["detections", "thumbnails", "looks", "snapshots"],
)
