"""Puts fusion, the site's map and the outputs of tracks together, for the head."""

import contextlib
import functools
import socket
import sqlite3
from collections.abc import Callable
from typing import Any

from irwatch.fusion.ground import Ground
from irwatch.v1.head_pb2 import FollowTargetsRequest, FollowTargetsResponse
from orchestrator.cameras.setups import Setups
from orchestrator.coverage import causes
from orchestrator.coverage.monitor import Monitor
from orchestrator.head.server import Methods
from orchestrator.history.store import History
from orchestrator.outputs.cot import CotOutput
from orchestrator.outputs.mounts import MountOutput
from orchestrator.outputs.mqtt import MqttTracks
from orchestrator.outputs.sapient import SapientOutput
from orchestrator.outputs.tracks import Output, Picture, TrackOutputs
from orchestrator.settings.service import Settings
from orchestrator.storage.damage import OnDamage
from orchestrator.storage.database import Database
from orchestrator.world import alignment, store
from orchestrator.world.fusion import Fusion
from orchestrator.world.site import Site, read_picture
from workers.ledger.ledger import Ledger

FOLLOW_SECONDS = 1


def outputs_for(settings: Settings) -> list[Output]:
    """All but the mounts. They have read their files, but connect to nothing yet."""
    # Receivers know a camera by an ID that is made from this.
    given, site_id = settings.outputs, settings.name or socket.gethostname()
    return [
        *(CotOutput(each, settings.map, site_id) for each in given.cot),
        *(SapientOutput(each, site_id) for each in given.sapient),
        *map(MqttTracks, given.mqtt),
    ]


class World:
    def __init__(
        self,
        stack: contextlib.ExitStack,
        settings: Settings,
        ledger: Ledger,
        setups: Setups,
        history: History,
        monitor: Monitor,
        on_damage: OnDamage,
    ) -> None:
        self._ledger, self._setups, self._history, self._monitor = ledger, setups, history, monitor
        stored = stack.enter_context(
            store.WorldStore(settings.data_dir / "world.sqlite", on_damage)
        )
        self.fusion = Fusion(stored, settings.retention, history.cursor, monitor.retention_time)
        stack.callback(_save_if_possible, self.fusion)
        self.db, self.site = stored.db, Site(stored.db, ledger, self._set_ground)
        self.outputs = stack.enter_context(TrackOutputs(self._picture))

    def prepare(self, settings: Settings) -> Callable[[], None]:
        """Reads the settings' files. Returns what takes them on."""
        mounts = [
            MountOutput(each, self._ledger, self._setups.set_pose)
            for each in settings.outputs.onvif
        ]
        outputs, picture = [*outputs_for(settings), *mounts], read_picture(settings.map)

        def take_on() -> None:
            self.site.configure(settings, picture)
            self.outputs.configure(outputs)

        return take_on

    def methods(self) -> Methods:
        def stored(query: Callable[..., Any], request: Any) -> Any:
            return self.saved_db().read(lambda db: query(db, request))

        return {
            "FollowTargets": self._follow,
            "QueryTargets": functools.partial(stored, store.query_targets),
            "GetTarget": functools.partial(stored, store.get_target),
            "QueryPoses": functools.partial(stored, store.query_poses),
            "GetMap": self.site.get_map,
            "SetAreas": self.site.set_areas,
            "FitPoses": lambda asked: alignment.fit(
                self._ledger, self._history.db, self.site.poses, asked
            ),
        }

    def saved_db(self) -> Database:
        """A client that has seen a fix finds it."""
        _save_if_possible(self.fusion)
        return self.db

    def _set_ground(self, ground: Ground) -> None:
        self.fusion.fuser.ground = ground

    def _follow(self, request: FollowTargetsRequest) -> FollowTargetsResponse:
        response = FollowTargetsResponse(
            situation=self.fusion.situation(request.sequence, FOLLOW_SECONDS)
        )
        if request.fixes_only:
            response.situation.ClearField("sightings")
        return response

    def _picture(self) -> Picture:
        live = {name: each for name, each in self._monitor.conditions.items() if not each.is_replay}
        poses = {name: pose for name, pose in self.site.poses.items() if name in live}
        faults = {name: live[name].cause for name in poses if live[name].cause != causes.WATCHED}
        return Picture(self.fusion.situation(), poses, faults)


def _save_if_possible(fusion: Fusion) -> None:
    with contextlib.suppress(sqlite3.Error):  # The consumers' loop reports it.
        fusion.save()
