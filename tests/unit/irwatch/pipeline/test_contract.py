"""What every step promises."""

from collections import defaultdict

import numpy as np
import pytest

from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved
from irwatch.simulation.faults import Faults, FaultyCamera
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.v1.frame_pb2 import FrameInfo
from tests.support.checks import assert_same_tracks, essence
from tests.support.footage import MS


def footage(seed):
    """A turning camera with a bias field, stripes and a dead pixel, which repeats some frames."""
    scene = Scene(SceneSettings(seed=seed, width=320, height=256, pan=60, bias=0))
    camera = FaultyCamera(Faults(bias=0.1, stripes=0.02), seed)
    for number in range(70):
        pixels = camera(scene.render(number - (number % 10 == 9)))
        pixels[9, 9] = 0
        yield Frame(FrameInfo(index=number, number=number, time_ns=(1 + number) * 40 * MS), pixels)


def run(chain, frames, restart_at=(), keep_memories=True):
    states, memories = chain.restore(CameraSettings()), defaultdict(list)
    for frame in frames:
        if frame.info.number in restart_at:
            saved = {
                name: Saved(
                    chain.snapshots(states).get(name, b""),
                    memories[name][-step.memories :] if keep_memories else (),
                )
                for name, step in chain.steps.items()
            }
            states = chain.restore(CameraSettings(), saved)
        chain.process([(states, frame)])
        for name, memory in chain.memories(states, frame).items():
            memories[name].append(memory)
        yield frame


def results_of(frames):
    return essence(each.info.result for each in frames)


@pytest.fixture(scope="module")
def steady(pipeline):
    frames = list(run(pipeline.chain, footage(1)))
    assert [each.alert for each in frames[-1].info.result.detections] == ["target"] * 2
    return frames


def test_steps_restored_before_every_frame_go_on_exactly(pipeline, steady):
    restored = list(run(pipeline.chain, footage(1), restart_at=range(70)))
    assert results_of(restored) == results_of(steady)
    for ours, theirs in zip(restored, steady, strict=True):
        assert np.array_equal(ours.corrected, theirs.corrected)
        assert ours.offset == theirs.offset


def test_lost_memories_move_boxes_a_little_and_change_no_track(pipeline, steady):
    ours, theirs = results_of(run(pipeline.chain, footage(1), [30], False)), results_of(steady)
    assert ours != theirs
    assert_same_tracks(ours, theirs)


def test_cameras_in_one_batch_give_what_they_give_alone(pipeline, steady):
    chain, batches = pipeline.chain, list(zip(footage(2), footage(1), strict=True))
    states = [chain.restore(CameraSettings()) for _ in range(2)]
    for frames in batches:
        chain.process(list(zip(states, frames, strict=True)))
    assert results_of(frames[1] for frames in batches) == results_of(steady)
