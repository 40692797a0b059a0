"""The web console, the probes and /metrics. It holds no service logic: all of it calls the API."""

from orchestrator.settings.service import Settings


def console_url(settings: Settings) -> str:
    host = "localhost" if settings.host in ("0.0.0.0", "::") else settings.host
    host = f"[{host}]" if ":" in host else host
    return f"{'https' if settings.credentials else 'http'}://{host}:{settings.http_port}/"
