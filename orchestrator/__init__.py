"""Runs the service: its processes, its gRPC front end, its history and its command line."""
