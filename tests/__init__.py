import os

# As in the commands: gRPC's handlers can abort a child between its fork and its exec.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
