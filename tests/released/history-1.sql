-- A history of format 1, as its release wrote it.
BEGIN TRANSACTION;
CREATE TABLE detections (
  id INTEGER PRIMARY KEY AUTOINCREMENT, stored_ms INTEGER NOT NULL,
  time_ns INTEGER NOT NULL, camera_id TEXT NOT NULL, frame_index INTEGER NOT NULL,
  blind INTEGER NOT NULL, track_id TEXT NOT NULL, label TEXT NOT NULL, score REAL NOT NULL,
  x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
  vx REAL NOT NULL, vy REAL NOT NULL, coasting INTEGER NOT NULL, label_confidence REAL NOT NULL
);
INSERT INTO "detections" VALUES(1,1798886144713,0,'a',0,0,'a0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(2,1798886144713,0,'a',0,0,'a1','drone',0.0,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(3,1798886144713,0,'b''; DROP TABLE tracks; --',0,0,'b''; DROP TABLE tracks; --0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(4,1798886144713,0,'b''; DROP TABLE tracks; --',0,0,'b''; DROP TABLE tracks; --1','drone',0.0,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(5,1798886144713,0,'c',0,0,'c0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(6,1798886144713,0,'c',0,0,'c1','drone',0.0,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(7,1798886144713,1000,'a',1,0,'a0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(8,1798886144713,1000,'a',1,0,'a1','drone',0.05,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(9,1798886144713,1000,'b''; DROP TABLE tracks; --',1,0,'b''; DROP TABLE tracks; --0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(10,1798886144713,1000,'b''; DROP TABLE tracks; --',1,0,'b''; DROP TABLE tracks; --1','drone',0.05,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(11,1798886144713,1000,'c',1,0,'c0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(12,1798886144713,1000,'c',1,0,'c1','drone',0.05,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(13,1798886144713,2000,'a',2,0,'a0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(14,1798886144713,2000,'a',2,0,'a1','drone',0.1,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(15,1798886144713,2000,'b''; DROP TABLE tracks; --',2,0,'b''; DROP TABLE tracks; --0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(16,1798886144713,2000,'b''; DROP TABLE tracks; --',2,0,'b''; DROP TABLE tracks; --1','drone',0.1,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(17,1798886144713,2000,'c',2,0,'c0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(18,1798886144713,2000,'c',2,0,'c1','drone',0.1,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(19,1798886144713,3000,'a',3,0,'a0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(20,1798886144713,3000,'a',3,0,'a1','drone',0.15,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(21,1798886144713,3000,'b''; DROP TABLE tracks; --',3,0,'b''; DROP TABLE tracks; --0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(22,1798886144713,3000,'b''; DROP TABLE tracks; --',3,0,'b''; DROP TABLE tracks; --1','drone',0.15,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(23,1798886144713,3000,'c',3,0,'c0','drone',0.9,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
INSERT INTO "detections" VALUES(24,1798886144713,3000,'c',3,0,'c1','drone',0.15,1.0,2.0,3.0,4.0,5.0,0.0,0,1.0);
CREATE TABLE progress (cursor TEXT NOT NULL);
INSERT INTO "progress" VALUES('1798886144713-11');
CREATE TABLE removed_cameras (
  camera_id TEXT PRIMARY KEY, next_index INTEGER NOT NULL, time_ns INTEGER NOT NULL,
  stored_ms INTEGER NOT NULL
);
INSERT INTO "removed_cameras" VALUES('gone',7,9,1798886144714);
CREATE TABLE tracks (
  track_id TEXT PRIMARY KEY, camera_id TEXT NOT NULL, label TEXT NOT NULL, score REAL NOT NULL,
  first_ns INTEGER NOT NULL, last_ns INTEGER NOT NULL,
  first_index INTEGER NOT NULL, last_index INTEGER NOT NULL, detection_count INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "tracks" VALUES('a0','a','drone',0.9,0,3000,0,3,4);
INSERT INTO "tracks" VALUES('a1','a','drone',0.15,0,3000,0,3,4);
INSERT INTO "tracks" VALUES('b''; DROP TABLE tracks; --0','b''; DROP TABLE tracks; --','drone',0.9,0,3000,0,3,4);
INSERT INTO "tracks" VALUES('b''; DROP TABLE tracks; --1','b''; DROP TABLE tracks; --','drone',0.15,0,3000,0,3,4);
INSERT INTO "tracks" VALUES('c0','c','drone',0.9,0,3000,0,3,4);
INSERT INTO "tracks" VALUES('c1','c','drone',0.15,0,3000,0,3,4);
CREATE INDEX detections_by_time ON detections (time_ns, camera_id, frame_index);
CREATE INDEX detections_by_camera ON detections (camera_id, time_ns, frame_index);
CREATE UNIQUE INDEX detections_by_track ON detections (track_id, frame_index);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('detections',24);
COMMIT;
PRAGMA user_version = 1;
