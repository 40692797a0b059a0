"""Runs `irwatch learn` beside the cameras, and chooses the classifier that they use."""

import contextlib
import logging
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from irwatch.errors import BadInputError, DuplicateError, NotFoundError
from irwatch.models.store import (
    CLASSIFIER,
    checksum,
    classifier_files,
    features_of,
    find_classifier,
)
from irwatch.site.events import PROBLEM
from irwatch.v1 import learning_pb2 as api
from irwatch.v1.looks_pb2 import JudgedTracks
from orchestrator.alerts.notices import Notices
from orchestrator.storage.database import Database
from workers.ledger.ledger import Ledger

log = logging.getLogger(__name__)

RUNNING, LEARNT, REFUSED, FAILED = "running", "learnt", "refused", "failed"
# The newest of each are used, and listed.
MAX_VERDICTS, MAX_RUNS = 2000, 100
MAX_SECONDS = 3600
SUBJECT = "the learnt classifier"
# In the job's folder.
GIVEN, REPORT = "verdicts.pb", "run.pb"


class Learning(contextlib.AbstractContextManager["Learning"]):
    """Safe to share between threads."""

    def __init__(self, db: Database, ledger: Ledger, model: str, notices: Notices) -> None:
        self._db, self._ledger, self._notices = db, ledger, notices
        self._base = find_classifier(model)
        self._checksum = checksum(self._base)
        self._job: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        for run in (each for each in self._runs() if each.state == RUNNING):
            run.state, run.reason = FAILED, "the service stopped"
            self._save(run)

    def __exit__(self, *_: object) -> None:
        with self._db.lock:
            self._is_closed = True
            if self._job:
                self._job.kill()

    def start(self, request: api.LearnRequest) -> api.LearnResponse:
        if not features_of(self._base).exists():
            raise BadInputError(
                f"{features_of(self._base)} is missing; training a classifier makes it"
            )
        with self._db.lock:
            runs = self._runs()
            if runs and runs[0].state == RUNNING:
                raise DuplicateError("the site is learning already")
            if not self._db.execute("SELECT 1 FROM verdicts LIMIT 1"):
                raise BadInputError("there are no verdicts to learn from; review some alerts first")
            run = api.LearningRun(
                version=runs[0].version + 1 if runs else 1,
                state=RUNNING,
                started_by=request.reviewer,
                base=self._checksum,
            )
            run.start_time.FromNanoseconds(time.time_ns())
            self._save(run)
        response = api.LearnResponse(run=run)
        threading.Thread(target=self._learn, args=(run,), daemon=True).start()
        return response

    def describe(self, _: api.GetLearningRequest) -> api.GetLearningResponse:
        counts = dict(self._db.execute("SELECT verdict, count(*) FROM verdicts GROUP BY 1"))
        with self._db.lock:
            return api.GetLearningResponse(
                runs=self._runs(), in_use=self._in_use()[0], verdicts=counts
            )

    def use(self, request: api.UseClassifierRequest) -> api.UseClassifierResponse:
        version = request.version
        with self._db.lock:
            query = "SELECT message FROM runs WHERE version = ? AND files IS NOT NULL"
            found = [
                api.LearningRun.FromString(each) for [each] in self._db.execute(query, [version])
            ]
            if version and not found:
                raise NotFoundError(f"no classifier was learnt as version {version}")
            if version and found[0].base != self._checksum:
                raise BadInputError(f"version {version} was learnt for another model; learn again")
            self._db.execute("UPDATE runs SET is_in_use = version = ?", [version])
            self._notices.remove(SUBJECT)
            self.restore()
        return api.UseClassifierResponse()

    def restore(self) -> None:
        """Makes Redis agree with the file."""
        with self._db.lock:
            version, files = self._in_use()
            self._ledger.set_classifier(files)
            if not version and self._db.execute("SELECT 1 FROM runs WHERE is_in_use"):
                text = "what the site has learnt is for another model: run `irwatch learn` again"
                self._notices.add(PROBLEM, SUBJECT, text)

    def _in_use(self) -> tuple[int, bytes]:
        for message, files in self._db.execute("SELECT message, files FROM runs WHERE is_in_use"):
            if (run := api.LearningRun.FromString(message)).base == self._checksum:
                return run.version, files
        return 0, b""

    def _runs(self) -> list[api.LearningRun]:
        query = f"SELECT message FROM runs ORDER BY version DESC LIMIT {MAX_RUNS}"
        return [api.LearningRun.FromString(each) for [each] in self._db.execute(query)]

    def _save(self, run: api.LearningRun, files: bytes | None = None) -> None:
        row = [run.version, run.SerializeToString(), files]
        self._db.execute("REPLACE INTO runs VALUES (?, 0, ?, ?)", row)

    def _learn(self, run: api.LearningRun) -> None:
        start, files = time.monotonic(), None
        try:
            with tempfile.TemporaryDirectory(prefix="irwatch-learn-") as name:
                run.MergeFrom(self._run_job(folder := Path(name)))
                if run.state == LEARNT:
                    made = classifier_files(folder / "new" / CLASSIFIER)
                    files = api.ClassifierFiles(files=made).SerializeToString()
        except Exception as error:
            run.state, run.reason = FAILED, str(error)[-300:]
        run.seconds = round(time.monotonic() - start, 1)
        log.info("learning, version %d: %s: %s", run.version, run.state, run.reason)
        with self._db.lock:
            if not self._is_closed:
                self._save(run, files)
                if files:
                    self.use(api.UseClassifierRequest(version=run.version))

    def _run_job(self, folder: Path) -> api.LearningRun:
        """In a process of its own, which gives way to the cameras, and takes its memory along."""

        def read(db: sqlite3.Connection) -> JudgedTracks:
            judged = JudgedTracks()
            query = f"SELECT verdict, looks FROM verdicts ORDER BY id DESC LIMIT {MAX_VERDICTS}"
            for verdict, looks in db.execute(query):
                judged.verdicts.append(verdict)
                judged.tracks.add().ParseFromString(looks)
            return judged

        (folder / GIVEN).write_bytes(self._db.read(read).SerializeToString())
        current = self._base
        if files := self._in_use()[1]:
            current = folder / CLASSIFIER
            current.write_bytes(api.ClassifierFiles.FromString(files).files[CLASSIFIER])
        command = [sys.executable, "-P", "-m", "orchestrator.evidence.learning_job"]
        with subprocess.Popen(
            [*command, folder, self._base, current],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as self._job:
            try:
                output, _ = self._job.communicate(timeout=MAX_SECONDS)
            finally:
                self._job.kill()
        if self._job.returncode:
            last_line = output.decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(last_line or f"it ended with status {self._job.returncode}")
        return api.LearningRun.FromString((folder / REPORT).read_bytes())
