"""Commands that talk to a service."""

import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from google.protobuf.timestamp_pb2 import Timestamp
from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.client import Client, Filter, TimeRange
from irwatch.client.feeds import FileFeed
from irwatch.errors import BadInputError
from irwatch.results.export import export_results, export_tracks
from irwatch.results.json_form import as_json, format_duration, format_time, state_name
from irwatch.util.files import read_tokens
from irwatch.v1.types_pb2 import FrameResult, Track
from orchestrator.cli.options import (
    CaFile,
    Cameras,
    Json,
    Labels,
    MinScore,
    Profile,
    Rate,
    Raw,
    Server,
    SetupFile,
    TokenFile,
    read_setup_file,
    source_options,
)
from orchestrator.cli.output import print_json, print_records, print_results

app = Typer()

CameraId = Annotated[str, Argument(metavar="ID")]
TIME_HELP = "ISO 8601, such as 2027-01-02T05:31:00Z; local time if it names no zone."
Since = Annotated[str | None, Option(help=TIME_HELP)]


def connect(server: str, token_file: Path | None, ca_file: Path | None) -> Client:
    tokens = read_tokens(token_file) if token_file else {}
    return Client(server, next(iter(tokens), None), ca_file)


@app.command()
def push(
    camera_id: CameraId,
    file: Annotated[Path, Argument(help="A video, a stack or a folder of frames.")],
    profile: Profile = "",
    raw: Raw = "",
    rate: Rate = 0,
    setup: SetupFile = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Annotated[bool, Option("--json", help="Print each frame's result.")] = False,
) -> None:
    """Stream a recording in as a replay, and wait for its results. A broken push resumes."""
    from irwatch.util.progress import with_progress

    feed, frames, tracks = FileFeed(file, source_options(profile, raw, rate)), 0, set()
    with connect(server, token_file, ca_file) as client:
        results = client.push(camera_id, feed, read_setup_file(setup))
        for result in with_progress(results, file.name, feed.frame_count, bar=not json):
            frames += 1
            tracks |= {each.track_id for each in result.detections}
            if json:
                print_json(as_json(result))
    earlier = f", after {results.resumed_from} in an earlier push" if results.resumed_from else ""
    print(f"{camera_id}: {frames} frames{earlier}; {len(tracks)} tracks", file=sys.stderr)


@app.command()
def watch(
    cameras: Cameras = None,
    labels: Labels = None,
    min_score: MinScore = 0,
    all_frames: Annotated[bool, Option("--all-frames", help="Print empty frames too.")] = False,
    cursor: Annotated[str, Option(help="Go on after the JSON line that had this cursor.")] = "",
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Follow live results. Camera states and gaps go to standard error."""
    where = Filter(camera_ids=cameras, labels=labels, min_score=min_score)

    def results(client: Client) -> Iterator[tuple[str, FrameResult]]:
        for response in client.subscribe(where, cursor, all_frames):
            if response.HasField("result"):
                yield response.cursor, response.result
            elif response.HasField("camera"):
                event = response.camera
                reason = event.reason and f": {event.reason}"
                print(f"{event.camera_id} is {state_name(event.state)}{reason}", file=sys.stderr)
            elif response.HasField("gap"):
                span = f"{format_time(response.gap.start)} to {format_time(response.gap.end)}"
                print(
                    f"gap: results from {span} were missed; `irwatch query` has them",
                    file=sys.stderr,
                )

    with connect(server, token_file, ca_file) as client:
        check_cameras(client, cameras)
        if json:
            for place, result in results(client):
                print_json(as_json(result) | {"cursor": place})
        else:
            print_results((result for _, result in results(client)), json_lines=False)


def check_cameras(client: Client, cameras: list[str] | None) -> None:
    """A misspelt camera must not pass for a clear sky. It may yet be added, so this only warns."""
    for name in sorted(set(cameras or []) - {camera.camera_id for camera in client.cameras()}):
        print(f"note: there is no camera {name!r} at present", file=sys.stderr)


@app.command()
def query(
    cameras: Cameras = None,
    labels: Labels = None,
    min_score: MinScore = 0,
    since: Since = None,
    until: Since = None,
    tracks: Annotated[
        bool, Option("--tracks", help="A line for each track rather than each frame.")
    ] = False,
    paths: Annotated[
        bool, Option("--paths", help="Every frame of the tracks that --tracks would list.")
    ] = False,
    track: Annotated[str | None, Option(metavar="ID", help="This track's whole path.")] = None,
    format: Annotated[
        str | None, Option(help="Export as csv, jsonl, or mot: MOTChallenge text of one camera.")
    ] = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Print stored detections or tracks, following every page."""
    if track and (cameras or labels or min_score or since or until or tracks or paths):
        raise BadInputError("--track takes no other filter")
    format = format or ("jsonl" if json else None)
    where = Filter(camera_ids=cameras, labels=labels, min_score=min_score)
    during = TimeRange(start=parse_time(since), end=parse_time(until))
    with connect(server, token_file, ca_file) as client:
        check_cameras(client, cameras)
        results = (
            client.path(track)
            if track
            else (client.paths if paths else client.detections)(where, during)
        )
        if tracks and format:
            sys.stdout.writelines(export_tracks(client.tracks(where, during), format))
        elif tracks:
            print_records(map(_track_row, client.tracks(where, during)), json, "No tracks.")
        elif format:
            one_camera = bool(track) or len(cameras or ()) == 1
            sys.stdout.writelines(export_results(results, format, one_camera))
        else:
            print_results(results, json)


def _track_row(track: Track) -> dict[str, Any]:
    """With every column, so that all make one table."""
    return as_json(track) | {"alerted_as_drone": track.alerted_as_drone}


def parse_time(text: str | None) -> Timestamp | None:
    if text is None:
        return None
    time = Timestamp()
    try:
        time.FromDatetime(datetime.fromisoformat(text.strip().upper()).astimezone())
    except (ValueError, OverflowError):
        raise BadInputError(f"{text!r} is not a time; use {TIME_HELP}") from None
    return time


@app.command()
def status(
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Show the cameras, their coverage, the workers and the nodes. Fails until it is ready."""
    with connect(server, token_file, ca_file) as client:
        report = as_json(client.status())
    problems = [{"problem": problem} for problem in report["problems"]]
    cameras = list(map(camera_row, report["cameras"]))
    watched = list(map(_coverage_row, report["coverage"]))
    tables = cameras + watched + report["workers"] + report["nodes"] + problems
    print_records([report] if json else tables, json)


def camera_row(camera: dict[str, Any]) -> dict[str, Any]:
    """Without what only some cameras have, so that all make one table."""
    return {
        k: v for k, v in camera.items() if k not in ("omitted_setup", "calibration", "in_site_file")
    }


def _coverage_row(coverage: dict[str, Any]) -> dict[str, str]:
    now, seconds = coverage["now"], coverage["seconds"]
    lost = sorted(seconds.keys() - {"watched"}, key=seconds.get, reverse=True)
    return {
        "live_camera": now["camera_id"],
        "now": now["cause"],
        "since": now["start_time"],
        # Rounded down, so that 100% means all of it.
        "watched_in_24_h": f"{int(coverage['watched_share'] * 1000) / 10}%",
        "not_watched": ", ".join(f"{each} {format_duration(seconds[each])}" for each in lost),
    }


@app.command()
def scale(
    stage: Annotated[str, Argument(help="decode, nuc, detect or track.")],
    size: Annotated[str, Argument(metavar="N", help="Workers in the whole cluster, or `auto`.")],
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Fix the size of a stage's pool, or let it follow the load again."""
    if size != "auto" and not (size.isdecimal() and len(size) < 10):
        raise BadInputError(f"the size is a number or `auto`, not {size!r}")
    with connect(server, token_file, ca_file) as client:
        client.scale(stage, None if size == "auto" else int(size))
