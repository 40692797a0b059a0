"""`irwatch track`: the pipeline in one process."""

import contextlib
import functools
import itertools
import queue
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError
from irwatch.sources.address import is_live, shown
from irwatch.v1.types_pb2 import FrameResult, SourceOptions
from orchestrator.cli.options import (
    SOURCE_HELP,
    CameraCa,
    Json,
    Model,
    Nuc,
    OnDevice,
    PasswordFile,
    Profile,
    Rate,
    Raw,
    SetupFile,
    Sweep,
    Username,
    read_setup_file,
    source_options,
)
from orchestrator.cli.output import print_results
from orchestrator.runtime.entry import Failures

if TYPE_CHECKING:
    from irwatch.sources.timeline import Picture

app = Typer()


@app.command()
def track(
    sources: Annotated[list[str], Argument(help=SOURCE_HELP)],
    model: Model = defaults.MODEL,
    nuc: Nuc = defaults.NUC,
    render: Annotated[
        Path | None, Option(metavar="OUT.mp4", help="Also draw the tracks on a video.")
    ] = None,
    frames: Annotated[int | None, Option(min=1, help="Stop each source after this many.")] = None,
    profile: Profile = "",
    raw: Raw = "",
    rate: Rate = 0,
    username: Username = "",
    password_file: PasswordFile = None,
    camera_ca: CameraCa = "",
    setup: SetupFile = None,
    sweep_seconds: Sweep = defaults.SWEEP_SECONDS,
    device: OnDevice = defaults.Device.CPU,
    json: Json = False,
) -> None:
    """Track drones in one process. Each source is one camera."""
    from irwatch.pipeline import Pipeline
    from irwatch.sources.source import camera_id_of

    if render and len(sources) > 1:
        raise BadInputError("--render takes one source")
    if render and render.resolve() == Path(sources[0]).resolve():
        raise BadInputError(f"{render} is the input; render elsewhere")
    options = source_options(profile, raw, rate, username, password_file, camera_ca)
    pipeline, failures = Pipeline(model, nuc, device, sweep_seconds=sweep_seconds), Failures()
    surroundings = read_setup_file(setup)
    stems, names = Counter(map(camera_id_of, sources)), Counter(map(shown, sources))

    def results(number: int, name: str) -> Iterator[FrameResult]:
        # Two of one name are told apart by their paths or, if a hidden query is all, by number.
        camera_id = camera_id_of(name) if stems[camera_id_of(name)] == 1 else shown(name)
        camera_id += f" #{number}" * (names[shown(name)] > 1 and is_live(name))
        with failures.going_on():
            follow = functools.partial(pipeline.track, camera_id, setup=surroundings)
            yield from _track_source(follow, name, options, camera_id, frames, render)

    each = itertools.starmap(results, enumerate(sources, 1))
    # A live camera never ends, so none could wait for its turn.
    print_results(
        _at_once(list(each))
        if len(sources) > 1 and any(map(is_live, sources))
        else itertools.chain(*each),
        json,
    )
    failures.exit()


def _track_source(
    follow: "Callable[[Iterable[Picture]], Iterator[FrameResult]]",
    name: str,
    options: SourceOptions,
    camera_id: str,
    frames: int | None,
    render: Path | None,
) -> Iterator[FrameResult]:
    from irwatch.sources.following import newest_pictures
    from irwatch.sources.live import LiveCamera
    from irwatch.sources.source import open_source, profiled
    from irwatch.util.ahead import read_ahead
    from irwatch.util.progress import with_progress
    from irwatch.visual.render import rendered

    with contextlib.ExitStack() as stack:
        source = stack.enter_context(open_source(name, options))
        read: Iterable[Picture]
        if isinstance(source, LiveCamera):
            read = stack.enter_context(contextlib.closing(newest_pictures(source)))
        else:
            ahead = stack.enter_context(read_ahead(source.pictures()))
            # On a terminal the results themselves show the progress.
            read = with_progress(ahead, camera_id, source.frame_count, bar=not sys.stdout.isatty())
        pictures = itertools.islice(profiled(read, options.profile), frames)
        if render is None:
            yield from follow(pictures)
        else:
            tracked, drawn = itertools.tee(pictures)
            yield from rendered(zip(drawn, follow(tracked), strict=True), render, source.rate)


def _at_once(streams: list[Iterator[FrameResult]]) -> Iterator[FrameResult]:
    merged: queue.Queue[FrameResult | BaseException | None] = queue.Queue(len(streams))

    def forward(stream: Iterator[FrameResult]) -> None:
        try:
            for result in stream:
                merged.put(result)
        except BaseException as error:
            merged.put(error)
        merged.put(None)

    for stream in streams:
        threading.Thread(target=forward, args=(stream,), daemon=True).start()
    for _ in streams:
        while (item := merged.get()) is not None:
            if isinstance(item, BaseException):
                raise item
            yield item
