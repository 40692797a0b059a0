"""Commands for a site as a whole: its file, and its data."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError, DuplicateError, IrwatchError
from orchestrator.cli.options import CaFile, Server, TokenFile
from orchestrator.cli.remote import connect
from orchestrator.runtime.entry import Failures

app = Typer()

DataDir = Annotated[Path | None, Option(help="As for `serve`.")]


@app.command()
def check(
    file: Annotated[Path, Argument(help="A site file.")],
    data_dir: DataDir = None,
    media_dir: DataDir = None,
    connects: Annotated[
        bool, Option("--connect", help="Also take a picture from each live camera.")
    ] = False,
) -> None:
    """Check a site file as `serve` would, and say what will alert on each of its cameras."""
    from irwatch.site.review import review
    from irwatch.sources.address import HIDDEN
    from orchestrator.cameras.specs import source_spec
    from orchestrator.cameras.trial import try_source
    from orchestrator.head.world import outputs_for
    from orchestrator.outputs.delivery import senders_for
    from orchestrator.runtime.service import checked
    from orchestrator.settings.service import load_settings
    from orchestrator.world.site import read_picture

    settings = checked(load_settings(file, data_dir=data_dir, media_dir=media_dir))
    receivers, failures = senders_for(settings.alerts, dict), Failures()
    outputs_for(settings)
    read_picture(settings.map)
    for camera in settings.cameras or ():
        with failures.going_on():
            try:
                spec = source_spec(request := camera.as_request(), settings.media)
                is_whole = HIDDEN not in (spec.options.password, spec.source[-len(HIDDEN) :])
                fault = try_source(spec).fault if connects and is_whole else ""
            except IrwatchError as error:
                raise BadInputError(f"{file}: camera {camera.id!r}: {error}") from None
            alerts, warnings = review(request.setup, settings.alerts.rule_messages)
            if fault:
                warnings.append(f"It is blind: {fault}.")
            if not spec.realtime and not settings.alerts.send_replays:
                warnings.append("Without `realtime`, it is a replay, whose alerts are not sent.")
            print("\n  ".join([camera.id, *alerts, *(f"Warning: {each}" for each in warnings)]))
    failures.exit()
    names = ", ".join(each.name for each in receivers) or "only the console and the API"
    print(f"{file} is sound. Alerts go to {names}.")


@app.command("site")
def export_site(
    target: Annotated[
        Path | None, Argument(metavar="OUT", help="A new file.", show_default="standard output")
    ] = None,
    server: Server = defaults.SERVER,
    token_file: TokenFile = None,
    ca_file: CaFile = None,
) -> None:
    """Write the running service's cameras, zones, rules and settings as a site file."""
    if target and target.exists():
        raise DuplicateError(f"{target} exists")
    with connect(server, token_file, ca_file) as client:
        text = client.export_site()
    (target.write_text if target else sys.stdout.write)(text)


@app.command()
def backup(
    target: Annotated[Path, Argument(metavar="OUT", help="A new folder.")],
    config: Annotated[Path | None, Option(help="The service's site file.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Copy the data folder, also while the service runs. To restore, serve from the copy."""
    from orchestrator.settings.service import load_settings
    from orchestrator.storage.backup import back_up

    back_up(load_settings(config, data_dir=data_dir).data_dir, target)
    print(target)
