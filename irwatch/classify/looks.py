"""Stores the classifier's looks, so that a verdict on a track can be learnt from later."""

import copy

import numpy as np
import zstandard
from safetensors.numpy import load, save

from irwatch.models.layout import TrackInput
from irwatch.types import Grey
from irwatch.v1.looks_pb2 import Look


def pack_inputs(inputs: TrackInput) -> bytes:
    arrays = {name: np.ascontiguousarray(each) for name, each in inputs._asdict().items()}
    return zstandard.compress(save(arrays), 1)


def inputs_of(look: Look) -> TrackInput:
    return TrackInput(**load(zstandard.decompress(look.inputs)))


def newest_crop(look: Look) -> Grey:
    return inputs_of(look).tube[0]


def with_newest_crop_only(look: Look) -> Look:
    tube, views, measures = inputs_of(look)
    small = copy.copy(look)
    small.inputs = pack_inputs(TrackInput(tube[:1], views[:0], measures[:0]))
    return small
