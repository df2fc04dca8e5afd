"""`maproom report`."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from maproom.core.analysis.game_analysis import Analysis
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.render.asciify import asciify
from maproom.tui.screens.review.report import battle_report
from maproom.tui.session.thinking import within


def report(args: Namespace) -> None:
    review = Review.of_save(SaveFile(_save(args.game)).read())
    if review.refusal:
        raise MaproomError(f"there is no report on {review.game.scenario.name}: {review.refusal}")
    analysis = Analysis(review)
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
