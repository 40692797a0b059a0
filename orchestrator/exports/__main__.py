"""The process that makes one file. Its arguments: a method, and a folder with its request."""

import json
import sys
from pathlib import Path

from irwatch.errors import IrwatchError, UnavailableError
from irwatch.v1 import review_pb2
from orchestrator.frontend.files import FAILURE, OUTPUT, REQUEST
from workers.children import work_in_background


def main(method: str, folder: Path) -> None:
    work_in_background()
    from orchestrator.exports.evidence import write_clip, write_evidence
    from orchestrator.exports.labels import write_labels
    from orchestrator.exports.reader import CaseReader

    writers = {"GetClip": write_clip, "GetEvidence": write_evidence, "ExportLabels": write_labels}
    request = getattr(review_pb2, f"{method}Request").FromString((folder / REQUEST).read_bytes())
    try:
        writers[method](CaseReader(sys.stdin.read(), folder), request, folder / OUTPUT)  # type: ignore[operator]
    except (IrwatchError, OSError) as error:
        kind = type(error) if isinstance(error, IrwatchError) else UnavailableError
        (folder / FAILURE).write_text(json.dumps([kind.__name__, str(error)]))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
