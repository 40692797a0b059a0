"""The process that learns. Its arguments: a folder, the model's classifier, and the one in use."""

import sys
from pathlib import Path

from irwatch.models.store import CLASSIFIER
from irwatch.v1.learning_pb2 import LearningRun
from irwatch.v1.looks_pb2 import JudgedTracks
from orchestrator.evidence.learning import GIVEN, LEARNT, REFUSED, REPORT
from workers.children import work_in_background


def main(folder: Path, base: Path, current: Path) -> None:
    work_in_background()
    import torch

    from irwatch.models.weights import save_model
    from irwatch.training.export import export_classifier
    from irwatch.training.refit import learn

    torch.set_num_threads(1)
    outcome = learn(base, current, JudgedTracks.FromString((folder / GIVEN).read_bytes()))
    if outcome.model:
        save_model(outcome.model, folder / "new" / CLASSIFIER)
        export_classifier(folder / "new" / CLASSIFIER)
    run = LearningRun(
        state=LEARNT if outcome.model else REFUSED,
        reason=outcome.reason,
        held_out=outcome.held_out,
        built_in=outcome.built_in,
    )
    (folder / REPORT).write_bytes(run.SerializeToString())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
