"""The cameras as users see them: the ledger's counts, with what the supervisor has measured."""

from irwatch.v1 import types_pb2 as types
from irwatch.v1.service_pb2 import GetStatusResponse
from workers.ledger.keys import STATUS
from workers.ledger.ledger import WATCHING, Ledger


def list_cameras(
    ledger: Ledger, unsupervised: types.CameraState.ValueType = types.CAMERA_STATE_DOWN
) -> list[types.Camera]:
    """Without a supervisor nobody keeps the states true, so none is called live or blind."""
    cameras, published = [each.as_camera() for each in ledger.cameras()], ledger.redis.get(STATUS)
    rates = {
        each.camera_id: each for each in GetStatusResponse.FromString(published or b"").cameras
    }
    for camera in cameras:
        if camera.state in WATCHING and published is None:
            camera.state, camera.reason = unsupervised, "the service is not ready"
        elif camera.state in WATCHING and camera.camera_id in rates:
            camera.MergeFrom(rates[camera.camera_id])
    return cameras
