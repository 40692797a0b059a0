"""`irwatch demo`: a real service, simulated cameras, their console, and their tracks as text."""

import contextlib
import itertools
import logging
import math
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from rich.columns import Columns
from rich.console import Console
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from irwatch.client import Client
from irwatch.errors import IrwatchError
from irwatch.geometry.earth import places_around
from irwatch.results.json_form import as_json
from irwatch.simulation.scene import Scene, SceneSettings, pose_of
from irwatch.simulation.world import ORIGIN
from irwatch.types import Pixels
from irwatch.v1.setup_pb2 import Area, CameraSetup, Place
from irwatch.v1.types_pb2 import Detection, FrameResult
from orchestrator.cli.output import print_records, print_results
from orchestrator.console import console_url
from orchestrator.runtime.processes import until_signalled
from orchestrator.runtime.service import running_service
from orchestrator.settings.service import Settings

TRACK_COLUMNS = ("track_id", "camera_id", "label", "score", "detection_count")
NAMES = ("north", "east", "south", "west")
COLOURS = ("green", "yellow", "cyan", "magenta")
MAP_COLUMNS, MAP_ROWS = 35, 6
LISTED_TRACKS = 3
TRAIL_FRAMES = 100
SCENE = SceneSettings()
UNWATCHED_SECONDS = 20
RECORDING, RECORDED_FRAMES = "recording", 150
# The metres from the middle at which the cameras stand, and the corners of an area.
DISTANCE = 130
APRON = ((5, -35, 0), (55, -25, 0), (50, 35, 0), (0, 25, 0))
FPS = 12  # Two cores then have room for a browser too.

Views = dict[str, deque[FrameResult]]


def run_demo(cameras: int, seconds: float | None, http_port: int) -> None:
    logging.disable(logging.INFO)  # Its lines would break up the picture of the tracks.
    console = Console()
    if seconds is None:
        seconds = 0 if sys.stdout.isatty() else UNWATCHED_SECONDS
    print("Starting Ray, Redis and the workers...", file=sys.stderr)
    with until_signalled(), contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="irwatch-demo-")))
        settings = Settings(data_dir=folder, port=0, http_port=http_port)
        settings, maintain, _ = stack.enter_context(running_service(settings))
        client = stack.enter_context(Client(settings.address, retry_seconds=0))
        print(
            f"The console is at {console_url(settings)} and the API at {settings.address}; "
            f"try `irwatch watch --server {settings.address}`.",
            file=sys.stderr,
        )
        corners = places_around(ORIGIN, np.array(APRON)).tolist()
        client.set_areas(
            [Area(name="apron", points=[Place(latitude=a, longitude=b) for a, b, _ in corners])]
        )
        views: Views = {}
        for number in range(cameras):
            name = NAMES[number] if number < len(NAMES) else f"camera-{number + 1}"
            view = _view(number)
            source, pose = (
                f"sim:{number}?{urlencode(view)}",
                pose_of(SceneSettings.model_validate(view)),
            )
            pose.pointing_error = 0.1
            client.add_camera(name, source, realtime=True, setup=CameraSetup(pose=pose))
            views[name] = deque(maxlen=TRAIL_FRAMES)
        threading.Thread(target=_subscribe, args=(client, views), daemon=True).start()
        if sys.stdout.isatty() and (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            _open_browser(console_url(settings))

        threading.Thread(
            target=_review_one, args=(client, console_url(settings)), daemon=True
        ).start()
        end = time.monotonic() + (seconds or math.inf)
        with (
            contextlib.suppress(KeyboardInterrupt),
            Live(console=console, auto_refresh=False, transient=not console.is_terminal) as live,
        ):
            while time.monotonic() < end:
                time.sleep(0.1 if console.is_terminal else 1)
                maintain()
                if console.is_terminal:
                    live.update(
                        Columns([_panel(name, list(view)) for name, view in views.items()]),
                        refresh=True,
                    )
                else:
                    print_results([view[-1] for view in views.values() if view], json_lines=False)
        print()
        tracks = [
            {key: each[key] for key in TRACK_COLUMNS} for each in map(as_json, client.tracks())
        ]
        print_records([*map(as_json, client.cameras()), *tracks], json_lines=False)


def _view(number: int) -> dict[str, int]:
    """The named cameras stand on their names' sides of one world, and the others between them."""
    turn, side = divmod(number, len(NAMES))
    angle = math.radians(90 * side + 22.5 * turn + 12)
    east, north = (round(DISTANCE * each(angle)) for each in (math.sin, math.cos))
    return {"world": 1, "drones": LISTED_TRACKS, "east": east, "north": north, "fps": FPS}


def _open_browser(url: str) -> None:
    """In a session of its own, so that it neither writes on the terminal nor ends with Ctrl-C."""
    subprocess.Popen(
        [sys.executable, "-P", "-m", "webbrowser", "-t", url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _subscribe(client: Client, views: Views) -> None:
    with contextlib.suppress(IrwatchError):  # The demo has ended.
        for response in client.subscribe(include_empty=True):
            if response.HasField("result") and response.result.camera_id in views:
                views[response.result.camera_id].append(response.result)


def _review_one(client: Client, url: str) -> None:
    """Replays a recording, which has its clip at once, and reviews its alert as a guard would."""
    with contextlib.suppress(IrwatchError, ValueError):  # The demo has ended.
        list(client.push_frames(RECORDING, _recording()))
        for alert in itertools.islice(client.alerts([RECORDING], kinds=["target"]), 1):
            client.review(alert.alert_id, "drone", "A simulated drone.", reviewer="the demo")
            print(
                f"A reviewed alert's clip is at {url}#/alert?id={alert.alert_id}", file=sys.stderr
            )
        client.remove_camera(RECORDING)


def _recording() -> Iterator[Pixels]:
    scene = Scene(SceneSettings(seed=3, width=320, height=256, drones=1, size=12))
    return map(scene.render, range(RECORDED_FRAMES))


def _panel(name: str, results: list[FrameResult]) -> Panel:
    """A map of the picture with each track's trail, above a list of the tracks."""
    current = results[-1].detections[:LISTED_TRACKS] if results else []
    colours = {each.track_id: colour for each, colour in zip(current, COLOURS, strict=False)}
    grid = [[Text(" ")] * MAP_COLUMNS for _ in range(MAP_ROWS)]
    trails = [
        (each, "·") for result in results for each in result.detections if each.track_id in colours
    ]
    for each, mark in trails + [(each, "◆") for each in current]:
        column, row = _cell(each)
        grid[row][column] = Text(mark, colours[each.track_id])
    lines = [Text("").join(row) for row in grid]
    for each in current:
        speed = math.hypot(each.velocity.x, each.velocity.y)
        lines.append(
            Text(
                f"◆ {each.track_id[:6]} {each.label} {each.score:.2f} {speed:4.0f} px/s",
                colours[each.track_id],
            )
        )
    lines += [Text("")] * (LISTED_TRACKS - len(current))
    title = f"{name}, frame {results[-1].frame_index}" if results else f"{name}, starting"
    return Panel(Text("\n").join(lines), title=title, width=MAP_COLUMNS + 4)


def _cell(detection: Detection) -> tuple[int, int]:
    column = int(detection.box.x / SCENE.width * MAP_COLUMNS)
    row = int(detection.box.y / SCENE.height * MAP_ROWS)
    return min(max(column, 0), MAP_COLUMNS - 1), min(max(row, 0), MAP_ROWS - 1)
