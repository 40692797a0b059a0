"""The web console, the probes and /metrics. It holds no service logic: all of it calls the API."""

from orchestrator.settings.credentials import Credentials
from orchestrator.settings.service import Settings


def console_url(settings: Settings) -> str:
    """If it listens everywhere, its certificate's first name is the likeliest to reach it."""
    host = settings.host
    if host in ("0.0.0.0", "::"):
        names = Credentials(settings.credentials).hosts() if settings.credentials else []
        host = next((each for each in names if "*" not in each), "localhost")
    host = f"[{host}]" if ":" in host else host
    return f"{'https' if settings.credentials else 'http'}://{host}:{settings.http_port}/"
