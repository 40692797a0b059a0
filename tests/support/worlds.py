"""Simulated bearings of a simulated world, and how well fusion does on them."""

import heapq
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlencode

import numpy as np

from irwatch.geometry import earth
from irwatch.geometry.camera import CameraModel
from irwatch.results.json_form import as_json
from irwatch.simulation.scene import SceneSettings, pose_of
from irwatch.simulation.world import ORIGIN, World, pose_at
from irwatch.types import SECOND
from irwatch.v1.types_pb2 import FrameResult

START, WIDTH, HEIGHT = 1_800_000_000 * SECOND, 640, 512


def ring(count, radius, fov=60):
    turns = 2 * np.pi * (np.arange(count) + 0.3) / count
    return {
        f"c{n}": pose_at(radius * np.sin(a), radius * np.cos(a), fov, 15)
        for n, a in enumerate(turns)
    }


def world_cameras():
    """Three that see one drone, as a site file gives them."""
    cameras = []
    for number, (east, north) in enumerate([(-30, -75), (80, 10), (-45, 65)]):
        view = {"world": 1, "drones": 1, "east": east, "north": north, "fov": 60}
        view |= {"width": 320, "height": 256, "fps": 10}
        pose = as_json(pose_of(SceneSettings(**view)))
        source = f"sim:{number}?{urlencode(view)}"
        cameras.append({"id": f"c{number}", "source": source, "realtime": True, "pose": pose})
    return cameras


@dataclass
class Watched:
    """Each mount is off by a fixed angle, and each bearing by noise. Both are as stated."""

    world: World
    poses: dict
    drones: int
    seconds: float = 30
    bias: float = 0.1
    noise: float = 0.03
    reach: float = 1200
    seed: int = 0
    is_off: object = lambda *_: False  # Of a camera's ID and the second.
    seen: dict = field(default_factory=dict)  # By the tenth of a second: each target's cameras.

    def results(self):
        cameras = [self._camera(number, *each) for number, each in enumerate(self.poses.items())]
        return heapq.merge(*cameras, key=lambda each: each.capture_time.ToNanoseconds())

    def _camera(self, number, name, pose):
        rng, model = np.random.default_rng([self.seed, number]), CameraModel(pose, WIDTH, HEIGHT)
        bias, error, rate = (
            rng.normal(0, self.bias, 2),
            np.hypot(self.bias, self.noise),
            (25, 30, 9)[number % 3],
        )
        origin, axes = earth.point_of(ORIGIN), earth.local_axes(ORIGIN.latitude, ORIGIN.longitude)
        shift, turn = (
            origin - earth.point_of(pose),
            earth.local_axes(pose.latitude, pose.longitude).T,
        )
        visits, was_seen = Counter(), set()
        for now in np.arange(rng.uniform(0, 1 / rate), self.seconds, 1 / rate).tolist():
            offsets = (shift + self.world.at(now) @ axes) @ turn
            x, y = model.places(offsets).T
            is_near = np.linalg.norm(offsets, axis=1) < self.reach
            rows = np.flatnonzero(is_near & (x > 0) & (x < WIDTH) & (y > 0) & (y < HEIGHT))
            rows = rows[:0] if self.is_off(name, now) else rows
            angles = np.transpose(earth.angles_of(offsets[rows])) + bias
            angles += rng.normal(0, self.noise, angles.shape)
            visits.update(set(rows.tolist()) - was_seen)
            result, was_seen = (
                FrameResult(camera_id=name, width=WIDTH, height=HEIGHT),
                set(rows.tolist()),
            )
            result.capture_time.FromNanoseconds(START + round(now * SECOND))
            for row, (azimuth, elevation) in zip(rows.tolist(), angles.tolist(), strict=True):
                self.seen.setdefault(round(now * 10), {}).setdefault(row, set()).add(name)
                each = result.detections.add(
                    track_id=f"{row}-{name}-{visits[row]}", label="unknown"
                )
                b = each.bearing
                b.azimuth, b.elevation, b.azimuth_error, b.elevation_error = (
                    azimuth,
                    elevation,
                    error,
                    error,
                )
            if result.detections:
                yield result

    def score(self, fixes):
        """A ghost rests on no target's tracks from two cameras, or is a second fix of a target."""
        counts, fixed, names, errors = Counter(), set(), set(), []
        for fix in fixes:
            now = (fix.time.ToNanoseconds() - START) / SECOND
            [(row, cameras)] = Counter(
                int(s.track_id.split("-")[0]) for s in fix.sources
            ).most_common(1)
            if cameras < 2 or (round(now * 10), row) in fixed:
                counts["ghosts"] += 1
                continue
            fixed.add((round(now * 10), row))
            names.add((row, fix.target_id))
            miss = earth.local_points(ORIGIN, earth.point_of(fix)) - self.world.at(now)[row]
            counts["inside"] += (
                miss @ np.linalg.solve(np.reshape(fix.covariance, (3, 3)), miss) < 7.81
            )
            errors.append(np.linalg.norm(miss))
        wanted = {
            (t, row) for t, rows in self.seen.items() for row, by in rows.items() if len(by) > 1
        }
        return {
            "fixed": len(wanted & fixed) / len(wanted),
            "ghosts": counts["ghosts"] / len(fixes),
            "inside": float(counts["inside"] / len(errors)),
            "median_metres": float(np.median(errors)),
            "ids_a_target": len(names) / len({row for row, _ in names}),
        }
