"""The `camera` commands."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

from irwatch import defaults
from irwatch.client import Client, Pose
from irwatch.errors import BadInputError, ForbiddenError, NotFoundError
from irwatch.results.json_form import as_json
from irwatch.sources.address import is_live
from irwatch.util.files import read_password
from irwatch.util.numbers import parse_number
from irwatch.v1 import service_pb2 as api
from irwatch.v1.types_pb2 import Camera
from orchestrator.cli.options import (
    CaFile,
    CameraCa,
    Json,
    PasswordFile,
    Profile,
    Rate,
    Raw,
    Server,
    SetupFile,
    TokenFile,
    Username,
    read_setup_file,
    source_options,
)
from orchestrator.cli.output import print_records
from orchestrator.cli.remote import CameraId, camera_row, connect

app = Typer()
camera_app = Typer(help="Add, change, list and remove cameras.", no_args_is_help=True)
app.add_typer(camera_app, name="camera")

Degrees = Annotated[str | None, Option(help="Degrees.")]
Text = Annotated[str | None, Option(help="As for `camera add`.")]
Test = Annotated[bool, Option("--test/--no-test", help="First take a picture from a live camera.")]
Picture = Annotated[Path | None, Option(metavar="FILE.jpg", help="Save that picture.")]


@camera_app.command("add")
def add_camera(
    camera_id: CameraId,
    source: Annotated[
        str, Argument(help="A recording under --media-dir, a URL, a V4L2 device, or sim:SEED.")
    ],
    realtime: Annotated[bool, Option("--realtime", help="Play at the source's own rate.")] = False,
    loop: Annotated[bool, Option("--loop", help="Start again at the end.")] = False,
    calibration: Annotated[str, Option(help="From `irwatch calibrate`, under --media-dir.")] = "",
    profile: Profile = "",
    raw: Raw = "",
    rate: Rate = 0,
    username: Username = "",
    password_file: PasswordFile = None,
    camera_ca: CameraCa = "",
    setup: SetupFile = None,
    test: Test = True,
    picture: Picture = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Add a camera. It stays across restarts."""
    options = source_options(profile, raw, rate, username, password_file, camera_ca)
    rest = (realtime, loop, calibration, options, read_setup_file(setup))
    with connect(server, token_file, ca_file) as client:
        if picture or (test and is_live(source)):
            wanted = api.AddCameraRequest(camera_id=camera_id, source=source, options=options)
            _try_source(client, wanted, picture)
        try:
            camera = client.add_camera(camera_id, source, *rest)
        except (NotFoundError, ForbiddenError):
            # Not relative to the media folder; the user may mean this folder.
            if Path(source).is_absolute() or not Path(source).exists():
                raise
            camera = client.add_camera(camera_id, str(Path(source).resolve()), *rest)
    _print_cameras([camera], json)


@camera_app.command("edit")
def edit_camera(
    camera_id: CameraId,
    name: Annotated[str | None, Option(help="Its new ID.")] = None,
    source: Text = None,
    realtime: Annotated[bool | None, Option(help="As for `camera add`.")] = None,
    loop: Annotated[bool | None, Option(help="As for `camera add`.")] = None,
    calibration: Text = None,
    profile: Text = None,
    raw: Text = None,
    rate: Annotated[float | None, Option(help="As for `camera add`.")] = None,
    username: Text = None,
    password_file: Annotated[Path | None, Option(help="A file with its new password.")] = None,
    camera_ca: Text = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Change what is given. Its pose, zones, rules and history stay."""
    with connect(server, token_file, ca_file) as client:
        camera = client.update_camera(
            camera_id,
            new_camera_id=name,
            source=source,
            realtime=realtime,
            loop=loop,
            calibration=calibration,
            profile=profile,
            raw=raw,
            frame_rate=rate,
            username=username,
            password=read_password(password_file) if password_file else None,
            ca_file=camera_ca,
        )
    _print_cameras([camera], json)


def _print_cameras(cameras: list[Camera], json: bool) -> None:
    records = map(as_json, cameras)
    print_records(records if json else map(camera_row, records), json, "No cameras.")


def _try_source(client: Client, request: api.AddCameraRequest, picture: Path | None) -> None:
    """A camera that is down for the moment is added all the same."""
    try:
        trial = client.test_camera(request)
    except BadInputError as error:
        print(f"warning: it gives no picture now: {error}", file=sys.stderr)
        return
    result, fault = trial.picture.result, trial.fault and f", but {trial.fault}"
    print(f"it gives {result.width}x{result.height} ({trial.kind}){fault}", file=sys.stderr)
    if picture:
        picture.write_bytes(trial.picture.corrected)


@camera_app.command("list")
def list_cameras(
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """List the cameras."""
    with connect(server, token_file, ca_file) as client:
        _print_cameras(client.cameras(), json)


@camera_app.command("remove")
def remove_camera(
    camera_id: CameraId,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Remove a camera. Its history stays."""
    with connect(server, token_file, ca_file) as client:
        is_declared = client.camera(camera_id).in_site_file
        client.remove_camera(camera_id)
    if is_declared:
        print(
            "warning: the site file owns this camera. Unless it is removed there too, it returns "
            "at the next start or reload, with only the setup that the file gives it",
            file=sys.stderr,
        )


@camera_app.command()
def pose(
    camera_id: CameraId,
    heading: Annotated[str | None, Option(help="Degrees clockwise from true north.")] = None,
    tilt: Annotated[str | None, Option(help="Degrees above the horizon.")] = None,
    roll: Annotated[str | None, Option(help="Degrees clockwise, seen from behind.")] = None,
    horizontal_fov: Annotated[
        str | None, Option("--horizontal-fov", "--fov", help="Degrees across the picture.")
    ] = None,
    vertical_fov: Annotated[str | None, Option(help="If its pixels are not square.")] = None,
    pointing_error: Annotated[str | None, Option(help="Degrees.", show_default="0.5")] = None,
    latitude: Degrees = None,
    longitude: Degrees = None,
    altitude: Annotated[str | None, Option(help="Metres above sea level.")] = None,
    clock_offset: Annotated[
        str | None, Option(help="Seconds that fusion adds to its times.")
    ] = None,
    history: Annotated[
        bool, Option("--history", help="Only list the poses that it has had.")
    ] = False,
    clear: Annotated[bool, Option("--clear", help="Forget what is not given here.")] = False,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Show or change where a camera is and looks, which gives its detections bearings."""
    typed = {k: v for k, v in locals().items() if k in Pose.DESCRIPTOR.fields_by_name}
    given = {name: _number(text, name) for name, text in typed.items() if text is not None}
    with connect(server, token_file, ca_file) as client:
        if history:
            changes = map(as_json, client.poses(camera_id))
            rows = (
                each if json else {"since": each["time"]} | each.get("pose", {}) for each in changes
            )
            print_records(rows, json, "It has had no pose.")
            return
        camera = client.camera(camera_id)
        if given or clear:
            new = Pose() if clear else camera.setup.pose
            for name, value in given.items():
                setattr(new, name, value)
            camera = client.set_pose(camera_id, new if given else None)
    poses = [as_json(camera.setup.pose)] if camera.setup.HasField("pose") else []
    print_records(poses, json, "It has no pose.")


def _number(text: str, name: str) -> float:
    try:
        return parse_number(text, name)
    except ValueError as error:
        raise BadInputError(f"--{name.replace('_', '-')} {error}") from None


@camera_app.command()
def zones(
    camera_id: CameraId,
    file: Annotated[
        Path | None, Argument(help="YAML with `zones`, `rules` or `pose`. Without it, only show.")
    ] = None,
    yes: Annotated[
        bool, Option("--yes", help="Do not ask, even if drone alerts are lost.")
    ] = False,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Replace what the file has of a camera's zones, rules and pose, and say what will alert."""
    from irwatch.site.setup import PartialSetup, read_setup

    given = read_setup(file, PartialSetup) if file else PartialSetup()
    setup, keys = given.as_message(), given.model_fields_set
    zoning = (setup.zones if "zones" in keys else None, setup.rules if "rules" in keys else None)
    with connect(server, token_file, ca_file) as client:
        review = client.review_zones(camera_id, *zoning)
        for each in (*review.losses, *review.warnings):
            print(f"warning: {each}", file=sys.stderr)
        if review.losses and not yes and sys.stdin.isatty():
            confirm("Save all the same?", abort=True, err=True)
        if zoning != (None, None):
            client.set_zones(camera_id, *zoning)
        if given.pose:
            client.set_pose(camera_id, setup.pose)
    print("\n".join(review.alerts) or "Nothing alerts.")
