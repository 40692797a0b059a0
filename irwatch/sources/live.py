"""Network and V4L2 cameras."""

import contextlib
import functools
import logging
import ssl
import time
from collections.abc import Iterable, Iterator

import av

from irwatch.errors import BadInputError, IrwatchError, UnavailableError
from irwatch.limits import MAX_PIXELS
from irwatch.sources.address import full_url, is_device, retry_seconds, shown
from irwatch.sources.codec import decoder_for, packets_of
from irwatch.sources.packets import Decoded, Packet, Source, Stream
from irwatch.sources.stacks import RawLayout
from irwatch.sources.timeline import DEFAULT_RATE, Picture
from irwatch.types import SECOND
from irwatch.v1.state_pb2 import Position
from irwatch.v1.types_pb2 import SourceOptions

log = logging.getLogger(__name__)

# FFmpeg may take twice as long to give up.
TIMEOUT_SECONDS = 4
# Each scheme's containers and protocols. No redirect or playlist leads to another, such as a file.
ALLOWED = {
    "rtsp": ("rtsp,mpegts", "tcp"),
    "rtsps": ("rtsp,mpegts", "tcp,tls"),
    "http": ("mpjpeg,mjpeg,jpeg_pipe,mpegts", "http,https,tcp,tls"),
    "https": ("mpjpeg,mjpeg,jpeg_pipe,mpegts", "https,tcp,tls"),
    "udp": ("mpegts", "udp"),
}
# These number their frames at a made-up rate, so the time of arrival is all there is.
UNTIMED = ("mpjpeg", "mjpeg", "jpeg_pipe")
# A camera's clock is pulled toward ours by this share a frame, and is set when it is this far off.
SLEW, MAX_SKEW_NS = 0.002, 2 * SECOND


class LiveCamera(Source):
    def __init__(self, name: str, options: SourceOptions, nvdec: bool = False) -> None:
        """Checks the address, but does not connect."""
        self._name, self._options, self._nvdec = shown(name), options, nvdec
        self._url = name if is_device(name) else full_url(name, options.username, options.password)
        self.rate = options.frame_rate or DEFAULT_RATE
        self.kind = "V4L2" if is_device(name) else self._url.partition(":")[0]

    @contextlib.contextmanager
    def stream(self, after: Position | None) -> Iterator[Stream]:
        """One connection. It ends with an error that says why."""
        started = time.monotonic()

        def noting_time(packets: Iterable[Packet]) -> Iterator[Packet]:
            nonlocal started
            for packet in packets:
                yield packet
                started = time.monotonic()

        try:
            with self._connect() as container:
                if not container.streams.video or not container.streams.video[0].codec_context:
                    raise BadInputError(f"{self._name} sends no video that can be decoded")
                stream = container.streams.video[0]
                self.kind += f", {stream.codec_context.name}" * ("," not in self.kind)
                yield Stream(
                    noting_time(packets_of(container, stream)),
                    decoder_for(stream, self._name, self._nvdec),
                    functools.partial(_on_our_clock, trusted=container.format.name not in UNTIMED),
                )
            reason = "the stream ended"
        except av.FFmpegError as error:  # Its text holds the password; only its strerror is safe.
            reason = str(error.strerror)
            if self._url.startswith(("rtsps", "https")) and error.errno in (5, 13):
                reason += "; if its certificate is its own, see --camera-ca"
        if time.monotonic() - started >= TIMEOUT_SECONDS:  # FFmpeg has many names for that.
            reason = f"nothing came for {TIMEOUT_SECONDS} s"
        raise UnavailableError(f"{self._name}: {reason}")

    def _connect(self) -> av.container.InputContainer:
        settings = {"max_pixels": str(2 * MAX_PIXELS)}
        if is_device(self._url):
            return self._open_device(settings)
        scheme, authority = self._url.partition(":")[0], self._options.ca_file
        formats, protocols = ALLOWED[scheme]
        return av.open(
            self._url,
            format={"udp": "mpegts", "rtsp": "rtsp", "rtsps": "rtsp"}.get(scheme),
            options=settings,
            container_options={
                "format_whitelist": formats,
                "protocol_whitelist": protocols,
                "rtsp_transport": "tcp",  # Over UDP, a busy moment loses packets and smears frames.
                "allowed_media_types": "video",
                "analyzeduration": "300000",
                "overrun_nonfatal": "1",
                "buffer_size": str(2**22),
                "tls_verify": str(int(authority != "none")),
                "ca_file": (authority != "none" and authority)
                or ssl.get_default_verify_paths().cafile
                or "",
            },
            timeout=TIMEOUT_SECONDS,
            metadata_errors="ignore",
        )

    def _open_device(self, settings: dict[str, str]) -> av.container.InputContainer:
        def attempt(**asked: str) -> av.container.InputContainer:
            return av.open(
                self._url,
                format="v4l2",
                options=settings,
                container_options=asked,
                timeout=TIMEOUT_SECONDS,
            )

        if self._options.raw:
            layout = RawLayout.parse(self._options.raw)
            return attempt(video_size=f"{layout.width}x{layout.height}", input_format=layout.pixels)
        with contextlib.suppress(av.FFmpegError):  # Y16 has the sensor's own counts.
            return attempt(input_format="gray16le")
        return attempt()


def _on_our_clock(decoded: Iterable[Decoded], trusted: bool) -> Iterator[Decoded]:
    """The camera's timestamps space the frames, and our clock keeps them from drifting."""
    skew = 0
    for stamp, pixels in decoded:
        now = time.time_ns()
        if stamp is None or not trusted:
            yield Decoded(now, pixels)
            continue
        error = now - stamp - skew
        skew += error if abs(error) > MAX_SKEW_NS else round(error * SLEW)
        yield Decoded(stamp + skew, pixels)


def reconnecting(camera: LiveCamera) -> Iterator[Picture]:
    """For ever, once it has connected. The service does this with its leases instead."""
    last, failures = None, 0
    while True:
        try:
            for picture in camera.pictures(last):
                last, failures = picture.position, 0
                yield picture
        except IrwatchError as error:
            if last is None:
                raise
            log.warning("down, and trying again: %s", error)
            time.sleep(retry_seconds(failures))
            failures += 1
