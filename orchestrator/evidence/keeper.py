"""Puts the evidence's parts together, for the head."""

import contextlib
from collections.abc import Callable

from orchestrator.alerts.notices import Notices
from orchestrator.alerts.store import AlertStore
from orchestrator.evidence.cases import Cases
from orchestrator.evidence.clip_store import ClipStore
from orchestrator.evidence.collector import Collector
from orchestrator.evidence.learning import Learning
from orchestrator.evidence.reviews import Reviews
from orchestrator.evidence.verdicts import Verdicts
from orchestrator.settings.service import Settings
from orchestrator.storage.database import Database
from workers.ledger.ledger import Ledger


class Evidence:
    def __init__(
        self,
        stack: contextlib.ExitStack,
        settings: Settings,
        ledger: Ledger,
        alerts: AlertStore,
        history: Database,
        coverage: Database,
        world: Database,
        notices: Notices,
        clock: Callable[[], float],
    ) -> None:
        data, on_damage = settings.data_dir, notices.on_damage
        self._clips = stack.enter_context(ClipStore(data, settings.retention, on_damage, clock))
        self.verdicts = stack.enter_context(Verdicts(data / "learning.sqlite", ledger, on_damage))
        self.learning = stack.enter_context(
            Learning(self.verdicts.db, ledger, settings.model, notices)
        )
        self.collector = Collector(ledger, self._clips)
        self.cases = Cases(
            alerts.db, history, coverage, world, self._clips, settings.name, self.collector.collect
        )
        self.reviews = Reviews(alerts, history, self.verdicts, self.cases.keep_locked)
        self.collector.tasks.insert(0, self.cases.keep_locked)

    def restore(self) -> None:
        """What a restart of Redis may have lost."""
        self.verdicts.restore()
        self.learning.restore()

    def rename(self, old: str, new: str) -> None:
        self.collector.collect()
        self._clips.rename(old, new)
        self.verdicts.rename(old, new)
