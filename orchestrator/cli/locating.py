"""Commands for targets in the world, and for finding the cameras' poses."""

import math
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from irwatch import defaults
from irwatch.client import TimeRange
from irwatch.errors import BadInputError
from irwatch.results.geographic import export_paths
from irwatch.results.json_form import as_json, format_time
from irwatch.v1.setup_pb2 import Pose
from irwatch.v1.types_pb2 import FrameResult
from irwatch.v1.world_pb2 import FitPosesResponse, Fix, Landmark, Target
from orchestrator.cli.options import CaFile, Cameras, Json, Server, TokenFile
from orchestrator.cli.output import print_json, print_records
from orchestrator.cli.remote import Since, connect, parse_time

app = Typer()

Format = Annotated[str | None, Option(help="Export the paths as geojson, kml or jsonl.")]
FIX_ROW = "{:<20} {:<24} {:<10} {:>11} {:>12} {:>7} {:>6} {:>6}  {}"
FIX_HEADER = (
    "TARGET",
    "TIME",
    "LABEL",
    "LATITUDE",
    "LONGITUDE",
    "HEIGHT",
    "ERROR",
    "SPEED",
    "CAMERAS",
)


@app.command()
def locate(
    results: Annotated[Path, Argument(metavar="RESULTS.jsonl", help="Results that have bearings.")],
    config: Annotated[Path, Option(help="A site file whose cameras' poses have their places.")],
    format: Format = None,
    json: Json = False,
) -> None:
    """Fuse several cameras' results into targets, without a server."""
    from irwatch.fusion import fuser
    from irwatch.fusion.rays import corrected_time
    from irwatch.geometry.earth import has_place
    from irwatch.results.reading import read_results
    from orchestrator.world.site import ground_of

    settings, poses = _site(config)
    placed = {name: pose for name, pose in poses.items() if has_place(pose)}
    seen = [
        each
        for each in read_results(results)
        if any(d.HasField("bearing") for d in each.detections)
    ]
    names = {each.camera_id for each in seen}
    for name in sorted(names - placed.keys()):
        print(f"note: {config} gives no latitude and longitude for {name!r}", file=sys.stderr)
    if len(names & placed.keys()) < 2:
        print("note: a fix takes bearings from two cameras that have places", file=sys.stderr)
    usable = [each for each in seen if each.camera_id in placed]
    usable.sort(key=lambda each: corrected_time(each, placed[each.camera_id]))
    ground = ground_of(settings.map, [each.as_message() for each in settings.areas or ()], placed)
    fixes = fuser.locate(usable, placed, ground)
    if format:
        paths: dict[str, list[Fix]] = {}
        for fix in fixes:
            paths.setdefault(fix.target_id, []).append(fix)
        sys.stdout.writelines(export_paths(paths.values(), format))
    else:
        _print_fixes(fixes, json)
    raise Exit(bool(names) and not names & placed.keys())


@app.command()
def targets(
    target_id: Annotated[
        str | None, Argument(metavar="[ID]", help="Print this one's fixes.")
    ] = None,
    since: Since = None,
    until: Since = None,
    follow: Annotated[bool, Option("--follow", help="Print fixes as they come.")] = False,
    format: Format = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Print the targets that several cameras have located, newest first."""
    if (target_id or follow) and (since or until or (follow and (target_id or format))):
        raise BadInputError("an ID or --follow takes no other filter")
    during = TimeRange(start=parse_time(since), end=parse_time(until))
    with connect(server, token_file, ca_file) as client:
        if follow:
            _print_fixes(_news(each.fixes for each in client.situations(fixes_only=True)), json)
        elif format:
            names = (
                [target_id] if target_id else (each.target_id for each in client.targets(during))
            )
            sys.stdout.writelines(
                export_paths((list(client.fixes(each)) for each in names), format)
            )
        elif target_id:
            _print_fixes(client.fixes(target_id), json)
        else:
            rows = map(as_json if json else _target_row, client.targets(during))
            print_records(rows, json, "No targets.")


@app.command()
def align(
    file: Annotated[
        Path, Argument(help="A drone's GPS log, as GPX or CSV; or landmarks, as YAML.")
    ],
    cameras: Cameras = None,
    applies: Annotated[bool, Option("--apply", help="Set the poses that are found.")] = False,
    results: Annotated[
        Path | None, Option(help="Without a server: the results during the flight, as JSON Lines.")
    ] = None,
    config: Annotated[Path | None, Option(help="With --results: the site file.")] = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Find where cameras point, from landmarks or from a drone's GPS log."""
    from irwatch.site.flights import read_flight

    if bool(results) != bool(config) or (results and applies):
        raise BadInputError("--results goes with --config, and not with --apply")
    is_landmarks = file.suffix.lower() in (".yaml", ".yml")
    landmarks, flight = (_landmarks(file), []) if is_landmarks else ([], read_flight(file))
    if results and config:
        found = _fit_in_file(results, _site(config)[1], cameras, flight)
    else:
        with connect(server, token_file, ca_file) as client:
            found = client.fit_poses(cameras or (), landmarks, flight)
            for fit in (each for each in found.fits if applies and each.HasField("pose")):
                client.set_pose(fit.camera_id, fit.pose)
    if found.log_offset:
        print(
            f"note: the log's clock is {found.log_offset:.1f} s ahead of the cameras'",
            file=sys.stderr,
        )
    for fit in (each for each in found.fits if each.failure):
        print(f"{fit.camera_id}: {fit.failure}", file=sys.stderr)
    fits = [as_json(each) for each in found.fits if each.HasField("pose")]
    shown = ("heading", "tilt", "roll", "horizontal_fov", "pointing_error", "clock_offset")
    rows = (
        {"camera_id": each["camera_id"]}
        | {key: each["pose"].get(key) for key in shown}
        | {"points": each["points"]}
        for each in fits
    )
    print_records(fits if json else rows, json)
    if fits and not (applies or results):
        print("Nothing was changed. --apply sets these poses.", file=sys.stderr)
    raise Exit(not fits)


def _site(config: Path) -> tuple[Any, dict[str, Pose]]:
    from irwatch.util.files import require
    from orchestrator.settings.service import load_settings

    settings = load_settings(require(config))
    return settings, {
        each.id: each.as_message().pose for each in settings.cameras or () if each.pose
    }


def _landmarks(file: Path) -> list[Landmark]:
    from irwatch.site.setup import read_landmarks

    return [Landmark(**each.model_dump()) for each in read_landmarks(file)]


def _fit_in_file(
    results: Path, poses: dict[str, Pose], cameras: list[str] | None, flight: list[Any]
) -> FitPosesResponse:
    from irwatch.results.reading import read_results
    from irwatch.site.flights import fit_poses

    seen = list(read_results(results))

    def results_of(camera_id: str, start_ns: int, end_ns: int) -> list[FrameResult]:
        own = (each for each in seen if each.camera_id == camera_id)
        return [each for each in own if start_ns <= each.capture_time.ToNanoseconds() <= end_ns]

    return fit_poses(
        {name: poses.get(name, Pose()) for name in cameras or poses}, flight, results_of
    )


def _news(situations: Iterable[Iterable[Fix]]) -> Iterator[Fix]:
    known: dict[str, Fix] = {}
    for fixes in situations:
        yield from (each for each in fixes if known.get(each.target_id) != each)
        known = {each.target_id: each for each in fixes}


def _print_fixes(fixes: Iterable[Fix], json: bool) -> None:
    for number, fix in enumerate(fixes):
        if json:
            print_json(as_json(fix))
            continue
        error, speed = (
            math.hypot(each.east, each.north, each.up) for each in (fix.error, fix.velocity)
        )
        places = (
            f"{fix.latitude:.6f}",
            f"{fix.longitude:.6f}",
            *(f"{v:.1f}" for v in (fix.height, error, speed)),
        )
        cameras = ", ".join(each.camera_id for each in fix.sources)
        rows = [FIX_HEADER] * (not number) + [
            (fix.target_id, format_time(fix.time), fix.label, *places, cameras)
        ]
        print("\n".join(FIX_ROW.format(*row) for row in rows), flush=True)


def _target_row(target: Target) -> dict[str, object]:
    fix = target.last_fix
    return {
        "target_id": target.target_id,
        "label": fix.label,
        "first_time": format_time(target.first_time),
        "last_time": format_time(fix.time),
        "last_place": f"{fix.latitude:.6f}, {fix.longitude:.6f}",
        "height": round(fix.height, 1),
        "cameras": sorted({each.camera_id for each in target.sources}),
    }
