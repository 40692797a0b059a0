"""A real drone in six cameras, as the files that `irwatch locate` and `irwatch align` take."""

import csv
import json
import math
from datetime import datetime

import numpy as np

from irwatch.geometry import earth
from irwatch.geometry.camera import CameraModel
from irwatch.results.json_form import as_json
from irwatch.simulation.world import ORIGIN
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import FrameResult
from tests.support.commands import json_lines
from tests.support.worlds import START

# The poses and clocks were fitted to the path before this second.
SPLIT = 297


class Flight:
    def __init__(self, source, folder):
        self.cameras = {c["id"]: c for c in json.loads((source / "cameras.json").read_text())}
        self.poses = {name: _pose(each) for name, each in self.cameras.items()}
        with (source / "sightings.csv").open() as file:
            self.sightings = list(csv.DictReader(file))
        self.truth = np.loadtxt(source / "truth.csv", delimiter=",", skiprows=1)
        self.results, self.site = folder / "results.jsonl", folder / "site.yaml"
        self.log = folder / "flight.csv"

    def write(self, poses, delays, start=0, end=math.inf):
        """What cameras would report that are believed to have these poses, with late clocks."""
        cameras = [{"id": name, "source": "sim:1", "pose": as_json(p)} for name, p in poses.items()]
        self.site.write_text(json.dumps({"cameras": cameras}))
        lines = []
        for name, camera in self.cameras.items():
            size = {"width": camera["width"], "height": camera["height"]}
            own = [each for each in self.sightings if each["camera"] == name]
            rows = np.array([[float(each[key]) for key in ("seconds", "x", "y")] for each in own])
            rows = rows[(rows[:, 0] >= start) & (rows[:, 0] < end)]
            model, still = CameraModel(poses[name], **size), np.zeros((len(rows), 2))
            bearings = model.bearings(rows[:, 1:], np.full(len(rows), 2), still)
            for (seconds, x, y), bearing in zip(rows.tolist(), bearings, strict=True):
                result = FrameResult(camera_id=name, **size)
                seconds += delays.get(name, 0)
                result.capture_time.FromNanoseconds(START + round(seconds * SECOND))
                result.detections.add(track_id=name, bearing=bearing, box={"x": x, "y": y})
                lines.append(json.dumps(as_json(result)))
        self.results.write_text("\n".join(lines))

    def aligned(self):
        """The poses that `irwatch align` finds from the log's first part."""
        early = self.truth[self.truth[:, 0] < SPLIT]
        rows = np.column_stack(
            [early[:, 0] + START / SECOND, earth.places_around(ORIGIN, early[:, 1:])]
        )
        np.savetxt(self.log, rows, "%.9f", ",", header="time,lat,lon,alt", comments="")
        fits = json_lines("align", self.log, "--results", self.results, "--config", self.site)
        return {each["camera_id"]: Pose(**each["pose"]) for each in fits}

    def score(self):
        fixes = json_lines("locate", self.results, "--config", self.site)
        times = np.array([datetime.fromisoformat(each["time"]).timestamp() for each in fixes])
        columns = ([each[key] for each in fixes] for key in ("latitude", "longitude", "altitude"))
        true = [np.interp(times - START / SECOND, self.truth[:, 0], v) for v in self.truth.T[1:]]
        misses = earth.local_points(ORIGIN, earth.points_at(*columns)) - np.transpose(true)
        is_logged = times - START / SECOND <= self.truth[-1, 0]
        errors = np.linalg.norm(misses, axis=1)[is_logged]
        weights = np.linalg.inv(np.reshape([each["covariance"] for each in fixes], (-1, 3, 3)))
        distances = np.einsum("ni,nij,nj->n", misses, weights, misses)[is_logged]
        return {
            "fixes": len(errors),
            "targets": len({each["target_id"] for each in fixes}),
            "median_metres": float(np.median(errors)),
            "p95_metres": float(np.percentile(errors, 95)),
            "inside": float(np.mean(distances < 7.81)),
        }

    def as_surveyed(self):
        self.write(self.poses, {}, SPLIT)
        return self.score()

    def after_alignment(self):
        """From poses that are 2° wrong in heading and in tilt, and clocks 0.3 s apart."""
        wrong, delays = {}, {}
        for number, (name, pose) in enumerate(self.poses.items()):
            wrong[name], delays[name] = (
                Pose.FromString(pose.SerializeToString()),
                0.3 * (number % 2),
            )
            wrong[name].heading += 2 * (-1) ** number
            wrong[name].tilt += 2 * (-1) ** (number // 2)
        self.write(wrong, delays, end=SPLIT)
        self.write(self.aligned(), delays, SPLIT)
        return self.score()


def _pose(camera):
    ((across, _, x), (_, down, y), _), width, height = (
        camera[k] for k in ("matrix", "width", "height")
    )
    place = earth.places_around(ORIGIN, np.array(camera["east_north_up"])).tolist()
    lens = dict(zip(("k1", "k2", "p1", "p2", "k3"), camera["distortion"], strict=False))
    return Pose(
        **dict(zip(("latitude", "longitude", "altitude"), place, strict=True)),
        **{key: camera[key] for key in ("heading", "tilt", "roll")},
        horizontal_fov=2 * math.degrees(math.atan(width / 2 / across)),
        vertical_fov=2 * math.degrees(math.atan(height / 2 / down)),
        lens=lens | {"centre_x": x / width, "centre_y": y / height},
        pointing_error=0.1,
    )
