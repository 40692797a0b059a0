"""Detects and tracks small drones in infrared video.

This package is the library, free of Ray and Redis. `irwatch.pipeline` runs it in one process, and
`irwatch.client` talks to a service.
"""

from irwatch.util.offline import disable_telemetry

disable_telemetry()
