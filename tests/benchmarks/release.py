"""Running the first release beside today's code, from this repository's history."""

import os
import subprocess

from support.games import ROOT

RELEASE = "e44ac9d"
RUN_COMMAND = "import sys; from maproom.tui.cli import main; sys.exit(main())"


def unpack_release(folder):
    folder.mkdir(parents=True)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def environments(folder):
    """Unpacks the release in a folder. Returns the environments in which Python imports it, and today's code."""
    package = folder / "maproom"
    unpack_release(package)
    (package / "__init__.py").touch()
    today = {**os.environ, "MAPROOM_HOME": str(folder / "home"), "OPENBLAS_NUM_THREADS": "1"}
    return {**today, "PYTHONPATH": str(folder)}, today
