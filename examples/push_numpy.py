"""Pushes frames from NumPy, and prints where to look.

python examples/push_numpy.py [HOST:PORT]
"""

import sys
from collections.abc import Iterator

import numpy as np

from irwatch.client import CameraSetup, Client, Pose
from irwatch.simulation.scene import Scene, SceneSettings


def frames() -> Iterator[np.ndarray]:
    """Yours would come from a camera's SDK: 2-D arrays of uint8 or uint16."""
    scene = Scene(SceneSettings(width=320, height=256, drones=1, deep=True))
    return (scene.render(number) for number in range(50))


setup = CameraSetup(pose=Pose(heading=90, tilt=10, horizontal_fov=24))
with Client(*sys.argv[1:2]) as client:
    for result in client.push_frames("lab", frames(), frame_rate=25, setup=setup):
        for each in result.detections:
            print(result.frame_index, each.label, each.bearing.azimuth, each.bearing.elevation)
