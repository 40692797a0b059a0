"""What tests of the service wait for and compare."""

import functools

import numpy as np
import psutil

from irwatch.types import boxes_of, centres_of
from irwatch.v1.types_pb2 import CAMERA_STATE_FINISHED
from tests.support.tools import wait_for

SMALL = "width=160&height=128"


def essence(results, first_index=0):
    """What must be equal between runs: all but the clock's start and the random IDs."""
    numbers, frames, start = {}, [], None
    for result in results:
        if result.detections:
            time = result.capture_time.ToNanoseconds()
            start = start or time
            detections = [
                (
                    numbers.setdefault(d.track_id, len(numbers)),
                    d.label,
                    d.score,
                    d.box,
                    d.velocity,
                    d.coasting,
                    d.alert,
                )
                for d in result.detections
            ]
            frames.append((result.frame_index - first_index, time - start, detections))
    return frames


def assert_same_tracks(these, those):
    """Of two essences: the same frames, identities, labels and alerts, and nearly the same boxes.

    Without its background, the detector judges a target's size differently by up to 2.7 px.
    """
    assert [frame[:2] for frame in these] == [frame[:2] for frame in those]
    for (*_, ours), (*_, theirs) in zip(these, those, strict=True):
        assert [(d[:2], d[-1]) for d in ours] == [(d[:2], d[-1]) for d in theirs]
        for a, b in zip(ours, theirs, strict=True):
            boxes = boxes_of([(box.x, box.y, box.width, box.height) for box in (a[3], b[3])])
            assert np.ptp(centres_of(boxes), axis=0).max() < 1.5
            assert np.ptp(boxes[:, 2:], axis=0).max() < 3


def await_finished(service, camera_id):
    wait_for(lambda: service.camera(camera_id).state == CAMERA_STATE_FINISHED)
    return service.camera(camera_id)


def await_progress(service, *camera_ids, frames=5):
    for camera_id in camera_ids:
        goal = wait_for(functools.partial(service.camera, camera_id)).frames_done + frames
        wait_for(
            lambda camera_id=camera_id, goal=goal: service.camera(camera_id).frames_done >= goal
        )


def assert_counts_balance(service, recorder, camera_id):
    """Every result was published once and in order, and every other frame is accounted for."""
    camera = wait_for(lambda: service.camera(camera_id))
    wait_for(lambda: len(recorder.of(camera_id)) >= camera.frames_done)
    indices = [result.frame_index for result in recorder.of(camera_id)][: camera.frames_done]
    assert indices == sorted(set(indices))
    assert indices[-1] + 1 == camera.frames_done + camera.frames_dropped <= camera.frames_in
    assert recorder.gaps == 0


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
