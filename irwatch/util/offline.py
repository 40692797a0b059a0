"""Keeps dependencies from contacting outside addresses.

They read these variables at import, so importing `irwatch` sets them first. Child processes
inherit them.
"""

import os

NO_TELEMETRY = {
    "OPENVINO_TELEMETRY_OPTOUT": "1",
    "NNCF_CI": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    # `ray start` posts one report even when reports are off.
    "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",
}

# FFmpeg and gRPC obey these, and a proxy would get the cameras' passwords.
PROXY_VARIABLES = ("http_proxy", "https_proxy", "grpc_proxy", "all_proxy")


def disable_proxies() -> None:
    """Only for irwatch's own processes: a program that imports the library may need them."""
    for name in [each for each in os.environ if each.lower() in PROXY_VARIABLES]:
        del os.environ[name]


def disable_telemetry() -> None:
    os.environ.update(NO_TELEMETRY)
