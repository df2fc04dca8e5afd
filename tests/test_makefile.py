import os
import shutil
import subprocess
import sys

import pytest

from support.games import ROOT


@pytest.mark.skipif(not shutil.which("make"), reason="there is no make")
def test_make_play_says_what_to_install_when_python_lacks_venv(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "ensurepip.py").write_text("raise ImportError('Debian packages it separately')")
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = ["make", "play", f"PYTHON={sys.executable}"]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.returncode != 0 and "apt install python3-venv" in run.stderr
    assert not (tmp_path / ".venv").exists()
