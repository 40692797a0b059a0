"""SAPIENT: each camera with a pose is a node that gives bearings, and one more gives fixes."""

import contextlib
import struct
import time
from collections.abc import Iterator

from google.protobuf.message import DecodeError
from google.protobuf.timestamp_pb2 import Timestamp
from sapient_msg.bsi_flex_335_v2_0.sapient_message_pb2 import SapientMessage
from sapient_msg.bsi_flex_335_v2_0.task_pb2 import Task

from irwatch.geometry.earth import has_place
from irwatch.types import SECOND
from orchestrator.outputs import sapient_messages as messages
from orchestrator.outputs.sapient_messages import Fields
from orchestrator.outputs.tracks import Dialler, Link, Picture
from orchestrator.settings.world import Stream

LENGTH, MAX_LENGTH = struct.Struct("<I"), 2**20
# Apex refuses a time that is over 0.9 s old, and two times that are under 80 ms apart.
MAX_AGE_NS, MIN_GAP_NS = 6 * SECOND // 10, SECOND // 11
# Without an acknowledgement, which not every peer sends, reports begin after this long.
ACKNOWLEDGE_SECONDS = 1
FUSED = ""  # In place of a camera's ID.
ACCEPTED_REQUESTS = ("registration", "reset", "status", "heartbeat", "start", "stop")


class SapientOutput:
    def __init__(self, settings: Stream, site_id: str) -> None:
        self.name, self.rate = f"the SAPIENT node at {settings.name}", settings.rate
        self.settings: object = ("sapient", settings)
        self._dialler, self._site_id = Dialler(settings), site_id
        self._nodes: dict[str, _Node] = {}

    def update(self, picture: Picture) -> None:
        situation, poses, faults = picture
        placed = [name for name, pose in poses.items() if has_place(pose)]
        wanted = [FUSED] * (len(placed) > 1 or not poses) + list(poses)
        for name in self._nodes.keys() - wanted:
            self._nodes.pop(name).close(is_final=True)
        for name in wanted:
            if name not in self._nodes:
                self._nodes[name] = _Node(self._dialler.connect(), f"{self._site_id}/{name}", name)
            node = self._nodes[name]
            node.listen()
            if name == FUSED:
                lost = [each for each in placed if each in faults]
                fault = f"not watched: {', '.join(lost[:5])}" * bool(
                    lost
                ) or "no camera has a pose" * (not poses)
                node.report_status(messages.status(None, fault, len(placed) - len(lost) > 1))
                node.report([(each.time, messages.fix_report(each)) for each in situation.fixes])
            else:
                node.report_status(messages.status(poses[name], faults.get(name, ""), False))
                own = (
                    each
                    for each in situation.sightings
                    if each.camera_id == name and not each.target_id
                )
                seen = (
                    each
                    for each in own
                    if each.detection.HasField("bearing") and not each.detection.coasting
                )
                node.report([(each.time, messages.bearing_report(each.detection)) for each in seen])

    def close(self) -> None:
        while self._nodes:
            self._nodes.popitem()[1].close()


class _Node:
    def __init__(self, link: Link, identity: str, camera_id: str) -> None:
        self._link, self._id, self._camera_id = link, messages.node_id(identity), camera_id
        self._received, self._is_stopped = b"", False
        self._reported_ns, self._newest_ns, self._status_due = 0, 0, 0.0
        self._state: object = None
        self._register()

    def listen(self) -> None:
        for message in self._messages():
            if message.HasField("registration_ack"):
                if not message.registration_ack.acceptance:
                    reasons = "; ".join(message.registration_ack.ack_response_reason)
                    raise ConnectionError(f"it refused the registration: {reasons[:200]}")
                self._ready_at = 0.0
            elif message.HasField("error"):
                reasons = "; ".join(message.error.error_message)
                raise ConnectionError(f"it refused a message: {reasons[:200]}")
            elif message.HasField("task") and message.destination_id in ("", self._id):
                self._obey(message.task, message.node_id)

    def report_status(self, status: Fields) -> None:
        now, state = time.monotonic(), (status["system"], status.get("status"))
        if now >= self._ready_at and (now >= self._status_due or state != self._state):
            self._status_due, self._state = now + messages.STATUS_SECONDS - 0.5, state
            self._send({"status_report": status})

    def report(self, reports: list[tuple[Timestamp, Fields]]) -> None:
        """Those that are new, all under the newest one's time."""
        fresh = [
            (ns, each) for at, each in reports if (ns := at.ToNanoseconds()) != self._newest_ns
        ]
        now_ns, newest_ns = time.time_ns(), max((ns for ns, _ in fresh), default=0)
        time_ns = min(max(newest_ns, now_ns - MAX_AGE_NS), now_ns)
        is_due = not 0 <= time_ns - self._reported_ns < MIN_GAP_NS
        if fresh and is_due and not self._is_stopped and time.monotonic() >= self._ready_at:
            self._reported_ns, self._newest_ns = time_ns, newest_ns
            for _, report in (each for each in fresh if each[0] > newest_ns - SECOND // 4):
                self._send({"detection_report": report}, time_ns)

    def close(self, is_final: bool = False) -> None:
        with contextlib.suppress(OSError):
            if is_final:
                self._send(
                    {
                        "status_report": messages.status(None, "", True)
                        | {"system": "SYSTEM_GOODBYE"}
                    }
                )
        self._link.close()

    def _register(self) -> None:
        name = f"irwatch {self._camera_id or 'fusion'}"
        self._send({"registration": messages.registration(name, self._camera_id == FUSED)})
        self._ready_at, self._status_due = time.monotonic() + ACKNOWLEDGE_SECONDS, 0.0

    def _obey(self, task: Task, sender: str) -> None:
        """It watches all that it can, so it takes no task to look elsewhere."""
        request, command = task.command.request.strip().lower(), task.command
        is_plain = (
            not task.HasField("command") or command.mode_change.lower() == messages.MODE.lower()
        )
        is_accepted = not task.region and (is_plain or request in ACCEPTED_REQUESTS)
        answer: Fields = {"task_id": task.task_id, "task_status": "TASK_STATUS_ACCEPTED"}
        if not is_accepted:
            answer |= {"task_status": "TASK_STATUS_REJECTED", "reason": ["not supported"]}
        self._send({"task_ack": answer} | ({"destination_id": sender} if sender else {}))
        if is_accepted and task.control == Task.CONTROL_START:
            self._is_stopped = request == "stop" or (self._is_stopped and request != "start")
            self._status_due = 0
            if request in ("registration", "reset"):
                self._register()

    def _send(self, content: Fields, time_ns: int = 0) -> None:
        message = SapientMessage(node_id=self._id, **content)
        message.timestamp.FromNanoseconds(time_ns or time.time_ns())
        self._link.send(LENGTH.pack(message.ByteSize()) + message.SerializeToString())

    def _messages(self) -> Iterator[SapientMessage]:
        self._received += self._link.receive()
        while len(self._received) >= LENGTH.size:
            end = LENGTH.size + LENGTH.unpack_from(self._received)[0]
            if end <= MAX_LENGTH and end > len(self._received):
                return
            data, self._received = self._received[LENGTH.size : end], self._received[end:]
            try:
                if end > MAX_LENGTH:
                    raise DecodeError
                yield SapientMessage.FromString(data)
            except DecodeError:
                raise ConnectionError("it does not answer in SAPIENT") from None
