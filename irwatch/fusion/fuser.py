"""Takes cameras' results, and gives fixes ten times a second."""

import math
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from irwatch.fusion.association import LEAVE_GATE, Association, Groups, WorldTrack
from irwatch.fusion.classes import combine
from irwatch.fusion.ground import Ground
from irwatch.fusion.rays import Key, RayBuffer, Rays, corrected_time
from irwatch.fusion.triangulation import Solution
from irwatch.geometry.earth import local_axes, places_at, points_at
from irwatch.types import SECOND
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import Fix, FusionState, Vector

STEP_NS = SECOND // 10
# A moment is fused once some camera is this far past it, so that the others' frames are in.
WAIT_NS = SECOND // 15
# Frames that lie further back than this show that the clock was set back.
SET_BACK_NS = 5 * SECOND
# The optics make a box this many pixels larger than its target. Under this, it gives no size.
BLUR_PIXELS, MIN_SIZE_PIXELS = 1.5, 5
# Speeds and sizes lie within this many standard deviations, and sizes within this factor too.
DOUBT, SIZE_FACTOR = 3, 1.5
# No number of cameras makes a fix better than their own places are known, in metres.
SURVEY_ERROR = 0.1


class Fuser:
    """From its `snapshot()`, a new one gives the same targets their IDs again."""

    def __init__(self, ground: Ground | None = None, snapshot: bytes = b"") -> None:
        self.ground = ground or Ground()
        stored = FusionState.FromString(snapshot).targets
        self.fixes = {each.target_id: each for each in stored}  # Each target's last.
        self.time_ns = 0  # The last moment that was fused.
        self._buffer, self._association = RayBuffer(), Association(map(_restored, stored))
        self._fused: set[Key] = set()

    def snapshot(self) -> bytes:
        state = FusionState()
        for track in self._association.tracks:
            if fix := self.fixes.get(track.target_id):
                state.targets.append(fix)
                del state.targets[-1].sources[:]
                for camera_id, track_id in track.members:
                    state.targets[-1].sources.add(camera_id=camera_id, track_id=track_id)
        return state.SerializeToString()

    def add(self, result: FrameResult, pose: Pose) -> None:
        """The pose gives the camera's place, its clock's offset, and the size of its pixels."""
        self._buffer.add(result, pose)

    def advance(self, newest_ns: int) -> list[Fix]:
        """Fuses what is due once there are frames of this time."""
        fixes: list[Fix] = []
        last_ns = newest_ns - WAIT_NS
        if last_ns < self.time_ns - SET_BACK_NS:
            self._buffer, self._association, self.time_ns = RayBuffer(), Association(), 0
        while self.time_ns + STEP_NS <= last_ns:
            idle_ns = int(min(self._buffer.idle_until(), last_ns))
            self.time_ns = max(self.time_ns, idle_ns - idle_ns % STEP_NS - STEP_NS)
            self.time_ns += STEP_NS
            rays = self._buffer.at(self.time_ns)
            self._fused = set(rays.keys)
            groups, solution = self._association.step(rays, self.time_ns / SECOND)
            fixes += self._fixes(rays, groups, solution) if solution else ()
            names = {track.target_id for track in self._association.tracks}
            self.fixes = {name: fix for name, fix in self.fixes.items() if name in names}
            self.fixes |= {each.target_id: each for each in fixes if each.target_id in names}
        return fixes

    def fix_of(self, key: Key) -> Fix | None:
        """The last one of the track's target."""
        track = self._association.owners.get(key)
        return self.fixes.get(track.target_id) if track else None

    def companions(self, key: Key) -> list[Key]:
        """The other cameras' tracks of its target."""
        track = self._association.owners.get(key)
        return [each for each in track.members if each != key] if track else []

    def sees(self, key: Key) -> bool:
        """Whether the track had a bearing at the last moment that was fused."""
        return key in self._fused

    def candidates(self, key: Key) -> list[Key] | None:
        """Those that may soon turn out to be. None until the track has been looked at."""
        if not self.sees(key):
            return None
        return self._association.pairs.partners(key) + self._association.joining(key)

    def _fixes(self, rays: Rays, groups: Groups, solution: Solution) -> Iterator[Fix]:
        places = places_at(solution.points)
        axes = local_axes(places[:, 0], places[:, 1])
        covariances, unsure = (
            axes @ each @ axes.transpose(0, 2, 1)
            for each in (solution.covariances, solution.velocity_covariances)
        )
        covariances += SURVEY_ERROR**2 * np.eye(3)
        velocities = np.einsum("gij,gj->gi", axes, solution.velocities)
        errors, speed_errors = (np.sqrt(each.diagonal(0, 1, 2)) for each in (covariances, unsure))
        vectors = np.stack([errors, velocities, speed_errors], 1).round(3).tolist()
        areas, ranges, misses = (
            self.ground.areas_under(solution.points),
            solution.ranges.tolist(),
            solution.misses.tolist(),
        )
        pixels, ages, end = rays.pixels.tolist(), rays.ages.tolist(), 0
        for number, (track, rows) in enumerate(groups):
            end += len(rows)
            own = zip(
                rows, ranges[end - len(rows) : end], misses[end - len(rows) : end], strict=True
            )
            agreeing = [(row, reach) for row, reach, miss in own if miss <= LEAVE_GATE]
            # Without a new bearing, it would only be a prediction.
            if (
                not solution.is_sound[number]
                or len(agreeing) < 2
                or min(ages[row] for row in rows) > 0.25
            ):
                continue
            latitude, longitude, altitude = places[number].tolist()
            error, velocity, speed_error = (
                Vector(east=e, north=n, up=u) for e, n, u in vectors[number]
            )
            fix = Fix(
                target_id=track.target_id,
                latitude=round(latitude, 8),
                longitude=round(longitude, 8),
                altitude=round(altitude, 3),
                height=round(altitude - self.ground.altitude, 3),
                error=error,
                covariance=covariances[number].ravel().round(6).tolist(),
                velocity=velocity,
                velocity_error=speed_error,
                areas=areas[number],
            )
            fix.time.seconds, fix.time.nanos = divmod(self.time_ns, SECOND)
            for row, _ in agreeing:
                fix.sources.add(camera_id=rays.keys[row][0], track_id=rays.detections[row].track_id)
            # The camera with the most pixels on a metre.
            best, reach = min(agreeing, key=lambda each: each[1] * pixels[each[0]])
            sizes = _measure(fix, rays, best, reach * pixels[best])
            speed, slack = math.hypot(*vectors[number][1]), DOUBT * math.hypot(*vectors[number][2])
            detections = [rays.detections[row] for row, _ in agreeing]
            fix.label, confidence = combine(detections, (speed - slack, speed + slack), sizes)
            fix.label_confidence = round(confidence, 3)
            yield fix


def _measure(fix: Fix, rays: Rays, row: int, metres_a_pixel: float) -> tuple[float, float]:
    """Gives the fix its size, if that is known. Returns the least and the most that it may be."""
    box = rays.detections[row].box
    if not (extent := max(box.width, box.height)) or math.isnan(metres_a_pixel):
        return 0, math.inf
    if extent >= MIN_SIZE_PIXELS:
        fix.size = round((extent - BLUR_PIXELS) * metres_a_pixel, 2)
    # Only a part of a large thing may be warm, so a box bounds its size less tightly from above.
    return fix.size / SIZE_FACTOR, extent * metres_a_pixel * 2 * SIZE_FACTOR


def _restored(fix: Fix) -> WorldTrack:
    axes, seconds = local_axes(fix.latitude, fix.longitude), fix.time.ToNanoseconds() / SECOND
    return WorldTrack(
        fix.target_id,
        points_at(fix.latitude, fix.longitude, fix.altitude),
        axes.T @ np.reshape(fix.covariance, (3, 3)) @ axes,
        np.array([fix.velocity.east, fix.velocity.north, fix.velocity.up]) @ axes,
        seconds,
        # A camera's track outlasts an outage of a minute, so the next steps will tell.
        {(each.camera_id, each.track_id): seconds + 60 for each in fix.sources},
    )


def locate(
    results: Iterable[FrameResult], poses: Mapping[str, Pose], ground: Ground
) -> Iterator[Fix]:
    """The fixes of results that come in the order of their true times."""
    fuser, time_ns = Fuser(ground), 0
    for result in results:
        pose = poses[result.camera_id]
        yield from fuser.advance(time_ns := corrected_time(result, pose))
        fuser.add(result, pose)
    yield from fuser.advance(time_ns + WAIT_NS)
