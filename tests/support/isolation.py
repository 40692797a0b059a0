"""Namespaces and servers of a test's own."""

import contextlib
import functools
import os
import socketserver
import subprocess
import sys
import threading

import pytest

from tests.support.tools import ROOT


def isolated(test):
    """Runs the test in namespaces of its own: only loopback, its own mounts, and no survivors."""
    unshare = [
        "unshare",
        "--map-root-user",
        "--net",
        "--pid",
        "--fork",
        "--kill-child",
        "--mount-proc",
    ]

    @functools.wraps(test)
    def wrapper(**fixtures):
        if os.environ.get("IRWATCH_TEST_ISOLATED"):
            return test(**fixtures)
        if subprocess.run([*unshare, "true"]).returncode:
            pytest.skip("this user may not make namespaces")
        name = os.environ["PYTEST_CURRENT_TEST"].removesuffix(" (call)")
        # The shell stays as process 1, to reap orphans.
        script = 'ip link set lo up && "$@"; exit $?'
        command = [*unshare, "sh", "-c", script, "sh", sys.executable, "-m", "pytest", "-q", name]
        command.append(f"--basetemp={fixtures['tmp_path'] / 'in'}")
        environment = os.environ | {"IRWATCH_TEST_ISOLATED": "1"}
        run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return None

    return wrapper


@contextlib.contextmanager
def serving(handler, port=0):
    """A server of the test's own, on loopback. Yields its port."""

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True

    with Server(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
