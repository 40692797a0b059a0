"""Writes an alert's clip, and its evidence."""

import hashlib
import itertools
import json
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path

from irwatch.clips.originals import Written, write_originals
from irwatch.clips.viewing import write_viewable
from irwatch.errors import NotFoundError
from irwatch.results.export import BYTE_ORDER_MARK, export_results
from irwatch.results.geographic import export_paths
from irwatch.results.json_form import as_json
from irwatch.v1.review_pb2 import GetAlertResponse, GetClipRequest, GetEvidenceRequest
from irwatch.visual.render import marked_snapshot
from orchestrator.exports.reader import CaseReader
from orchestrator.exports.report import report, time_zone

# The video of an alert that has just ended may still be coming.
PATIENCE_SECONDS = 20
# Compressing these again would gain nothing.
PACKED = (".mp4", ".mkv", ".jpg")


def write_clip(reader: CaseReader, request: GetClipRequest, output: Path) -> None:
    case, path = reader.case(request.alert_id, request.part), output.with_suffix(".mp4")
    for part in case.clip.parts[request.part : request.part + 1]:
        write_viewable(path, reader.pictures(case, part, request.part), part.start.ToNanoseconds())
    if not path.exists():
        raise NotFoundError("no video is stored for this part of the alert")
    path.rename(output)


def write_evidence(reader: CaseReader, request: GetEvidenceRequest, output: Path) -> None:
    zone, deadline = time_zone(request.time_zone), time.monotonic() + PATIENCE_SECONDS
    case = reader.case(request.alert_id)
    while (
        case.clip.is_recording and case.alert.HasField("end_time") and time.monotonic() < deadline
    ):
        time.sleep(0.5)
        case = reader.case(case.alert.alert_id)
    case, folder = reader.whole_case(case.alert.alert_id), reader.folder / "evidence"
    folder.mkdir()
    videos = _write_videos(reader, case, folder)
    if case.HasField("snapshot"):
        (folder / "snapshot.jpg").write_bytes(marked_snapshot(case.snapshot))
    with (folder / "path.csv").open("w", encoding="utf-8", newline="") as file:
        file.writelines([BYTE_ORDER_MARK, *export_results(case.path, "csv", one_camera=True)])
    names = dict.fromkeys(each.target_id for each in case.fixes)
    paths = [[each for each in case.fixes if each.target_id == name] for name in names]
    for format in ("geojson", "kml") if paths else ():
        (folder / f"target.{format}").write_text("".join(export_paths(paths, format)))
    (folder / "report.html").write_text(report(case, videos, zone), encoding="utf-8")
    case.track.ClearField("thumbnail")
    for name in ("path", "snapshot", "fixes"):
        case.ClearField(name)
    (folder / "alert.json").write_text(json.dumps(as_json(case), indent=1))
    write_zip(reader, sorted(folder.iterdir()), output)


def write_zip(reader: CaseReader, paths: Sequence[Path], output: Path) -> None:
    """With their hashes, as `sha256sum --check` reads them. The files are used up."""
    sums = []
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            reader.check_room(path.stat().st_size)
            with path.open("rb") as file:
                sums.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
            archive.write(path, path.name, zipfile.ZIP_STORED if path.suffix in PACKED else None)
            path.unlink()
        archive.writestr("SHA256SUMS", "".join(sums))


def _write_videos(
    reader: CaseReader, case: GetAlertResponse, folder: Path
) -> list[tuple[Written, str]]:
    """Each with what it is. The camera's own packets are the clean video, if they make one MP4."""
    names = itertools.chain(["original"], (f"original-{n}" for n in itertools.count(2)))

    def original_path(suffix: str) -> Path:
        return folder / f"{next(names)}{suffix}"

    originals, clean = write_originals(reader.pieces(case), original_path), folder / "clean.mp4"
    as_sent = "As the camera sent it, without any loss"
    if [each.path.suffix for each in originals] == [".mp4"]:
        videos = [(Written(originals[0].path.rename(clean), originals[0].start_ns), as_sent)]
    else:
        start_ns = write_viewable(clean, reader.pictures(case, case.clip.period))
        videos = [(Written(clean, start_ns), "A compressed copy that any player takes")]
        videos += [(each, as_sent) for each in originals]
    results = {each.capture_time.ToNanoseconds(): each for each in case.path}
    annotated = folder / "annotated.mp4"
    start_ns = write_viewable(annotated, reader.pictures(case, case.clip.period), results=results)
    videos.append(
        (Written(annotated, start_ns), "With the track, a close-up and the time drawn in")
    )
    return [each for each in videos if each[0].path.exists()]
