"""Commands that need no service."""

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
from irwatch.errors import BadInputError, DuplicateError, IrwatchError
from irwatch.results import make_result
from irwatch.sources.address import is_live, shown
from irwatch.v1.types_pb2 import FrameResult, SourceOptions
from orchestrator.cli.options import (
    CameraCa,
    Json,
    MinScore,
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
from orchestrator.cli.output import print_fields, print_results
from orchestrator.entry import error_line

if TYPE_CHECKING:
    from irwatch.sources.timeline import Picture

app = Typer()

FLAT_FRAMES = 1000
SOURCE_HELP = "A video, a stack, a folder of frames, a URL, a V4L2 device, or sim:SEED."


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
    stems = Counter(map(camera_id_of, sources))

    def results(name: str) -> Iterator[FrameResult]:
        # Two files of one name are told apart by their paths.
        camera_id = camera_id_of(name) if stems[camera_id_of(name)] == 1 else shown(name)
        with failures.going_on():
            follow = functools.partial(pipeline.track, camera_id, setup=surroundings)
            yield from _track_source(follow, name, options, camera_id, frames, render)

    each = map(results, sources)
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
    from irwatch.ahead import read_ahead
    from irwatch.progress import with_progress
    from irwatch.render import rendered
    from irwatch.sources.live import LiveCamera, reconnecting
    from irwatch.sources.source import open_source, profiled

    with contextlib.ExitStack() as stack:
        source = stack.enter_context(open_source(name, options))
        if isinstance(source, LiveCamera):
            read = reconnecting(source)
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

    def pour(stream: Iterator[FrameResult]) -> None:
        try:
            for result in stream:
                merged.put(result)
        except BaseException as error:
            merged.put(error)
        merged.put(None)

    for stream in streams:
        threading.Thread(target=pour, args=(stream,), daemon=True).start()
    for _ in streams:
        while (item := merged.get()) is not None:
            if isinstance(item, BaseException):
                raise item
            yield item


@app.command()
def probe(
    source: Annotated[str, Argument(help=SOURCE_HELP)],
    profile: Profile = "",
    raw: Raw = "",
    rate: Rate = 0,
    username: Username = "",
    password_file: PasswordFile = None,
    camera_ca: CameraCa = "",
    json: Json = False,
) -> None:
    """Say what a source is, and what is wrong with it."""
    from irwatch import probe

    options = source_options(profile, raw, rate, username, password_file, camera_ca)
    print_fields(probe.probe(source, options), json)


@app.command()
def detect(
    images: Annotated[list[Path], Argument(help="Images, or folders of them.")],
    min_score: MinScore = defaults.MIN_SCORE,
    profile: Profile = "",
    model: Model = defaults.MODEL,
    nuc: Nuc = defaults.NUC,
    device: OnDevice = defaults.Device.CPU,
    json: Json = False,
) -> None:
    """Find drones in unrelated stills, without tracking."""
    from irwatch.nuc.sight import SightCheck
    from irwatch.pipeline import Pipeline
    from irwatch.progress import with_progress
    from irwatch.sources.images import images_in, read_pages
    from irwatch.sources.profiles import apply_profile, check_profile
    from irwatch.sources.source import camera_id_of

    pipeline, failures = Pipeline(model, nuc, device), Failures()
    check_profile(profile)
    paths = []
    for image in images:
        with failures.going_on():
            paths += images_in(image)

    def results() -> Iterator[FrameResult]:
        for path in with_progress(paths, "images", len(paths), bar=not sys.stdout.isatty()):
            with failures.going_on():
                count, read = read_pages(path)
                for page in range(count):
                    pixels = apply_profile(read(page), profile)
                    detections = pipeline.describe(pixels, min_score)
                    blind = not detections and bool(SightCheck().check(pixels).fault)
                    yield make_result(
                        camera_id_of(str(path)),
                        page,
                        path.stat().st_mtime_ns,
                        detections,
                        blind,
                        shape=pixels.shape,
                    )

    print_results(results(), json)
    failures.exit()


@app.command()
def correct(
    source: Annotated[
        Path, Argument(metavar="IN", help="An image, a video or a folder of frames.")
    ],
    target: Annotated[Path, Argument(metavar="OUT")],
    nuc: Nuc = defaults.NUC,
    model: Annotated[
        str, Option(help="`unicd` stands for --nuc unicd; no other model corrects.")
    ] = defaults.MODEL,
    profile: Profile = "",
    raw: Raw = "",
    rate: Rate = 0,
) -> None:
    """Correct non-uniformity alone. Size, depth, scale and file names are kept."""
    from irwatch.nuc.camera import CameraNuc
    from irwatch.nuc.files import correct_files
    from irwatch.nuc.methods import open_method

    # A paper's model brings its own correction, unless another is asked for.
    name = model if nuc == defaults.NUC and model == "unicd" else nuc
    correct_files(source, target, CameraNuc(open_method(name)), source_options(profile, raw, rate))


@app.command()
def calibrate(
    cold: Annotated[str, Argument(help="An image, a video or a folder of an even, cold surface.")],
    hot: Annotated[str, Argument(help="The same of a warmer one.")],
    target: Annotated[Path, Argument(metavar="OUT", help="The file to give to --nuc.")],
    profile: Profile = "",
    raw: Raw = "",
) -> None:
    """Measure each pixel's gain and offset from two flat fields."""
    from irwatch.nuc import calibration
    from irwatch.sources.source import open_source, profiled

    if target.exists():
        raise DuplicateError(f"{target} exists; a calibration is never overwritten")
    options = source_options(profile, raw, 0)
    with open_source(cold, options) as low, open_source(hot, options) as high:
        result = calibration.calibrate(
            *(
                (p.pixels for p in itertools.islice(profiled(s.pictures(), profile), FLAT_FRAMES))
                for s in (low, high)
            )
        )
    result.save(target)
    print(f"{target}: {len(result.dead)} dead pixels")


class Failures:
    """One bad file is reported, and the others are still processed."""

    def __init__(self) -> None:
        self._count = 0

    @contextlib.contextmanager
    def going_on(self) -> Iterator[None]:
        try:
            yield
        except (IrwatchError, OSError) as error:
            print(error_line(error), file=sys.stderr)
            self._count += 1

    def exit(self) -> None:
        if self._count:
            raise SystemExit(1)
