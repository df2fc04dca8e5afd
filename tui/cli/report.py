"""`maproom report`: prints a game's battle report, as Markdown or HTML."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from maproom.core.analysis.game_analysis import Analysis, analysis_of
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.cli.common import flags, sources
from maproom.tui.render.asciify import asciify
from maproom.tui.screens.review.report import battle_report, battle_report_html
from maproom.tui.session.thinking import search_deadline


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    parser.add_argument("--html", action="store_true", help="a page for a browser, with maps in colour")
    parser.add_argument("game", metavar="SAVE", help="a save's name or file")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    path = sources.find_save(args.game) or Path(args.game)
    review = Review.of_save(SaveFile(path).read())
    if review.refusal:
        raise MaproomError(f"there is no report on {review.game.scenario.name}: {review.refusal}")
    analysis = _analyse(review)
    if args.html:
        text = battle_report_html(analysis)
    elif flags.has_ascii(args):
        text = asciify(battle_report(analysis, ascii_maps=True))
    else:
        text = battle_report(analysis)
    sys.stdout.buffer.write(text.encode())


def _analyse(review: Review) -> Analysis:
    """Runs the whole analysis. On a terminal, one line shows its progress, and is wiped at the end."""
    analysis = analysis_of(review)
    on_terminal = sys.stderr.isatty()
    shown = ""
    for _ in analysis.work(search_deadline):
        if on_terminal and analysis.progress != shown:
            shown = analysis.progress
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    if on_terminal:
        blanks = " " * len(shown)
        print(f"\r{blanks}\r", end="", file=sys.stderr, flush=True)
    return analysis
