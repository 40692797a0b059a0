"""What the running service costs, beside its throughput in the same run.

python -m benchmarks.service [PART...]
"""

import contextlib
import itertools
import json
import multiprocessing
import multiprocessing.synchronize
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from websockets.sync.client import connect

from benchmarks.report import report, spread
from benchmarks.throughput import CAMERAS, make_clips
from irwatch.client import Client
from irwatch.simulation.scene import Scene, SceneSettings
from irwatch.sources.video import VideoFile
from irwatch.types import SECOND, Pixels
from irwatch.v1 import service_pb2 as api
from tests.support.service import Recorder, Service
from tests.support.tools import IRWATCH
from tests.support.video import TWO_MEGABITS
from workers.children import free_port

RATE, ROUNDS, SECONDS = 30, 3, 5
HOLD_SECONDS, SOAK_MINUTES, SUBSCRIBERS = 300, 30, 50


class Site:
    def __init__(self, service: Service, http_port: int) -> None:
        self.service, self.client, self.http_port = service, service.client, http_port
        # As cameras send it: without B-frames, which a decoder must hold back.
        self.clips = make_clips(service.folder, f"fps={RATE}", TWO_MEGABITS | {"bf": "0"})

    @contextlib.contextmanager
    def cameras(self, count: int, realtime: bool = False) -> Iterator[None]:
        for number, clip in zip(range(count), itertools.cycle(self.clips)):
            self.client.add_camera(str(number), clip.name, realtime, loop=True)
        time.sleep(3)
        yield
        self.service.remove_cameras()

    def throughput(self) -> float:
        with self.cameras(CAMERAS):
            rates = [self.service.frame_rate(SECONDS) for _ in range(ROUNDS)]
        report(**spread("frames_a_second", rates))
        return statistics.median(rates)

    def cost_of(
        self, name: str, load: Callable[[], contextlib.AbstractContextManager[object]]
    ) -> None:
        """The share of the throughput that it takes, though it runs on the same cores."""
        shares = []
        with self.cameras(CAMERAS):
            for _ in range(ROUNDS):
                alone = self.service.frame_rate(SECONDS)
                with load():
                    time.sleep(1)
                    shares.append(1 - self.service.frame_rate(SECONDS) / alone)
        report(name=name, **spread("cost", shares))


def idle(site: Site) -> None:
    shares = []
    for _ in range(ROUNDS):
        before = sum(site.service.cpu_seconds().values())
        time.sleep(SECONDS)
        shares.append((sum(site.service.cpu_seconds().values()) - before) / SECONDS)
    report(**spread("idle_cores", shares))


def start_up(site: Site) -> None:
    for command in (
        ["status", "--server", site.service.address],
        ["track", site.clips[0], "--json"],
    ):
        seconds = []
        for _ in range(7):
            start = time.monotonic()
            with subprocess.Popen([IRWATCH, *map(str, command)], stdout=subprocess.PIPE) as run:
                assert run.stdout and run.stdout.readline()
                if command[0] == "track":  # Until its first result, and the other until its end.
                    run.kill()
            seconds.append(time.monotonic() - start)
        report(name=command[0], **spread("seconds", seconds))


def latency(site: Site) -> None:
    """Until a result is at a subscriber, at half of the throughput."""
    count = max(1, round(site.throughput() / 2 / RATE))
    with site.cameras(count, realtime=True), Client(site.service.address) as subscriber:
        recorder = Recorder(subscriber)
        time.sleep(SECONDS * (ROUNDS + 1))
        pairs = list(zip(recorder.results, recorder.arrivals_ns, strict=False))
    delays = [arrival - result.capture_time.ToNanoseconds() for result, arrival in pairs]
    _report_delays("decoded frames of live files", count, delays)
    _latency_of_pushes(site, count)


def _report_delays(start: str, cameras: int, delays_ns: list[int]) -> None:
    rounds = np.array_split(np.array(delays_ns) * 1000 / SECOND, ROUNDS + 1)[
        1:
    ]  # After warming up.
    for rank in (50, 99):
        figures = [float(np.percentile(each, rank)) for each in rounds]
        report(start=start, cameras=cameras, **spread(f"p{rank}_ms", figures))


def _latency_of_pushes(site: Site, count: int) -> None:
    """From handing an H.264 packet to gRPC."""
    sent: dict[tuple[str, int], int] = {}
    start = time.monotonic() + 1

    def camera(number: int) -> None:
        name, phase = f"pushed-{number}", random.Random(number).random()  # They are not in step.
        with VideoFile(site.clips[number % CAMERAS]) as video:
            format = api.VideoFormat(codec="h264", extradata=video.codec.extradata or b"")
            packets = [bytes(each.data) for each in video.packets()]

        def requests() -> Iterator[api.PushRequest]:
            yield api.PushRequest(
                open=api.PushOpen(camera_id=name, video=format, frame_rate=RATE, live=True)
            )
            for index, data in zip(range(RATE * SECONDS * (ROUNDS + 1)), itertools.cycle(packets)):
                time.sleep(max(0, start + phase + index / RATE - time.monotonic()))
                sent[name, index] = time.time_ns()
                yield api.PushRequest(packet=api.PushPacket(data=data))

        for _ in site.client.stub.Push(requests()):
            pass

    with Client(site.service.address) as subscriber:
        recorder = Recorder(subscriber)
        feeds = [threading.Thread(target=camera, args=(number,)) for number in range(count)]
        for feed in feeds:
            feed.start()
        for feed in feeds:
            feed.join()
    delays = [
        arrival - sent[result.camera_id, result.frame_index]
        for result, arrival in zip(recorder.results, recorder.arrivals_ns, strict=True)
    ]
    _report_delays("pushed packets", count, delays)
    site.service.remove_cameras()


def hold(site: Site) -> None:
    """From as many as 80% of the throughput gives, down to as many as drop no frame."""
    for count in range(int(0.8 * site.throughput() / RATE), 0, -1):
        with site.cameras(count, realtime=True):
            start, dropped = time.monotonic(), 0
            while not dropped and time.monotonic() < start + HOLD_SECONDS:
                time.sleep(2)
                dropped = sum(each.frames_dropped for each in site.client.cameras())
            report(live_cameras=count, seconds=time.monotonic() - start, dropped=dropped)
        if not dropped:
            return


def memory(site: Site) -> None:
    sizes = []
    for count in (CAMERAS, 5 * CAMERAS):
        with site.cameras(count):
            time.sleep(4 * SECONDS)
            sizes.append(site.service.megabytes())
    report(megabytes=sizes[0], for_each_further_camera=(sizes[1] - sizes[0]) / (4 * CAMERAS))


def soak(site: Site) -> None:
    with site.cameras(CAMERAS):
        for minute in range(0, SOAK_MINUTES + 1, 5):
            time.sleep(300 * bool(minute))
            report(minute=minute, megabytes=site.service.megabytes())


def _subscribe(address: str, batch: bool, ready: multiprocessing.synchronize.Event) -> None:
    def follow(client: Client) -> None:
        for _ in client.subscribe() if batch else client.stub.Subscribe(api.SubscribeRequest()):
            pass

    for _ in range(SUBSCRIBERS):
        threading.Thread(target=follow, args=(Client(address),)).start()
    ready.set()


def subscribers(site: Site) -> None:
    """Each takes every result."""

    @contextlib.contextmanager
    def crowd(batch: bool) -> Iterator[None]:
        context = multiprocessing.get_context("spawn")
        ready = context.Event()
        process = context.Process(target=_subscribe, args=(site.service.address, batch, ready))
        process.start()
        ready.wait()
        yield
        process.kill()

    site.cost_of(f"{SUBSCRIBERS} Python clients", lambda: crowd(True))
    site.cost_of(f"{SUBSCRIBERS} clients that take no batches", lambda: crowd(False))


def console(site: Site) -> None:
    """The traffic of an open wall, without a browser, which would have a machine of its own."""

    @contextlib.contextmanager
    def wall() -> Iterator[None]:
        address, closing = f"127.0.0.1:{site.http_port}/api", threading.Event()

        def look() -> None:
            status = urllib.request.Request(
                f"http://{address}/GetStatus", b"{}", {"Content-Type": "application/json"}
            )
            with connect(f"ws://{address}/WatchPreviews", proxy=None, max_size=None) as socket:
                socket.send(json.dumps({"camera_ids": list(map(str, range(CAMERAS)))}))
                while not closing.is_set():
                    urllib.request.urlopen(status).read()
                    second = time.monotonic() + 1
                    while time.monotonic() < second:
                        pictures.append(len(socket.recv()))
                        socket.send("")

        viewer = threading.Thread(target=look)
        viewer.start()
        yield
        closing.set()
        viewer.join()

    pictures: list[int] = []
    site.cost_of("the console", wall)
    report(pictures_a_second=len(pictures) / ROUNDS / (SECONDS + 1.5))


def alerts(site: Site) -> None:
    """From pushing the first frame that has a drone, until its alert is at a subscriber."""
    events = (each.event for each in site.client.subscribe_alerts() if each.event.event == "raised")
    delays, appeared = [], [0.0]

    def frames(seed: int) -> Iterator[Pixels]:
        empty, full = (
            Scene(SceneSettings(seed=seed, drones=1, contrast=c, fps=RATE)) for c in (0, 1)
        )
        start = time.monotonic()
        for index in range(3 * RATE):
            pixels = (full if index >= RATE + seed else empty).render(index)
            time.sleep(max(0, start + index / RATE - time.monotonic()))
            appeared[0] = time.monotonic() if index == RATE + seed else appeared[0]
            yield pixels

    with ThreadPoolExecutor() as pool:
        for seed in range(10):
            pushed = pool.submit(
                list, site.client.push_frames("new", frames(seed), RATE, live=True)
            )
            next(events)
            delays.append(time.monotonic() - appeared[0])
            pushed.result()
    report(**spread("alert_seconds", delays))
    site.service.remove_cameras()


def main(*names: str) -> None:
    port = free_port("127.0.0.1")
    with tempfile.TemporaryDirectory() as name, Service(Path(name), "--http-port", port) as service:
        site = Site(service, port)
        for part in (idle, start_up, alerts, latency, subscribers, console, hold, memory, soak):
            if part.__name__ in names or not names:
                part(site)


if __name__ == "__main__":
    main(*sys.argv[1:])
