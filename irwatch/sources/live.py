"""Network and V4L2 cameras."""

import contextlib
import math
import ssl
import threading
import time
from collections.abc import Iterable, Iterator

import av

from irwatch.errors import BadInputError, UnavailableError
from irwatch.limits import MAX_PIXELS
from irwatch.sources.address import LOGIN_REFUSED, full_url, is_device, shown
from irwatch.sources.advice import explain, login_advice
from irwatch.sources.codec import decoder_for
from irwatch.sources.onvif import OnvifCamera
from irwatch.sources.packets import Decoded, Decoder, Original, Packet, Source, Stream
from irwatch.sources.profiles import INFIRAY
from irwatch.sources.reception import Reception
from irwatch.sources.stacks import RawLayout
from irwatch.sources.timeline import DEFAULT_RATE
from irwatch.v1.state_pb2 import Position
from irwatch.v1.types_pb2 import SourceOptions

# FFmpeg may take twice as long to give up.
TIMEOUT_SECONDS = 4
# Each scheme's containers and protocols. No redirect or playlist leads to another, such as a file.
ALLOWED = {
    "rtsp": ("rtsp,mpegts", "tcp,udp,rtp"),
    "rtsps": ("rtsp,mpegts", "tcp,tls"),
    "http": ("mpjpeg,mjpeg,jpeg_pipe,mpegts", "http,https,tcp,tls"),
    "https": ("mpjpeg,mjpeg,jpeg_pipe,mpegts", "https,tcp,tls"),
    "udp": ("mpegts", "udp"),
}
# The first picture may have to wait for a key frame.
FIRST_PICTURE_SECONDS, NEXT_PICTURE_SECONDS = 12, 4
# Packets that have waited this long are passed over, up to the next key frame.
MAX_WAIT_SECONDS = 1.5
# AVFMT_FLAG_NONBLOCK has no name as an option. Without it, a device that stalls never returns.
NONBLOCKING = "+4"


class LiveCamera(Source):
    is_live = True

    def __init__(self, name: str, options: SourceOptions, nvdec: bool = False) -> None:
        """Checks the address, but does not connect."""
        self.name, self._options, self._nvdec = shown(name), options, nvdec
        self._url = name if is_device(name) else full_url(name, options.username, options.password)
        self.rate = options.frame_rate or DEFAULT_RATE
        self.kind = "V4L2" if is_device(name) else self._url.partition(":")[0]
        self._onvif = OnvifCamera(self._url) if self.kind == "onvif" else None
        self.stop = threading.Event()  # Any thread may set it, to end the reading.

    @contextlib.contextmanager
    def stream(self, after: Position | None) -> Iterator[Stream]:
        """One connection. It ends with an error that says why."""
        started, silent = time.monotonic(), f"nothing came for {TIMEOUT_SECONDS} s"
        try:
            container, video = self._connect()
            self.kind += f", {video.codec_context.name}" * ("," not in self.kind)
            with Reception(container, video) as reception:
                started, clock = math.inf, reception.clock
                yield Stream(
                    reception.packets(TIMEOUT_SECONDS, self.stop),
                    _Deadline(decoder_for(video, self.name, self._nvdec)),
                    lambda decoded: (Decoded(clock.time_of(at), p, o) for at, p, o in decoded),
                    lambda: reception.waited > MAX_WAIT_SECONDS,
                )
            reason = "it was closed"
        except (TimeoutError, av.ExitError):
            reason = silent
        except EOFError:
            reason = "the stream ended"
        except _UndecodableError as error:
            reason = str(error)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError) as error:
            advice = login_advice(self._url, self._options.ca_file)
            raise UnavailableError(
                f"{self.name}: {LOGIN_REFUSED} ({error.strerror}); {advice}"
            ) from None
        except av.FFmpegError as error:
            reason = explain(self._url, error)
        if time.monotonic() - started >= TIMEOUT_SECONDS:  # FFmpeg has many names for that.
            reason = silent
        raise UnavailableError(f"{self.name}: {reason}")

    def _connect(self) -> tuple[av.container.InputContainer, av.VideoStream]:
        if self._onvif:
            self._url = self._onvif.stream_url()
        container = self._open()
        if self._url.startswith("udp"):
            # PyAV reads the packets of a stream that appears later without ever returning, and so
            # would keep the port. With no room for another stream, FFmpeg times out.
            with container:
                count = len(container.streams)
            container = self._open(max_streams=str(count))
        if not container.streams.video or not container.streams.video[0].codec_context:
            container.close()
            raise BadInputError(f"{self.name} sends no video that can be decoded")
        return container, container.streams.video[0]

    def _open(self, **limits: str) -> av.container.InputContainer:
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
                # Over UDP, a busy moment loses packets and smears frames.
                "rtsp_transport": "tcp+udp" if scheme == "rtsp" else "tcp",
                "rtsp_flags": "prefer_tcp",
                "allowed_media_types": "video",
                "analyzeduration": "300000",
                "overrun_nonfatal": "1",
                "buffer_size": str(2**22),
                "tls_verify": str(int(authority != "none")),
                "ca_file": (authority != "none" and authority)
                or ssl.get_default_verify_paths().cafile
                or "",
                "http_proxy": "",  # It would get the password.
                "merge_pmt_versions": "1",  # A stream that is renumbered stays the same one.
                **limits,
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
                container_options=asked | {"fflags": NONBLOCKING},
                timeout=TIMEOUT_SECONDS,
            )

        if self._options.raw:
            layout = RawLayout.parse(self._options.raw)
            return attempt(video_size=f"{layout.width}x{layout.height}", input_format=layout.pixels)
        try:  # Y16 has the sensor's own counts. Without it, FFmpeg mostly takes what there is.
            container = attempt(input_format="gray16le")
        except av.FFmpegError:
            container = attempt()
        (height, width), video = INFIRAY, container.streams.video[0]
        offered = (video.codec_context.pix_fmt, video.height, video.width)
        if offered != ("yuyv422", height // 2, width) or self._options.profile == "plain":
            return container
        # That is an InfiRay's preview alone. Any other device answers with a size that it has.
        container.close()
        return attempt(video_size=f"{width}x{height}", input_format="yuyv422")


class _Deadline(Decoder):
    """Gives up on packets that make no pictures, as after a change of codec."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._seconds = decoder, FIRST_PICTURE_SECONDS
        self._since: float | None = None

    def decode(self, packet: Packet) -> Iterable[Decoded]:
        now = time.monotonic()
        self._since = self._since or now
        if pictures := list(self._decoder.decode(packet)):
            self._since, self._seconds = None, NEXT_PICTURE_SECONDS
        elif now > self._since + self._seconds:
            raise _UndecodableError(f"nothing could be decoded for {self._seconds} s")
        return pictures

    def original(self, packet: Packet) -> Original | None:
        return self._decoder.original(packet)

    def reset(self) -> list[int | None]:
        return self._decoder.reset()


class _UndecodableError(Exception):
    pass
