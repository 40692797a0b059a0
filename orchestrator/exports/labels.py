"""Writes the clips that have verdicts as a labelled set."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path

from irwatch.classes import CLASSES
from irwatch.client.paging import all_pages
from irwatch.clips.reading import TimedPicture
from irwatch.errors import NotFoundError
from irwatch.results.export import export_results
from irwatch.sources.writer import LOSSLESS, video_writer
from irwatch.v1 import service_pb2 as api
from irwatch.v1.review_pb2 import (
    ExportLabelsRequest,
    GetAlertResponse,
    Period,
    QueryVerdictsRequest,
)
from irwatch.v1.types_pb2 import FrameResult
from orchestrator.exports.evidence import write_zip
from orchestrator.exports.reader import CaseReader

MAX_FRAMES = 1500  # Of one track.
README = """\
Each video shows one track that somebody has judged, without loss, for as long as it was tracked.
The text beside it is MOTChallenge's: frame,id,x,y,width,height,score,class,-1.
The classes are {classes}. Clutter has no line.
The boxes are model-labelled. So is the class of any other track that has no verdict.
"""


def write_labels(reader: CaseReader, request: ExportLabelsRequest, output: Path) -> None:
    (folder := reader.folder / "labels").mkdir()
    asked = QueryVerdictsRequest(camera_ids=request.camera_ids)
    stored = all_pages(lambda page: reader.call("QueryVerdicts", page), asked, "verdicts")
    verdicts = {each.track.track_id: each.verdict for each in stored}
    query = api.QueryAlertsRequest(camera_ids=request.camera_ids, review="acknowledged")
    alerts = all_pages(lambda page: reader.call("QueryAlerts", page), query, "alerts")
    newest = {each.detection.track_id: each.alert_id for each in reversed(list(alerts))}
    for track_id in sorted(verdicts.keys() & newest.keys()):
        if (case := reader.whole_case(newest[track_id])).path:
            _write_track(reader, case, verdicts, folder / f"{verdicts[track_id]}-{track_id}.mkv")
    if not any(folder.iterdir()):
        raise NotFoundError("no alert has both a verdict and video")
    classes = ", ".join(f"{number} {name}" for number, name in enumerate(CLASSES, 1))
    (folder / "README").write_text(README.format(classes=classes))
    write_zip(reader, sorted(folder.iterdir()), output)


def _write_track(
    reader: CaseReader, case: GetAlertResponse, verdicts: Mapping[str, str], path: Path
) -> None:
    """Only frames that have a result, for in the others a target would have no label."""
    own = {each.capture_time.ToNanoseconds(): each for each in case.path[:MAX_FRAMES]}
    during = Period(start=case.path[0].capture_time)
    during.end.FromNanoseconds(max(own) + 1)
    results = own | _results_during(reader, case, during)
    labelled = []
    with contextlib.ExitStack() as stack:
        frames = (each for each in reader.pictures(case, during) if each.time_ns in own)
        for number, (time_ns, pixels) in enumerate(_of_one_size(frames)):
            if not number:
                write, start_ns = stack.enter_context(video_writer(path, 25, LOSSLESS)), time_ns
            write(time_ns - start_ns, pixels)
            labelled.append(result := FrameResult(frame_index=number))
            for each in results[time_ns].detections:
                each.label, each.score = verdicts.get(each.track_id, each.label), 1
                result.detections.extend([each] * (each.label in CLASSES))
    if labelled:
        path.with_suffix(".txt").write_text("".join(export_results(labelled, "mot", True)))


def _results_during(
    reader: CaseReader, case: GetAlertResponse, during: Period
) -> dict[int, FrameResult]:
    """With the other tracks too."""
    asked = api.QueryDetectionsRequest(
        filter=api.Filter(camera_ids=[case.alert.camera_id]),
        time_range=api.TimeRange(start=during.start, end=during.end),
    )
    indices = {each.frame_index for each in case.path}
    stored = all_pages(lambda page: reader.call("QueryDetections", page), asked, "results")
    return {r.capture_time.ToNanoseconds(): r for r in stored if r.frame_index in indices}


def _of_one_size(pictures: Iterator[TimedPicture]) -> Iterator[TimedPicture]:
    for _, alike in itertools.groupby(pictures, lambda each: each.pixels.shape):
        yield from alike
        return
