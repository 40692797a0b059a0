"""Commands that make and measure models."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from irwatch import defaults
from irwatch.errors import BadInputError
from orchestrator.cli.options import Json, Model, Nuc, OnDevice
from orchestrator.cli.output import print_records

app = Typer()

CALIBRATION_PICTURES = 200


@app.command()
def train(
    data: Annotated[Path, Argument(help="The folder that the recipe's paths lie under.")],
    out: Annotated[Path, Option(help="The model's folder. A run that was stopped goes on.")] = Path(
        "runs/model"
    ),
    recipe: Annotated[
        Path | None, Option(help="A YAML file. The default is the shipped model's.")
    ] = None,
    steps: Annotated[
        int | None, Option(min=1, help="For each network; overrides the recipe.")
    ] = None,
    start_from: Annotated[str | None, Option(help="Fine-tune this model.")] = None,
) -> None:
    """Train a detector."""
    from irwatch.detect.store import find_weights
    from irwatch.training import trainer
    from irwatch.training.recipe import DEFAULT_RECIPE, read_recipe

    plan = read_recipe(recipe or DEFAULT_RECIPE)
    plan = plan.with_steps(steps) if steps else plan
    print(trainer.train(plan, data, out, find_weights(start_from) if start_from else None))


@app.command()
def export(
    model: Annotated[str, Argument(help="The model's folder.")],
    pictures: Annotated[
        list[Path] | None,
        Argument(help="Typical images, or folders of them. The default is simulated scenes."),
    ] = None,
) -> None:
    """Quantise a model to int8 for the CPU. `--model` then runs the export."""
    from irwatch.detect.store import find_weights
    from irwatch.simulation.scene import Scene, SceneSettings
    from irwatch.sources.images import images_in, read_image
    from irwatch.training import export

    weights = find_weights(model)
    paths = [image for path in pictures or [] for image in images_in(path)]
    samples = [read_image(path) for path in paths[:: len(paths) // CALIBRATION_PICTURES + 1]]
    samples = samples or [
        Scene(SceneSettings(seed=seed, drones=20)).render(0) for seed in range(16)
    ]
    export.export(weights, samples)
    print(weights.parent)


@app.command("eval")
def evaluate(
    labelled: Annotated[
        list[Path] | None,
        Argument(
            help="COCO files; videos with MOTChallenge text beside them; folders of those videos."
        ),
    ] = None,
    backgrounds: Annotated[
        list[Path] | None, Option(help="A folder of stills without targets.")
    ] = None,
    model: Model = defaults.MODEL,
    nuc: Nuc = defaults.NUC,
    device: OnDevice = defaults.Device.CPU,
    json: Json = False,
) -> None:
    """Score the pipeline on labelled stills and clips."""
    from irwatch.evaluation import run
    from irwatch.pipeline import Pipeline

    if not labelled and not backgrounds:
        raise BadInputError("name something to score")
    print_records(
        run.evaluate(Pipeline(model, nuc, device), labelled or [], backgrounds or []), json
    )
