"""Commands that make and measure models."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError, DuplicateError
from orchestrator.cli.options import Json, Model, Nuc, OnDevice, Sweep
from orchestrator.cli.output import print_records

app = Typer()

Bias = Annotated[
    float | None, Option(min=0, max=1, help="Add a cubic field with this RMS, in full scales.")
]
Stripes = Annotated[
    float | None, Option(min=0, max=1, help="Add column stripes with this sigma, in full scales.")
]
Invert = Annotated[bool, Option("--invert", help="Turn white-hot into black-hot.")]


@app.command()
def train(
    data: Annotated[Path, Argument(help="A folder with COCO, YOLO or MOTChallenge labels.")],
    out: Annotated[Path, Option(help="The model's folder. A run that was stopped goes on.")] = Path(
        "runs/model"
    ),
    recipe: Annotated[
        str | None,
        Option(
            help="A shipped model's name, `classifier`, or a YAML file.",
            show_default="that of --start-from, or default",
        ),
    ] = None,
    start_from: Annotated[str | None, Option(help="Fine-tune this model.")] = None,
    steps: Annotated[int | None, Option(min=1, help="For each stage.")] = None,
    batch_size: Annotated[int | None, Option(min=2, max=4096, help="For each stage.")] = None,
    seed: Annotated[int | None, Option(min=0, max=2**32 - 1)] = None,
    device: Annotated[defaults.Device, Option(help="Where to train.")] = defaults.Device.AUTO,
) -> None:
    """Train a detector or a track classifier, or fine-tune one."""
    from irwatch.models.store import find_weights
    from irwatch.models.weights import torch_device
    from irwatch.training import trainer
    from irwatch.training.plan import plan_training

    start = find_weights(start_from) if start_from else None
    where = torch_device(device)
    plan = plan_training(data, recipe, start, where == "cpu")
    plan = plan.with_stages(steps=steps, batch_size=batch_size)
    plan = plan if seed is None else plan.model_copy(update={"seed": seed})
    print(weights := trainer.train(plan, data, out, start, where), flush=True)
    if start:
        from irwatch.evaluation.comparison import compare

        records = list(compare(plan, data, start, weights))
        with contextlib.redirect_stdout(sys.stderr):  # Scripts read the path from the output.
            print_records(records, json_lines=False)


@app.command()
def export(
    model: Annotated[str, Argument(help="The model's folder.")],
    pictures: Annotated[
        list[Path] | None,
        Argument(help="Typical images, clips or folders. The default is simulated scenes."),
    ] = None,
) -> None:
    """Quantise a model to int8 for the CPU. `--model` then runs the export."""
    from irwatch.models.store import find_weights
    from irwatch.training import export

    weights = find_weights(model)
    export.export(weights, export.typical_pictures(pictures or []))
    print(weights.parent)


@app.command("eval")
def evaluate(
    labelled: Annotated[
        list[Path] | None,
        Argument(
            help="COCO files; YOLO image folders; clips with MOTChallenge text, or their folder."
        ),
    ] = None,
    backgrounds: Annotated[
        list[Path] | None,
        Option(help="A clip without targets, or a folder of such stills or clips."),
    ] = None,
    model: Model = defaults.MODEL,
    nuc: Nuc = defaults.NUC,
    device: OnDevice = defaults.Device.CPU,
    sweep_seconds: Sweep = defaults.SWEEP_SECONDS,
    bias: Bias = None,
    stripes: Stripes = None,
    invert: Invert = False,
    unidentified: Annotated[
        bool, Option("--unidentified", help="Count `unidentified` alerts too, and allow 3 s.")
    ] = False,
    sheet: Annotated[
        Path | None, Option(help="Draw every false and missed alert into this new PNG file.")
    ] = None,
    json: Json = False,
) -> None:
    """Score the pipeline on labelled stills and clips."""
    from irwatch.evaluation import run
    from irwatch.pipeline import Pipeline
    from irwatch.simulation.faults import Faults
    from irwatch.site.events import TARGET, TRACK_KINDS

    if not labelled and not backgrounds:
        raise BadInputError("name something to score")
    if sheet and sheet.suffix.lower() != ".png":
        raise BadInputError(f"the sheet is a .png file, and not {sheet}")
    if sheet and sheet.exists():
        raise DuplicateError(f"{sheet} exists")
    kinds = TRACK_KINDS if unidentified else [TARGET]
    pipeline, faults = (
        Pipeline(model, nuc, device, sweep_seconds=sweep_seconds),
        Faults(bias, stripes, invert),
    )
    print_records(
        run.evaluate(pipeline, labelled or [], backgrounds or [], faults, kinds, sheet), json
    )


@app.command()
def degrade(
    source: Annotated[Path, Argument(metavar="IN", help="A clean image, or a folder of them.")],
    target: Annotated[Path, Argument(metavar="OUT", help="A new folder.")],
    bias: Bias = 0.27,
    stripes: Stripes = None,
    invert: Invert = False,
) -> None:
    """Pair each clean image with a 16-bit PNG of the same name that has a random bias field."""
    from irwatch.simulation.faults import Faults, FaultyCamera
    from irwatch.sources.images import images_in, read_image, write_image
    from irwatch.util.progress import with_progress

    paths = images_in(source)
    for seed, path in enumerate(with_progress(paths, source.name, len(paths))):
        if (pair := target / f"{path.stem}.png").exists():
            raise DuplicateError(f"{pair} exists")
        write_image(pair, FaultyCamera(Faults(bias, stripes, invert), seed)(read_image(path)))
