"""Commands on stills and sources, which need no service."""

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError, DuplicateError
from irwatch.results.build import make_result
from irwatch.v1.types_pb2 import FrameResult
from orchestrator.cli.options import (
    SOURCE_HELP,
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
    Username,
    source_options,
)
from orchestrator.cli.output import print_fields, print_results
from orchestrator.runtime.entry import Failures

app = Typer()

FLAT_FRAMES = 1000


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
    from irwatch.pipeline import probe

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
    from irwatch.detect import crowding
    from irwatch.models.store import model_id
    from irwatch.pipeline import Pipeline
    from irwatch.scene.health import FrameHealth
    from irwatch.scene.pyramid import Pyramid
    from irwatch.sources.images import images_in, read_pages
    from irwatch.sources.profiles import apply_profile, check_profile
    from irwatch.sources.source import camera_id_of
    from irwatch.util.progress import with_progress

    pipeline, failures = Pipeline(model, nuc, device), Failures()
    check_profile(profile)
    paths = []
    for image in images:
        with failures.going_on():
            paths += images_in(image)

    def results() -> Iterator[FrameResult]:
        name = model_id(model)
        for path in with_progress(paths, "images", len(paths), bar=not sys.stdout.isatty()):
            with failures.going_on():
                count, read = read_pages(path)
                for page in range(count):
                    pixels = apply_profile(read(page), profile)
                    detections = pipeline.describe(pixels, min_score)
                    blind = not detections and bool(FrameHealth().examine(pixels, Pyramid(pixels)))
                    is_crowded = crowding.is_crowded([d.score for d in detections], pixels.shape)
                    yield make_result(
                        camera_id_of(str(path)),
                        page,
                        path.stat().st_mtime_ns,
                        detections,
                        blind,
                        crowding.NOTICE if is_crowded else "",
                        pixels.shape,
                        name,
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
    from irwatch.pipeline.correct import correct_files

    # A paper's model brings its own correction, unless another is asked for.
    name = model if nuc == defaults.NUC and model == "unicd" else nuc
    correct_files(source, target, name, source_options(profile, raw, rate))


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
        if any(getattr(each, "scale", None) for each in (low, high)):
            raise BadInputError("a calibration needs the sensor's counts, and not temperatures")
        result = calibration.calibrate(
            *(
                (p.pixels for p in itertools.islice(profiled(s.pictures(), profile), FLAT_FRAMES))
                for s in (low, high)
            )
        )
    result.save(target)
    print(f"{target}: {len(result.dead)} dead pixels")
