"""`maproom report`: prints a game's battle report, as Markdown or HTML."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from maproom.core.analysis.game_analysis import Analysis, analysis_of
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.cli.common import flags, sources
from maproom.tui.render.asciify import asciify
from maproom.tui.screens.review.findings import Table
from maproom.tui.screens.review.report import battle_report, battle_report_html
from maproom.tui.screens.review.report_parts import Part, Title
from maproom.tui.session.thinking import search_deadline


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    parser.add_argument("--html", action="store_true", help="a page for a browser, with maps in colour")
    parser.add_argument("game", metavar="SAVE", help="a save's name or file, or an event's file")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    path = sources.find_save(args.game) or Path(args.game)
    tournament = sources.tournament_in(path)
    if tournament:
        review = replace(Review.of_save(tournament.match), campaign=tournament.campaign)
        appendix = _event_parts(tournament)
    else:
        review = Review.of_save(SaveFile(path).read())
        appendix = []
    if review.refusal:
        raise MaproomError(f"there is no report on {review.game.scenario.name}: {review.refusal}")
    analysis = _analyse(review)
    if args.html:
        text = battle_report_html(analysis, appendix)
    elif flags.has_ascii(args):
        text = asciify(battle_report(analysis, appendix, ascii_maps=True))
    else:
        text = battle_report(analysis, appendix)
    sys.stdout.buffer.write(text.encode())


def _event_parts(tournament: Tournament) -> list[Part]:
    """The standings, the results, and the games that are still being played. Empty columns are left out."""
    parts: list[Part] = []
    games = [listings.all_results, listings.pairings_by_table] if tournament.in_rounds else [listings.dated_games]
    for listing in (listings.ranking, *games):
        grid = listing(tournament)
        columns = [index for index in range(len(grid.headings)) if any(row[index] != "" for row in grid.rows)]
        rows = [[str(row[index]) for index in columns] for row in grid.rows]
        if rows:
            parts += [Title(2, grid.title), Table([grid.headings[index] for index in columns], rows)]
    return parts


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
