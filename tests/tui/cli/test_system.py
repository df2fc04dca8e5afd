"""The commands on Windows, simulated where this is another system."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

from maproom.tui.cli import main
from maproom.tui.cli.common import system
from support.events import tournament

NAMES = ["Łukasz", "田中 太郎", "Zoë"]

_IMPORT_ALL_BUT_THE_SERVER = """
import pkgutil, sys
from importlib import import_module
sys.modules.update(dict.fromkeys(["fcntl", "termios", "tty", "pty", "pwd", "grp", "resource"]))
from maproom.tui.cli.common.system import _SERVER_COMMANDS
server = ("tui.server", "saves.club", "tui.cli.common.club", *(f"tui.cli.{name}" for name in _SERVER_COMMANDS))
driver = "tui.widgets.terminal_driver"  # it chooses by sys.platform
for folder in ("core", "scenarios", "saves", "tui"):
    for module in pkgutil.walk_packages(import_module(f"maproom.{folder}").__path__, f"maproom.{folder}."):
        if not module.name.removeprefix("maproom.").startswith((*server, driver)):
            print(import_module(module.name).__name__)
"""


def pipe(encoding, data=b""):
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def test_only_the_server_imports_modules_that_windows_lacks():
    run = subprocess.run([sys.executable, "-c", _IMPORT_ALL_BUT_THE_SERVER], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "maproom.tui.organiser.wall" in run.stdout.split()


@pytest.mark.parametrize("line", ["serve", "guest ann", "club address", "member --help", "--ascii member list"])
def test_a_server_command_says_what_system_it_needs(maproom, monkeypatch, line):
    monkeypatch.setitem(sys.modules, "fcntl", None)
    code, _, errors = maproom(*line.split())
    assert code == 1 and "needs Linux" in errors and "WSL" in errors


def test_a_save_may_be_named_like_a_server_command(maproom, monkeypatch):
    monkeypatch.setitem(sys.modules, "fcntl", None)
    assert "no scenario, save or file called" in maproom("play", "guest")[2]


@pytest.mark.parametrize("code_page", ["cp1252", "cp932", "gbk"])
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_piped_output_is_utf8(monkeypatch, tmp_path, code_page, flags):
    sheet = tmp_path / "sheet.txt"
    sheet.write_text("\n".join(NAMES), "utf-8")
    monkeypatch.setattr(sys, "stdout", pipe(code_page))
    assert main(["roster", str(sheet), *flags]) == 0
    output = sys.stdout.buffer.getvalue().decode()
    assert [name for name in NAMES if name in output] == NAMES


def test_piped_input_and_errors_are_utf8(library, monkeypatch):
    monkeypatch.setattr(sys, "stdin", pipe("cp1252", "\ufeffsave Łódź\r\n".encode()))
    monkeypatch.setattr(sys, "stderr", pipe("cp1252"))
    assert main(["play", "--plain", "--opponent", "human"]) == 0
    assert library.checkpoint_path("Łódź").exists()
    assert main(["play", "Kraków-Łódź.json"]) == 1
    sys.stderr.flush()
    assert "Kraków-Łódź.json" in sys.stderr.buffer.getvalue().decode()


def test_no_text_file_is_left_to_the_systems_encoding(library):
    library.start_tournament(tournament([]))
    lines = [["print"], ["play", "--plain"], ["scenario", "export", "red-thunder"]]
    script = "import json, sys; from maproom.tui.cli import main; sys.exit(max(map(main, json.loads(sys.argv[1]))))"
    strict = os.environ | {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    run = subprocess.run([sys.executable, "-c", script, json.dumps(lines)], env=strict, input=b"", capture_output=True)
    assert run.returncode == 0, run.stderr


def test_a_closed_pipe_is_known_by_windows_error_for_it(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", pipe("utf-8"))
    assert system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a file"))
    assert not system.is_closed_pipe(OSError(errno.ENOSPC, "No space left on device"))
