import os
import shutil
import subprocess
import sys
import zipfile

from maproom.scenarios import loader
from support.games import ROOT

PACKAGES = ("core", "scenarios", "saves", "tui")


def test_the_wheel_holds_the_whole_tree_and_runs_from_any_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    tree = {f"maproom/{path.relative_to(source)}" for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == tree
        wheel.extractall(site)

    play = f"""
from maproom.scenarios import loader
from maproom.tui import cli
print(cli.__file__)
for scenario in {loader.builtin_ids()}:
    assert cli.main(["play", scenario, "--plain", "--opponent", "human"]) == 0
assert cli.main(["puzzle", "--plain"]) == 0
assert cli.main(["companion", "--plain"]) == 0 and loader.load_aid("first-game")
"""
    env = os.environ | {"PYTHONPATH": str(site)}
    run = subprocess.run([sys.executable, "-c", play], cwd=tmp_path, env=env, input="", capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith(str(site)) and "commit XV (72%) or XIX (83%)" in run.stdout
