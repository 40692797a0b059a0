"""The `irwatch` command."""

import importlib.metadata
from typing import Annotated

from typer import Exit, Option, Typer

from orchestrator.cli import (
    cameras,
    local,
    locating,
    models,
    operating,
    remote,
    reviewing,
    serving,
    site,
    track,
)
from orchestrator.runtime.entry import run_main

app = Typer(
    help="Detects and tracks small drones in infrared video.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (
    serving,
    site,
    cameras,
    remote,
    operating,
    reviewing,
    locating,
    track,
    local,
    models,
):
    app.add_typer(commands.app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"irwatch {importlib.metadata.version('irwatch')}")
        raise Exit


@app.callback()
def _options(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    run_main(app)
