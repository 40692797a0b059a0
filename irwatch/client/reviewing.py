"""The client's calls for what comes after an alert: its review, its evidence, and learning."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from irwatch.client.connection import Connection, names_in
from irwatch.util.files import replacing
from irwatch.v1 import learning_pb2 as learning
from irwatch.v1 import review_pb2 as api
from irwatch.v1.alerts_pb2 import Alert

POLL_SECONDS = 0.5


class Reviewing(Connection):
    def alert(self, alert_id: str, part: int = 0) -> api.GetAlertResponse:
        """With its clip, its setup, and its path during that part of the clip."""
        return self._call(self.stub.GetAlert, api.GetAlertRequest(alert_id=alert_id, part=part))

    def review(
        self,
        alert_id: str,
        verdict: str | None = None,
        note: str | None = None,
        muted: bool | None = None,
        locked: bool | None = None,
        reviewer: str = "",
    ) -> Alert:
        """Acknowledges an alert. What is None stays, and an empty verdict takes one back."""
        request = api.ReviewAlertRequest(
            alert_id=alert_id,
            verdict=verdict,
            note=note,
            muted=muted,
            locked=locked,
            reviewer=reviewer,
        )
        return self._call(self.stub.ReviewAlert, request).alert

    def judge_track(self, track_id: str, verdict: str, reviewer: str = "") -> None:
        """Whether or not it has alerted. An empty verdict takes one back."""
        request = api.JudgeTrackRequest(track_id=track_id, verdict=verdict, reviewer=reviewer)
        self._call(self.stub.JudgeTrack, request)

    def verdicts(
        self, camera_ids: Iterable[str] = (), quieted: bool = False
    ) -> Iterator[api.Verdict]:
        """Newest first. `quieted` gives only the clutter that is no longer reported."""
        request = api.QueryVerdictsRequest(camera_ids=names_in(camera_ids), quieted=quieted)
        return self._pages(self.stub.QueryVerdicts, request, "verdicts")

    def save_clip(self, alert_id: str, path: Path | str, part: int = 0) -> None:
        """An MP4 of one part of the alert's video."""
        self._save(self.stub.GetClip, api.GetClipRequest(alert_id=alert_id, part=part), path)

    def save_evidence(self, alert_id: str, path: Path | str, time_zone: str = "") -> None:
        """A ZIP of the alert's videos, path, report and hashes."""
        request = api.GetEvidenceRequest(alert_id=alert_id, time_zone=time_zone)
        self._save(self.stub.GetEvidence, request, path)

    def save_labels(self, path: Path | str, camera_ids: Iterable[str] = ()) -> None:
        """A ZIP of the clips that have verdicts, as a labelled set."""
        request = api.ExportLabelsRequest(camera_ids=names_in(camera_ids))
        self._save(self.stub.ExportLabels, request, path)

    def learn(self, reviewer: str = "") -> learning.LearningRun:
        """Refits the track classifier from the verdicts, and waits for the outcome."""
        run = self._call(self.stub.Learn, learning.LearnRequest(reviewer=reviewer)).run
        while run.state == "running":
            time.sleep(POLL_SECONDS)
            run = next(each for each in self.learning().runs if each.version == run.version)
        return run

    def learning(self) -> learning.GetLearningResponse:
        return self._call(self.stub.GetLearning, learning.GetLearningRequest())

    def use_classifier(self, version: int) -> None:
        """One that was learnt, or 0 for the model's own."""
        self._call(self.stub.UseClassifier, learning.UseClassifierRequest(version=version))

    def _save(self, method: Any, request: object, path: Path | str) -> None:
        """The file appears only once it is whole."""
        with replacing(Path(path)) as draft, draft.open("wb") as file, self._errors():
            file.writelines(response.data for response in method(request))
