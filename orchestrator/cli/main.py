"""The `irwatch` command."""

from typer import Typer

from orchestrator.cli import local, models, operating, remote, serving, track
from orchestrator.runtime.entry import run_main

app = Typer(
    help="Detects and tracks small drones in infrared video.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (serving, remote, operating, track, local, models):
    app.add_typer(commands.app)


def main() -> None:
    run_main(app)
