"""Logs on standard error: lines for people, or JSON Lines. Fields come from `extra`."""

import json
import logging
import os
from datetime import UTC, datetime
from typing import Any

# Child processes take the format from here.
FORMAT_VARIABLE = "IRWATCH_LOG_FORMAT"
PACKAGES = ("irwatch", "workers", "orchestrator", "__main__")
FIELDS = ("camera_id", "state", "alert_id", "event", "stage", "node")


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line: dict[str, Any] = {
            "time": time.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": super().format(record),
        }
        return json.dumps(line | {key: vars(record)[key] for key in FIELDS if key in vars(record)})


def start_logging(handler: logging.Handler | None = None) -> None:
    if handler is None:
        handler = logging.StreamHandler()
        handler.setFormatter(
            _JsonFormatter()
            if os.environ.get(FORMAT_VARIABLE) == "json"
            else logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        )
    logging.root.handlers = [handler]
    for package in PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
