"""Fetches the classifiers that the site has learnt, which may be newer than this worker."""

import tempfile
from pathlib import Path

from irwatch.models.store import CLASSIFIER, write_files
from workers.ledger.ledger import Ledger


class LearntClassifiers:
    def __init__(self, durable_url: str) -> None:
        self._ledger = Ledger(durable_url)
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def path_of(self, digest: str) -> str:
        """Empty if another has replaced it meanwhile, for then a new lease is on its way."""
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="irwatch-classifiers-")
        folder = Path(self._folder.name, digest)
        if not folder.exists():
            if not (stored := self._ledger.classifier_files(digest)):
                return ""
            write_files(stored.files, folder)
        return str(folder / CLASSIFIER)
