"""The one atomic step that checks a lease, publishes a result and saves its camera's state."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from irwatch.v1 import types_pb2 as types
from irwatch.v1.streams_pb2 import Attachments, FrameInFlight, Lease
from workers.ledger.keys import LAST_RESULT, RESULTS, camera_hash
from workers.ledger.record import Field
from workers.transport.connection import Command

# The scripts' keys are the camera, RESULTS and LAST_RESULT. Their arguments begin with the
# caller's epoch, the camera's new state, its reason, the event that announces them, and the
# revision of the setup that the caller used, if any.
# Each entry names the one before it, which is how a reader knows that it has missed none.
_PRELUDE = f"""#!lua
local epoch, source_epoch, revision, state, reason, expected, read = unpack(redis.call(
  'HMGET', KEYS[1], '{Field.EPOCH}', '{Field.SOURCE_EPOCH}', '{Field.REVISION}', '{Field.STATE}',
  '{Field.REASON}', '{Field.NEXT}', '{Field.READ}'))
if epoch ~= ARGV[1] then return 0 end
if ARGV[5] ~= '' and ARGV[5] ~= revision then return 2 end
local function publish(...)
  local previous = redis.call('GET', KEYS[3]) or '0-0'
  local id = redis.call('XADD', KEYS[2], '*', 'previous', previous, 'epoch', source_epoch, ...)
  redis.call('SET', KEYS[3], id)
end
local function set_state()
  if state == ARGV[2] and reason == ARGV[3] then return end
  redis.call('HSET', KEYS[1], '{Field.STATE}', ARGV[2], '{Field.REASON}', ARGV[3])
  publish('event', ARGV[4])
end
"""
_SET_STATE = _PRELUDE + "set_state() return 1"
_END = f"""{_PRELUDE}
set_state()
publish('end', ARGV[4])
redis.call('HSET', KEYS[1], '{Field.ENDED}', epoch)
return 1
"""
# Then: the index, read_until, whether frames may be skipped, the time, the checkpoint, and the
# fields of the stream's entry, if the frame has a result.
_COMMIT = f"""{_PRELUDE}
local index = tonumber(ARGV[6])
if index < tonumber(expected) then return 1 end
if index > tonumber(expected) and ARGV[8] == '0' then return 0 end
set_state()
if ARGV[11] then
  redis.call('HINCRBY', KEYS[1], '{Field.DONE}', 1)
  publish(unpack(ARGV, 11))
end
redis.call(
  'HSET', KEYS[1], '{Field.NEXT}', index + 1, '{Field.READ}', math.max(ARGV[7], read),
  '{Field.TIME}', ARGV[9], '{Field.CHECKPOINT}', ARGV[10])
return 1
"""


@dataclass(frozen=True)
class Outcome:
    """What to commit for a camera: its state, and perhaps a frame or the end of its source."""

    lease: Lease
    state: types.CameraState.ValueType
    reason: str = ""
    frame: FrameInFlight | None = None
    result: types.FrameResult | None = None
    attachments: Attachments | None = None
    ended: bool = False
    revision: int | None = None


class Committed(IntEnum):
    NO = 0  # The lease has ended.
    YES = 1
    OUTDATED = 2  # The camera's setup has changed: read it, and try again.


def commit_command(outcome: Outcome) -> Command:
    lease, frame = outcome.lease, outcome.frame
    event = types.CameraEvent(
        camera_id=lease.spec.camera_id, state=outcome.state, reason=outcome.reason
    )
    arguments: list[Any] = [camera_hash(lease.key), RESULTS, LAST_RESULT]
    arguments += [lease.epoch, outcome.state, outcome.reason, event.SerializeToString()]
    arguments.append("" if outcome.revision is None else outcome.revision)
    if frame is not None:
        arguments += [
            frame.info.index,
            frame.read_until,
            int(lease.spec.realtime),
            frame.info.time_ns,
        ]
        arguments.append(frame.checkpoint.SerializeToString())
    for name, message in (("result", outcome.result), ("thumbnails", outcome.attachments)):
        if message is not None:
            arguments += [name, message.SerializeToString()]
    if outcome.result is not None and not lease.spec.realtime:
        arguments += ["replay", 1]
    script = _END if outcome.ended else _SET_STATE if frame is None else _COMMIT
    return (b"EVAL", script, 3, *arguments)
