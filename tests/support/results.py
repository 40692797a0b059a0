"""Results in a real Redis."""

from irwatch.results.build import make_result
from irwatch.v1 import types_pb2 as types
from irwatch.v1.setup_pb2 import CameraSetup
from irwatch.v1.streams_pb2 import CameraSpec, FrameInFlight
from orchestrator.storage.result_stream import START, read_after
from workers.ledger.commit import Outcome


def commit(ledger, lease, *indices):
    camera_id = lease.spec.camera_id
    return publish(ledger, lease, [make_result(camera_id, n, 0, [], False) for n in indices])


def publish(ledger, lease, results):
    return ledger.commit(
        Outcome(
            lease,
            types.CAMERA_STATE_LIVE,
            "",
            FrameInFlight(info={"index": each.frame_index}, read_until=each.frame_index + 3),
            each,
        )
        for each in results
    )


def new_lease(ledger, camera_id="north", **spec):
    spec = {"source": "sim:0", "frame_rate": 25} | spec
    return ledger.fence(ledger.create(CameraSpec(camera_id=camera_id, **spec), CameraSetup()))


def is_result(entry):
    return isinstance(entry.message, types.FrameResult)


def published(ledger):
    return [
        entry.message.frame_index
        for entry in read_after(ledger.connection, START, False)
        if is_result(entry)
    ]
