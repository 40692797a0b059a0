"""Measures how a track flies. Most are logarithms, and none depends on left and right."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from irwatch.track.track import Track

Times = NDArray[np.float64]
Places = NDArray[np.complex128]  # A column on the sensor, and one in the scene.

SENSOR, SCENE = range(2)
RECENT_SECONDS = 0.6
# The errors in the camera's motion add up with time, and must not pass for a slow flight. So the
# distance from the start counts as what it would be at this age.
TRAVEL_SECONDS = 4


class Fit(NamedTuple):
    """A parabola through each column of places."""

    velocities: Places
    accelerations: Places
    jitters: Times


def path_measures(track: Track, times: Times, places: Places) -> list[float]:
    """`times` are in seconds since the track began, and the last is now."""
    is_recent = times >= min(times[-1] - RECENT_SECONDS, times[max(0, len(times) - 4)])
    now, whole = _fit(times[is_recent], places[is_recent]), _fit(times, places)
    age = max(times[-1], 0.1)
    starts = np.array([complex(track.first_x, track.first_y), 0])
    means = (places[-1] - starts) / age
    # A camera's jerk shows in one of the two, and a manoeuvre in both.
    calm = int(np.abs(whole.accelerations).argmin())
    velocity, acceleration = whole.velocities[calm], whole.accelerations[calm]
    speed, speeds = abs(velocity), np.abs(now.velocities)
    turning = acceleration * velocity.conjugate() / (speed**2 + 1)
    change = np.abs(now.velocities - means).min()
    return [
        math.log(track.extent / 8),
        math.log(max(track.width, 1) / max(track.height, 1)),
        *np.log(speeds + 0.3) / 2,
        *np.log(np.abs(whole.velocities) + 0.1) / 2,
        *np.log(np.abs(means) * min(age, TRAVEL_SECONDS) + 0.2) / 2,
        math.log1p(abs(now.velocities[SENSOR] - now.velocities[SCENE])) / 2,
        math.log(speeds[SCENE] / track.extent + 0.05) / 2,
        abs(now.velocities[SCENE].imag) / (speeds[SCENE] + 0.5),
        abs(means[SCENE].imag) / (abs(means[SCENE]) + 0.5),
        math.log(abs(acceleration) + 0.2) / 2,
        math.log(np.abs(now.accelerations).min() + 1) / 2,
        math.asinh(3 * turning.real),
        math.asinh(3 * abs(turning.imag)),
        math.log(change + 0.2) / 2,
        change / (speeds[SCENE] + abs(means[SCENE]) + 1) * 3,
        *np.log(now.jitters + 0.02) / 2,
        *np.log(whole.jitters + 0.02) / 2,
    ]


def _fit(times: Times, places: Places) -> Fit:
    times, rest = times - times.mean(), places - places.mean(axis=0)
    velocities = times @ rest / (times @ times + 1e-9)
    rest = rest - times[:, None] * velocities
    bend = (times**2 - np.mean(times**2)) * (len(times) > 5)
    halves = bend @ rest / (bend @ bend + 1e-9)
    return Fit(velocities, 2 * halves, np.abs(rest - bend[:, None] * halves).mean(axis=0))
