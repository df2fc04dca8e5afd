"""`maproom report`."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from maproom.core.analysis import Analysis
from maproom.core.errors import MaproomError
from maproom.core.study import Study
from maproom.saves.library import Library, default_home
from maproom.saves.savefile import SaveFile
from maproom.tui.asciify import asciify
from maproom.tui.review.report import battle_report
from maproom.tui.thinking import within


def report(args: Namespace) -> None:
    study = Study.of_save(SaveFile(_save(args.game)).read())
    if study.refusal:
        raise MaproomError(f"there is no report on {study.game.scenario.name}: {study.refusal}")
    analysis = Analysis(study)
    watched, said = sys.stderr.isatty(), ""
    for _ in analysis.work(lambda: within()):
        if watched and said != analysis.progress:
            said = analysis.progress
            print(f"\r{said}", end="", file=sys.stderr, flush=True)
    if watched:
        print(f"\r{' ' * len(said)}\r", end="", file=sys.stderr, flush=True)
    text = battle_report(analysis)
    sys.stdout.buffer.write((asciify(text) if "ascii" in args else text).encode())


def _save(name: str) -> Path:
    """A file or, failing that, a named save."""
    with suppress(MaproomError, OSError):
        if not os.path.lexists(name) and (named := Library(default_home()).named(name)).exists():
            return named
    return Path(name)
