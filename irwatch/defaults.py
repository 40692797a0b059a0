"""Defaults that the command line shows. Importing them loads nothing heavy."""

MODEL = "default"
NUC = "cubic"
PORT = 50051
SERVER = f"127.0.0.1:{PORT}"
# The lowest score at which a detection in a still is reported.
MIN_SCORE = 0.4
