"""Maproom as a user has it: built into a wheel, and installed by uv in an environment of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.release import unpack_release
from support.games import ROOT
from support.terminal import Terminal

UV = Path(sys.executable).with_name("uv")


class Installation:
    def __init__(self, source, folder):
        """Every installation gets today's pinned libraries, so that two differ only in Maproom."""
        self.python = folder / "venv" / "bin" / "python"
        self.maproom = self.python.with_name("maproom")
        self.home = folder / "home"
        # uv compiles no bytecode, so Python must be let write it on the first run.
        self._env = {"MAPROOM_HOME": str(self.home), "PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": ""}
        subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, folder / "venv"], check=True)
        pins = ["--constraint", ROOT / "constraints.txt"]
        subprocess.run([UV, "pip", "install", "--quiet", "--python", self.python, *pins, source], check=True)

    @classmethod
    def of_today(cls, folder):
        """The working tree. It is built from a copy, as a build leaves files behind that the next would take in."""
        source = folder / "source"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "tests", "__pycache__"))
        return cls(source, folder)

    @classmethod
    def of_release(cls, folder):
        source = folder / "source"
        unpack_release(source)
        return cls(source, folder)

    def start(self, *command, size=(80, 24)):
        return Terminal(*command, size=size, **self._env)

    def run_script(self, script, *arguments):
        """Returns the lines that it prints."""
        command = [self.python, "-I", "-c", script, *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
