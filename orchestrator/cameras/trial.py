"""Takes one picture from a source, before a camera is given to it."""

import time

from irwatch.errors import BadInputError, UnavailableError
from irwatch.results.build import make_result
from irwatch.scene.health import FrameHealth
from irwatch.scene.pyramid import Pyramid
from irwatch.sources.source import open_source, profiled
from irwatch.v1.service_pb2 import TestCameraResponse
from irwatch.v1.streams_pb2 import CameraSpec
from irwatch.visual.previews import make_preview


def try_source(spec: CameraSpec) -> TestCameraResponse:
    try:
        with open_source(spec.source, spec.options) as source:
            pixels = next(profiled(source.pictures(), spec.options.profile)).pixels
    except UnavailableError as error:  # To a client, that would say that the service is.
        raise BadInputError(str(error)) from None
    result = make_result(spec.camera_id, 0, time.time_ns(), [], False, shape=pixels.shape)
    fault = FrameHealth().examine(pixels, Pyramid(pixels))
    return TestCameraResponse(picture=make_preview(result, pixels), kind=source.kind, fault=fault)
