"""Writes the running service's cameras and settings as a site file."""

import io
from collections.abc import Sequence
from typing import Any

from google.protobuf.json_format import MessageToDict
from pydantic import SecretStr
from ruamel.yaml import YAML

from irwatch.sources.address import HIDDEN, shown
from irwatch.v1.setup_pb2 import Area
from orchestrator.settings.alerts import Endpoint
from orchestrator.settings.service import Settings
from orchestrator.settings.world import Mount
from workers.ledger.ledger import Ledger
from workers.ledger.record import CameraRecord, hidden_options

HEADER = f"""\
# {HIDDEN} stands for a secret. A service that has the camera keeps the one that it has.
# For a receiver or a Redis, or on another service, write it in again.
"""
# SourceOptions' fields that a site file calls otherwise.
KEYS = {"frame_rate": "rate", "ca_file": "camera_ca"}


def export_site(settings: Settings, ledger: Ledger, areas: Sequence[Area] = ()) -> str:
    """`settings` are as they were given."""
    values = settings.model_dump(mode="json", exclude_unset=True)
    values |= {
        key: f"redis://{HIDDEN}" for key in ("redis_url", "frame_redis_url") if values.get(key)
    }
    alerts = settings.alerts.model_dump(mode="json", exclude_unset=True)
    for key in alerts.keys() & {"webhooks", "mqtt"}:
        alerts[key] = [_receiver(each) for each in getattr(settings.alerts, key)]
    parts = {
        "alerts": alerts,
        "outputs": {key: list(map(_receiver, items)) for key, items in settings.outputs if items},
        "map": settings.map.model_dump(mode="json", exclude_unset=True),
        "areas": [
            {"name": each.name, "points": [[p.latitude, p.longitude] for p in each.points]}
            for each in areas
        ],
    }
    records, text = ledger.cameras(), io.StringIO()
    cameras = [_camera(each, ledger) for each in records if each.spec.source]
    writer = YAML(typ="safe", pure=True)
    writer.representer.sort_base_mapping_type_on_output = False
    writer.width = 100
    writer.dump(
        values | {key: part for key, part in parts.items() if part} | {"cameras": cameras}, text
    )
    pushed = (each.spec.camera_id for each in records if not each.spec.source)
    notes = "".join(f"# {name!r} is pushed, so no site file can hold it.\n" for name in pushed)
    return HEADER + notes + text.getvalue()


def _camera(record: CameraRecord, ledger: Ledger) -> dict[str, Any]:
    spec = record.spec
    options, setup = (
        MessageToDict(each, preserving_proto_field_name=True)
        for each in (hidden_options(spec), ledger.setup(record.key).setup)
    )
    for zone in setup.get("zones", ()):
        zone["points"] = [[point.get("x", 0), point.get("y", 0)] for point in zone["points"]]
    own = {name: getattr(spec, name) for name in ("realtime", "loop", "calibration")}
    return (
        {"id": spec.camera_id, "source": shown(spec.source)}
        | {name: value for name, value in own.items() if value}
        | {KEYS.get(name, name): value for name, value in options.items()}
        | setup
    )


def _receiver(receiver: Endpoint | Mount) -> dict[str, Any]:
    values = receiver.model_dump(mode="json", exclude_unset=True)
    values |= {key: HIDDEN for key in values if isinstance(getattr(receiver, key), SecretStr)}
    if isinstance(receiver, Mount):
        return values | ({"url": receiver.url.get_secret_value()} if "url" in values else {})
    has_path = receiver.url.get_secret_value().rstrip("/") != receiver.name
    return values | {"url": receiver.name + f"/{HIDDEN}" * has_path}
