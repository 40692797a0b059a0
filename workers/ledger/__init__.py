"""The durable Redis: cameras, their leases and counts, and the stream of results."""
