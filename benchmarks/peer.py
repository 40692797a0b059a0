"""The peers. It runs in an environment of its own, and imports nothing of irwatch's.

peer.py export FOLDER            YOLO26n, untrained, for OpenVINO at 512x640
peer.py speed MODEL CLIP SECONDS Frames a second with ByteTrack, from a line on standard input
peer.py bytetrack                Tracks the JSON lists of frames on standard input
"""

import json
import os
import sys
import time

os.environ |= {
    "YOLO_OFFLINE": "true",
    "YOLO_AUTOINSTALL": "false",
    "YOLO_VERBOSE": "false",
    "OPENVINO_TELEMETRY_OPTOUT": "1",
    "NNCF_CI": "1",
    "OMP_NUM_THREADS": "1",
}
SIZE = (512, 640)


def export(folder: str) -> None:
    from ultralytics import YOLO

    os.chdir(folder)
    YOLO("yolo26n.yaml").export(format="openvino", imgsz=SIZE)


def speed(model: str, clip: str, seconds: str) -> None:
    import cv2
    from ultralytics import YOLO

    cv2.setNumThreads(1)
    yolo = YOLO(model, task="detect")

    def run(duration: float) -> float:
        start, count = 0.0, 0
        while True:
            for _ in yolo.track(clip, stream=True, imgsz=SIZE, tracker="bytetrack.yaml"):
                count, start = count + 1, start or time.monotonic()
                if time.monotonic() > start + duration:
                    return (count - 1) / (time.monotonic() - start)

    run(1)
    print("ready", flush=True)
    for _ in sys.stdin:
        print(run(float(seconds)), flush=True)


def bytetrack() -> None:
    """In: each frame's rows of x, y, width, height and score. Out: the same with an ID."""
    import numpy as np
    from supervision import Detections
    from trackers import ByteTrackTracker

    for line in sys.stdin:
        tracker, frames = ByteTrackTracker(), []
        for frame in json.loads(line):
            rows = np.reshape(frame, (-1, 5))
            corners = np.hstack([rows[:, :2], rows[:, :2] + rows[:, 2:4]])
            found = tracker.update(Detections(corners, confidence=rows[:, 4]))
            tracks = zip(found.xyxy.tolist(), found.tracker_id.tolist(), strict=True)
            frames.append([[x, y, r - x, b - y, n] for (x, y, r, b), n in tracks if n >= 0])
        print(json.dumps(frames))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
