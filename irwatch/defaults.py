"""Defaults that the command line shows. Importing them loads nothing heavy."""

from enum import StrEnum


class Device(StrEnum):
    AUTO = "auto"  # CUDA if there is a GPU, and otherwise the CPU.
    CPU = "cpu"
    CUDA = "cuda"
    TORCH = "torch"  # The GPU's engine, on the CPU.


MODEL = "default"
NUC = "default"
PORT = 50051
SERVER = f"127.0.0.1:{PORT}"
# On a CPU, a whole frame is searched at least this often, in capture time.
SWEEP_SECONDS = 0.2
# The lowest score at which a detection in a still is reported.
MIN_SCORE = 0.75
