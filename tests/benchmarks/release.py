"""Running the first release beside today's code, from this repository's history."""

import os
import subprocess

from support.games import ROOT

RELEASE = "e44ac9d"
RUN_COMMAND = "import sys; from maproom.tui.cli import main; sys.exit(main())"


def environments(folder):
    """Unpacks the release in a folder. Returns the environments in which Python imports it, and today's code."""
    package = folder / "maproom"
    package.mkdir()
    (package / "__init__.py").touch()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", package], input=archive, check=True)
    today = {**os.environ, "MAPROOM_HOME": str(folder / "home"), "OPENBLAS_NUM_THREADS": "1"}
    return {**today, "PYTHONPATH": str(folder)}, today
