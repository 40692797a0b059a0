"""Commands for cameras' poses and zones, and for alerts and coverage."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.client import Pose, TimeRange
from irwatch.errors import BadInputError
from irwatch.results.json_form import as_json, format_time
from irwatch.v1.alerts_pb2 import Alert
from orchestrator.cli.options import CaFile, Cameras, Json, Server, TokenFile
from orchestrator.cli.output import print_json, print_records
from orchestrator.cli.remote import CameraId, Since, camera_app, check_cameras, connect, parse_time

app = Typer()

Degrees = Annotated[float | None, Option(help="Degrees.")]


@camera_app.command()
def pose(
    camera_id: CameraId,
    heading: Annotated[float | None, Option(help="Degrees clockwise from true north.")] = None,
    tilt: Annotated[float | None, Option(help="Degrees above the horizon.")] = None,
    roll: Annotated[float | None, Option(help="Degrees clockwise, seen from behind.")] = None,
    horizontal_fov: Annotated[
        float | None, Option("--horizontal-fov", "--fov", help="Degrees across the picture.")
    ] = None,
    vertical_fov: Annotated[float | None, Option(help="If its pixels are not square.")] = None,
    pointing_error: Annotated[float | None, Option(help="Degrees.", show_default="0.5")] = None,
    latitude: Degrees = None,
    longitude: Degrees = None,
    altitude: Annotated[float | None, Option(help="Metres above sea level.")] = None,
    clear: Annotated[bool, Option("--clear", help="Forget what is not given here.")] = False,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Show or change where a camera is and looks, which gives its detections bearings."""
    given = {
        k: v for k, v in locals().items() if k in Pose.DESCRIPTOR.fields_by_name and v is not None
    }
    with connect(server, token_file, ca_file) as client:
        camera = client.camera(camera_id)
        if given or clear:
            new = Pose() if clear else camera.setup.pose
            for name, value in given.items():
                setattr(new, name, value)
            camera = client.set_pose(camera_id, new if given else None)
    poses = [as_json(camera.setup.pose)] if camera.setup.HasField("pose") else []
    print_records(poses, json, "It has no pose.")


@camera_app.command()
def zones(
    camera_id: CameraId,
    file: Annotated[Path, Argument(help="YAML with `zones` and `rules`.")],
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Replace a camera's zones and rules, and its pose, as far as the file has them."""
    from irwatch.site.setup import read_setup

    given = read_setup(file)
    setup = given.as_message()
    with connect(server, token_file, ca_file) as client:
        if given.model_fields_set & {"zones", "rules"}:
            client.set_zones(camera_id, setup.zones, setup.rules)
        if given.pose:
            client.set_pose(camera_id, setup.pose)


@app.command()
def alerts(
    cameras: Cameras = None,
    active: Annotated[bool, Option("--active", help="Only those that have not ended.")] = False,
    since: Since = None,
    until: Since = None,
    follow: Annotated[bool, Option("--follow", help="Print starts and ends as they come.")] = False,
    cursor: Annotated[str, Option(help="Follow on after the JSON line with this cursor.")] = "",
    replays: Annotated[bool, Option("--replays", help="Follow recordings' alerts too.")] = False,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Print the stored alerts, newest first, or follow them."""
    during = TimeRange(start=parse_time(since), end=parse_time(until))
    if (follow or cursor) and (since or until):
        raise BadInputError("--follow takes no --since or --until")
    with connect(server, token_file, ca_file) as client:
        check_cameras(client, cameras)
        if not (follow or cursor):
            stored = client.alerts(cameras or (), during, active)
            print_records(map(as_json if json else _alert_row, stored), json, "No alerts.")
            return
        for response in client.subscribe_alerts(cameras or (), cursor, replays):
            event, alert = response.event, response.event.alert
            if event.event and json:
                print_json(as_json(event) | {"cursor": response.cursor})
            elif event.event:
                time = format_time(
                    alert.end_time if alert.HasField("end_time") else alert.start_time
                )
                print(f"{time}  {event.event:<7}  {_marked(alert)}", flush=True)


def _alert_row(alert: Alert) -> dict[str, object]:
    fields = as_json(alert)
    row = {key: fields.get(key) for key in ("alert_id", "start_time", "end_time")}
    return row | {"summary": _marked(alert)}


def _marked(alert: Alert) -> str:
    return "Replay: " * alert.replay + alert.summary


@app.command()
def coverage(
    cameras: Cameras = None,
    gaps: Annotated[bool, Option("--gaps", help="Only when they were not watched.")] = False,
    since: Since = None,
    until: Since = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
    json: Json = False,
) -> None:
    """Print when the live cameras were watched, and why they were not, newest first."""
    during = TimeRange(start=parse_time(since), end=parse_time(until))
    with connect(server, token_file, ca_file) as client:
        check_cameras(client, cameras)
        spans = map(as_json, client.coverage(cameras or (), during, gaps))
        columns = ("camera_id", "start_time", "end_time", "cause", "reason")
        rows = spans if json else ({key: each.get(key) for key in columns} for each in spans)
        print_records(rows, json, "Nothing is on record.")
