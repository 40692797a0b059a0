"""Runs a command to its end."""

import json
import subprocess

import pytest

from tests.support.tools import IRWATCH, find_tool


def irwatch(*arguments, prefix=(), **options):
    return subprocess.run(
        [*prefix, IRWATCH, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=150,
        **options,
    )


def output(*arguments):
    run = irwatch(*arguments)
    assert run.returncode == 0, run.stderr
    return run.stdout


def json_lines(*arguments):
    return [json.loads(line) for line in output(*arguments, "--json").splitlines()]


def assert_one_line(run, words):
    assert run.returncode == 1
    assert len(run.stderr.splitlines()) == 1, run.stderr
    assert words in run.stderr


def needed(name):
    """A program's path. Skips the test without it."""
    return find_tool(name) or pytest.skip(f"{name} is not installed")
