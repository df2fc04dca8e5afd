"""The installed command, with a standard stream that is full or closed."""

import subprocess
from pathlib import Path

import pytest

from support.terminal import MAPROOM, PATIENCE

FULL = "maproom: can't write to standard output: no space left on device\n"

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("rules >/dev/full", 1, FULL),
        ("--help >/dev/full", 1, FULL),
        ("scenario list >&-", 1, "maproom: can't write to standard output: it is closed\n"),
        ("play <&- >/dev/null", 1, "maproom: can't read standard input: it is closed\n"),
        ("--version <&- >/dev/null 2>&-", 0, ""),
        ("rules nowhere 2>&-", 1, ""),
        ("--no-such-flag 2>/dev/full", 2, ""),
    ],
)
def test_a_stream_that_fails_is_named(home, line, status, errors):
    result = subprocess.run(f"{MAPROOM} {line}", shell=True, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout, result.stderr) == (status, "", errors)
    assert not (home / "crash.log").exists()
