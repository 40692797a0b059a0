"""Commands for what comes after an alert: its review, its evidence, and learning."""

import contextlib
import getpass
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from irwatch import defaults
from irwatch.classes import VERDICTS
from irwatch.errors import BadInputError, DuplicateError
from irwatch.results.json_form import as_json, format_time
from irwatch.v1.learning_pb2 import Comparison, LearningRun
from irwatch.v1.review_pb2 import Verdict
from orchestrator.cli.operating import alert_row
from orchestrator.cli.options import CaFile, Cameras, Json, Server, TokenFile
from orchestrator.cli.output import print_json, print_records
from orchestrator.cli.remote import connect

app = Typer()

NONE = "none"
OUTCOMES = {"learnt": "is now in use", "refused": "was refused", "failed": "failed"}
VERDICT_HELP = f"{', '.join(VERDICTS)}; or {NONE}, to take it back."
AlertId = Annotated[str, Argument(metavar="ALERT_ID", help="Its first six characters will do.")]
Reviewer = Annotated[
    str | None,
    Option("--by", help="Your name, unless your token has one.", show_default="your login"),
]
Zip = Annotated[Path, Argument(metavar="OUT.zip", help="A new file.")]


@app.command()
def review(
    alert_id: AlertId,
    verdict: Annotated[str | None, Option(help=VERDICT_HELP)] = None,
    note: Annotated[str | None, Option(help="It replaces the last one.")] = None,
    muted: Annotated[
        bool | None, Option("--mute/--unmute", help="Let its track disturb nobody again.")
    ] = None,
    locked: Annotated[
        bool | None, Option("--lock/--unlock", help="Keep it and its video from retention.")
    ] = None,
    reviewer: Reviewer = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Acknowledge an alert, and say what it was."""
    verdict = verdict and _verdict(verdict)
    with connect(server, token_file, ca_file) as client:
        alert = client.review(alert_id, verdict, note, muted, locked, _name(reviewer))
    print_records([as_json(alert) if json else alert_row(alert)], json)


@app.command()
def judge(
    track_id: Annotated[str, Argument(metavar="TRACK_ID")],
    verdict: Annotated[str, Argument(help=VERDICT_HELP)],
    reviewer: Reviewer = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Say what a track was, whether or not it alerted."""
    with connect(server, token_file, ca_file) as client:
        client.judge_track(track_id, _verdict(verdict), _name(reviewer))


@app.command()
def verdicts(
    cameras: Cameras = None,
    quieted: Annotated[bool, Option("--quieted", help="Only the clutter that is hidden.")] = False,
    export: Annotated[
        Path | None, Option(metavar="OUT.zip", help="Save their clips as a labelled set.")
    ] = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """List the verdicts, newest first."""
    if export and quieted:
        raise BadInputError("--export takes no --quieted")
    with connect(server, token_file, ca_file) as client:
        if export:
            client.save_labels(_new(export), cameras or ())
            print(export)
        else:
            stored = client.verdicts(cameras or (), quieted)
            print_records(map(as_json if json else _verdict_row, stored), json, "No verdicts.")


@app.command()
def evidence(
    alert_id: AlertId,
    out: Zip,
    time_zone: Annotated[
        str, Option(help="For the report, such as Europe/Oslo.", show_default="the server's")
    ] = "",
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Save an alert's videos, path and report, with their hashes."""
    with connect(server, token_file, ca_file) as client:
        client.save_evidence(alert_id, _new(out), time_zone)
        clip = client.alert(alert_id).clip
    for each in clip.missing:
        print(
            f"note: no video from {format_time(each.start)} to {format_time(each.end)}",
            file=sys.stderr,
        )
    if clip.is_recording:
        print("note: its video is still being recorded", file=sys.stderr)
    print(out)


@app.command()
def learn(
    use: Annotated[
        int | None,
        Option(
            metavar="VERSION",
            min=0,
            max=2**31,
            help="Only switch to this one. 0 is the model's own.",
        ),
    ] = None,
    listing: Annotated[bool, Option("--list", help="Only list the earlier runs.")] = False,
    reviewer: Reviewer = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Refit the track classifier from the verdicts, and use it if it is better."""
    with connect(server, token_file, ca_file) as client:
        if use is not None:
            client.use_classifier(use)
        if use is not None or listing:
            learning = client.learning()
            rows = [_run_row(each, learning.in_use) for each in learning.runs]
            print_records([as_json(learning)] if json else rows, json, "Nothing has been learnt.")
            if not json and rows and not learning.in_use:
                print("The model's own classifier is in use.")
            return
        run = client.learn(_name(reviewer))
    if json:
        print_json(as_json(run))
    else:
        if run.HasField("built_in"):
            sets = {"held-out verdicts": run.held_out, "built-in": run.built_in}
            print_records([_comparison_row(*each) for each in sets.items()], json)
        print(f"Version {run.version} {OUTCOMES[run.state]}: {run.reason}.")
    raise Exit(run.state != "learnt")


def _comparison_row(name: str, comparison: Comparison) -> dict[str, Any]:
    before, after = comparison.before, comparison.after
    return {
        "tracks": name,
        "drones": before.drones,
        "drones_alerted": f"{before.drones_alerted} -> {after.drones_alerted}",
        "others": before.others,
        "others_alerted": f"{before.others_alerted} -> {after.others_alerted}",
        "others_as_targets": f"{before.others_named} -> {after.others_named}",
    }


def _run_row(run: LearningRun, in_use: int) -> dict[str, Any]:
    state = "in use" if run.version == in_use else run.state
    start = format_time(run.start_time)
    return {"version": run.version, "state": state, "start": start, "reason": run.reason}


def _verdict_row(verdict: Verdict) -> dict[str, Any]:
    return {
        "track_id": verdict.track.track_id,
        "camera_id": verdict.track.camera_id,
        "verdict": verdict.verdict,
        "quieted": verdict.is_quieted,
        "by": verdict.reviewer,
        "time": format_time(verdict.time),
    }


def _verdict(given: str) -> str:
    return "" if given.strip().lower() == NONE else given


def _name(given: str | None) -> str:
    with contextlib.suppress(KeyError, OSError):  # A container's user may have no name.
        return given or getpass.getuser()
    return ""


def _new(path: Path) -> Path:
    if path.exists():
        raise DuplicateError(f"{path} exists")
    return path
