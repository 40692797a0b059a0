"""Commands for alerts and coverage."""

import sys
from typing import Annotated

from typer import Option, Typer

from irwatch import defaults
from irwatch.client import TimeRange
from irwatch.errors import BadInputError
from irwatch.results.export import export_alerts
from irwatch.results.json_form import as_json, format_time
from irwatch.v1.alerts_pb2 import Alert
from orchestrator.cli.options import CaFile, Cameras, Json, Server, TokenFile
from orchestrator.cli.output import print_json, print_records
from orchestrator.cli.remote import Since, check_cameras, connect, parse_time

app = Typer()


@app.command()
def alerts(
    cameras: Cameras = None,
    active: Annotated[bool, Option("--active", help="Only those that have not ended.")] = False,
    kinds: Annotated[list[str] | None, Option("--kind", help="Only this kind, as target.")] = None,
    review: Annotated[
        str, Option(help="Only those waiting, unreviewed, acknowledged, locked, or with a verdict.")
    ] = "",
    since: Since = None,
    until: Since = None,
    format: Annotated[str | None, Option(help="Export as csv or jsonl.")] = None,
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
    if (follow or cursor) and (since or until or kinds or review or format):
        raise BadInputError("--follow takes no --since, --until, --kind, --review or --format")
    with connect(server, token_file, ca_file) as client:
        check_cameras(client, cameras)
        if not (follow or cursor):
            stored = client.alerts(cameras or (), during, active, kinds or (), review)
            if format:
                sys.stdout.writelines(export_alerts(stored, format))
            else:
                print_records(map(as_json if json else alert_row, stored), json, "No alerts.")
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


def alert_row(alert: Alert) -> dict[str, object]:
    fields = as_json(alert)
    row = {key: fields.get(key) for key in ("alert_id", "start_time", "end_time")}
    review = alert.HasField("review") and (alert.review.verdict or "acknowledged")
    return row | {"review": review or None, "summary": _marked(alert)}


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
