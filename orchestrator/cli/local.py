"""Commands that need no service."""

import contextlib
import itertools
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError, DuplicateError, IrwatchError
from irwatch.results import make_detection, make_result
from irwatch.v1.types_pb2 import FrameResult
from orchestrator.cli.options import Json, MinScore, Model, Nuc, OnDevice
from orchestrator.cli.output import print_results
from orchestrator.entry import error_line

if TYPE_CHECKING:
    from irwatch.pipeline import Pipeline

app = Typer()


@app.command()
def track(
    sources: Annotated[list[str], Argument(help="Videos, folders of frames, or sim:SEED.")],
    model: Model = defaults.MODEL,
    nuc: Nuc = defaults.NUC,
    render: Annotated[
        Path | None, Option(metavar="OUT.mp4", help="Also draw the tracks on a video.")
    ] = None,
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
    pipeline, failures = Pipeline(model, nuc, device), Failures()
    stems = Counter(map(camera_id_of, sources))

    def results() -> Iterator[FrameResult]:
        for name in sources:
            # Two files of one name are told apart by their paths.
            camera_id = camera_id_of(name) if stems[camera_id_of(name)] == 1 else name
            with failures.going_on():
                yield from _track_source(pipeline, name, camera_id, render)

    print_results(results(), json)
    failures.exit()


def _track_source(
    pipeline: "Pipeline", name: str, camera_id: str, render: Path | None
) -> Iterator[FrameResult]:
    from irwatch.progress import with_progress
    from irwatch.render import rendered
    from irwatch.sources.source import open_source

    with open_source(name) as source:
        # On a terminal the results themselves show the progress.
        pictures = with_progress(
            source.pictures(), camera_id, source.frame_count, bar=not sys.stdout.isatty()
        )
        if render is None:
            yield from pipeline.track(camera_id, pictures)
        else:
            tracked, drawn = itertools.tee(pictures)
            yield from rendered(
                zip(drawn, pipeline.track(camera_id, tracked), strict=True), render, source.rate
            )


@app.command()
def detect(
    images: Annotated[list[Path], Argument(help="Images, or folders of them.")],
    min_score: MinScore = defaults.MIN_SCORE,
    model: Model = defaults.MODEL,
    nuc: Nuc = defaults.NUC,
    device: OnDevice = defaults.Device.CPU,
    json: Json = False,
) -> None:
    """Find drones in unrelated stills, without tracking."""
    from irwatch.nuc.blind import is_blind
    from irwatch.pipeline import Pipeline
    from irwatch.progress import with_progress
    from irwatch.sources.images import images_in, read_image
    from irwatch.sources.source import camera_id_of

    pipeline, failures = Pipeline(model, nuc, device), Failures()
    paths = []
    for image in images:
        with failures.going_on():
            paths += images_in(image)

    def results() -> Iterator[FrameResult]:
        for path in with_progress(paths, "images", len(paths), bar=not sys.stdout.isatty()):
            with failures.going_on():
                pixels = read_image(path)
                found = pipeline.detect(pixels, min_score)
                rows = (found.boxes, found.scores, found.class_probabilities)
                detections = map(make_detection, *(each.tolist() for each in rows))
                yield make_result(
                    camera_id_of(str(path)),
                    0,
                    path.stat().st_mtime_ns,
                    detections,
                    is_blind(pixels),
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
) -> None:
    """Correct non-uniformity alone. Size, depth, scale and file names are kept."""
    from irwatch.nuc.camera import CameraNuc
    from irwatch.nuc.files import correct_files
    from irwatch.nuc.methods import open_method

    # A paper's model brings its own correction, unless another is asked for.
    name = model if nuc == defaults.NUC and model == "unicd" else nuc
    correct_files(source, target, CameraNuc(open_method(name)))


@app.command()
def calibrate(
    cold: Annotated[str, Argument(help="An image, a video or a folder of an even, cold surface.")],
    hot: Annotated[str, Argument(help="The same of a warmer one.")],
    target: Annotated[Path, Argument(metavar="OUT", help="The file to give to --nuc.")],
) -> None:
    """Measure each pixel's gain and offset from two flat fields."""
    from irwatch.nuc import calibration
    from irwatch.sources.source import open_source

    if target.exists():
        raise DuplicateError(f"{target} exists; a calibration is never overwritten")
    with open_source(cold) as low, open_source(hot) as high:
        result = calibration.calibrate(*((p.pixels for p in s.pictures()) for s in (low, high)))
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
