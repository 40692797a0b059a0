"""Runs any stage's share of the pipeline's steps in an actor."""

import hashlib
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from irwatch.errors import DAMAGED_STATE, IrwatchError
from irwatch.pipeline.chain import NOTICE, STEPS, Chain, States
from irwatch.pipeline.frame import Frame
from irwatch.pipeline.step import CameraSettings, Saved
from irwatch.v1.streams_pb2 import Lease, Progress
from workers.ledger.commit import Committed
from workers.stages.attachments import Attacher
from workers.stages.classifiers import LearntClassifiers
from workers.stages.committer import Committer
from workers.stages.loop import Stage, Work, WorkerConfig
from workers.stages.table import DECODE, stage_after, steps_in
from workers.transport.connection import Command, RawConnection, connect
from workers.transport.state_cache import StateCache
from workers.transport.streams import message_for, send_commands

log = logging.getLogger(__name__)

# After this many frames in a row have failed, the steps' state is taken for the cause.
MAX_FAILURES = 10
STARTS_ANEW = f"{DAMAGED_STATE}, so its tracks start anew"


@dataclass(eq=False)
class CameraSteps:
    settings: CameraSettings
    caches: dict[str, StateCache]
    saved: dict[str, Saved]  # Until the states are restored.
    committed: Mapping[str, bytes]  # The snapshots after the last frame known to be committed.
    # Restored with the first frame, so that a missing calibration fails only its own camera.
    states: States = field(default_factory=dict)
    revision: int = 0  # Of the setup. The commit tells when there is a newer one.
    notice: str = ""  # For its next frame.
    failures: int = 0  # Frames in a row.
    attacher: Attacher = field(default_factory=Attacher)


Batch = list[Work[CameraSteps]]


class StepAdapter(Stage[CameraSteps]):
    def __init__(self, config: WorkerConfig) -> None:
        self._name, self._next = config.stage, stage_after(config.stage)
        self._settings = config.pipeline
        self._connection = RawConnection(connect(config.frames_url))
        self._chain = Chain.load(steps_in(config.stage, STEPS), config.pipeline)
        steps = self._chain.steps
        self._setup_chain = Chain({name: step for name, step in steps.items() if step.reads_setup})
        if self._next and self._setup_chain.steps:
            raise ValueError("a step that reads the setup must run in the last stage")
        self.device = next((s.device for s in steps.values() if s.device != "cpu"), "cpu")
        self.subtracts_bias = any(step.subtracts_bias for step in steps.values())
        self.batch_size = max(step.batch_size for step in steps.values())
        for step in steps.values():
            step.warm_up()
        self._classifiers = LearntClassifiers(config.durable_url) if "classify" in steps else None
        if not self._next:
            self._committer = Committer(config.durable_url)
            self.latencies = self._committer.latencies

    def open(self, lease: Lease) -> CameraSteps:
        spec, snapshots = lease.spec, lease.checkpoint.snapshots
        # The service may restart with other methods, which must not read these ones' memories.
        methods = repr((self._settings.model, spec.calibration or self._settings.nuc))
        digest = hashlib.sha256(methods.encode()).hexdigest()[:16]
        caches = {
            name: StateCache(lease, f"{name}:{digest}", step.memories)
            for name, step in self._chain.steps.items()
            if step.memories
        }
        memories = {name: cache.load(self._connection) for name, cache in caches.items()}
        saved = {n: Saved(snapshots.get(n, b""), memories.get(n, ())) for n in self._chain.steps}
        settings = CameraSettings(spec.camera_id, spec.calibration, lease.detector_subtracts_bias)
        if self._classifiers and lease.classifier:
            settings = replace(settings, classifier=self._classifiers.path_of(lease.classifier))
        notice = STARTS_ANEW if lease.lost_checkpoint else ""
        return CameraSteps(settings, caches, saved, snapshots, notice=notice)

    def close(self, lease: Lease, state: CameraSteps) -> None:
        if not self._next:
            self._committer.forget(lease)

    def handle(self, batch: Batch) -> list[Command]:
        commands = self._run(self._chain, batch)
        if self._next:
            onward = [(work.lease.inboxes[self._next], work.message) for work in batch]
            return commands + send_commands(onward)
        return commands + self._commit(batch)

    def _run(self, chain: Chain, batch: Batch) -> list[Command]:
        """Returns the commands that save the steps' memories."""
        commands = []
        for works in _groups([w for w in batch if w.message.HasField("frame")], self.batch_size):
            sound = [work for work in works if not work.message.frame.failure]
            try:
                commands += self._process(chain, sound)
            except Exception as error:
                if any(step.errors_are_fatal for step in chain.steps.values()):
                    raise
                for work in sound:
                    self._mark_failed(work, error)
            for _, camera, message, _ in works:
                message.frame.checkpoint.snapshots.update(
                    chain.snapshots(camera.states)
                    if camera.states
                    else {name: each.snapshot for name, each in camera.saved.items()}
                )
        return commands

    def _process(self, chain: Chain, works: Batch) -> list[Command]:
        for _, camera, _, _ in works:
            if not camera.states:
                camera.states, camera.saved = self._chain.restore(camera.settings, camera.saved), {}
            if camera.notice:
                camera.states[NOTICE], camera.notice = camera.notice, ""
        frames = [work.frame() for work in works]
        chain.process([(w.state.states, frame) for w, frame in zip(works, frames, strict=True)])
        commands = []
        for (_, camera, message, _), frame in zip(works, frames, strict=True):
            sent = message.frame
            sent.is_corrected, camera.failures = _share_corrected(frame), 0
            for name, memory in chain.memories(camera.states, frame).items():
                commands += camera.caches[name].saving(
                    sent.info.index, memory, sent.committed_until
                )
        return commands

    def _mark_failed(self, work: Work[CameraSteps], error: Exception) -> None:
        """One bad frame must not stop the worker's other cameras: it goes on, to be counted."""
        frame, camera_id = work.message.frame, work.lease.spec.camera_id
        frame.failure = f"{self._name} failed: {' '.join(str(error).split())[:200]}"
        details = (camera_id, frame.info.index, frame.failure)
        log.warning("camera %r, frame %d: %s", *details, extra={"camera_id": camera_id})
        camera = work.state
        camera.failures += not isinstance(error, IrwatchError | OSError)
        if camera.failures >= MAX_FAILURES:
            camera.states, camera.saved, camera.notice, camera.failures = {}, {}, STARTS_ANEW, 0

    def _commit(self, batch: Batch) -> list[Command]:
        """Returns the commands that tell each decoder how far its frames are committed."""
        progress: dict[CameraSteps, tuple[Lease, Progress]] = {}
        while batch:
            replies = self._committer.commit(
                [
                    (w, w.state.revision, w.state.attacher.attachments(w, w.state.settings))
                    for w in batch
                ]
            )
            for work, reply in zip(batch, replies, strict=True):
                lease, camera, message, _ = work
                if reply == Committed.YES and message.HasField("frame"):
                    camera.committed, info = message.frame.checkpoint.snapshots, message.frame.info
                    _, news = progress.setdefault(camera, (lease, Progress()))
                    news.until, news.time_ns = info.index + 1, info.time_ns
                    news.alert_ns = camera.attacher.alert_time(work) or news.alert_ns
            batch = [
                w for w, reply in zip(batch, replies, strict=True) if reply == Committed.OUTDATED
            ]
            for camera, lease in {work.state: work.lease for work in batch}.items():
                self._renew_setup(camera, lease)
            self._run(self._setup_chain, batch)
        return send_commands(
            (lease.inboxes[DECODE], message_for(lease, committed=news))
            for lease, news in progress.values()
        )

    def _renew_setup(self, camera: CameraSteps, lease: Lease) -> None:
        """Takes the steps that read the setup back to the last commit, with the newest setup."""
        (camera.revision, setup, rules), quieted = self._committer.setup(lease)
        camera.settings = replace(camera.settings, setup=setup, site_rules=rules, quieted=quieted)
        if camera.states:
            saved = {name: Saved(snapshot) for name, snapshot in camera.committed.items()}
            camera.states |= self._setup_chain.restore(camera.settings, saved)


def _groups(works: Batch, size: int) -> Iterator[Batch]:
    """Each has at most `size` frames and one of any camera, whose frames stay in order."""
    if size == 1:  # In a row, a camera's frames find its state in the processor's cache.
        yield from ([work] for work in works)
        return
    turns, counts = defaultdict(list), Counter[CameraSteps]()
    for work in works:
        turns[counts[work.state]].append(work)
        counts[work.state] += 1
    for turn in turns.values():
        yield from (turn[start : start + size] for start in range(0, len(turn), size))


def _share_corrected(frame: Frame) -> bool:
    """Puts the corrected pixels where the next stage finds them, if they are not the raw ones."""
    if frame.corrected is frame.raw:
        return False
    if frame.buffer is not None and frame.corrected is not frame.buffer:
        frame.buffer[:] = frame.corrected
    return True
