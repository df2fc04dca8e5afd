"""`maproom puzzle`: opens the daily puzzle or another, or lists them all."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from maproom.core.engine.user_text import printable
from maproom.core.puzzles.puzzle import OWN_PREFIX
from maproom.saves.storage.library import Library, default_home
from maproom.scenarios.puzzle_sets import today
from maproom.tui.cli.common import flags
from maproom.tui.cli.common.output import needs_ascii, prefers_ascii
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.puzzle import solve_puzzles
from maproom.tui.session.puzzles import listing
from maproom.tui.session.puzzles.collection import Collection
from maproom.tui.session.puzzles.game_search import search_latest_games
from maproom.tui.session.puzzles.session import PuzzleSession
from maproom.tui.terminal import has_screen, run_app

if TYPE_CHECKING:
    from maproom.tui.screens.navigation import Navigator


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    flags.add_plain(parser)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("id", nargs="?", metavar="ID", help="a puzzle's id; by default, the daily puzzle's")
    which.add_argument("--list", action="store_true", help="list the puzzles, with your progress")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    library = Library(default_home())
    if args.list:
        search_latest_games(library)
        _print_list(Collection(library))
        return
    if args.id and args.id.lower().startswith(OWN_PREFIX):
        search_latest_games(library)
    collection = Collection(library)
    session = PuzzleSession(collection, collection.open(args.id))

    async def open_puzzle(navigator: "Navigator") -> None:
        # Imported here, since `run_app` must set Textual up before it is imported.
        from maproom.tui.screens.navigation import SolvePuzzle

        await navigator.go(SolvePuzzle(session))

    if has_screen() and not flags.has_plain(args):
        run_app(library, open_puzzle, ascii_only=needs_ascii(args))
    else:
        with suppress(EOFError):
            solve_puzzles(session, LineIO(sys.stdin, sys.stdout, ascii_only=prefers_ascii(args)))


def _print_list(collection: Collection) -> None:
    progress = collection.progress
    rows = [listing.HEADINGS, *(listing.row_of(puzzle, progress, today()) for puzzle in collection.puzzles)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        print(printable("  ".join(cells).rstrip()))
    print(f"\nToday's puzzle is {collection.daily.id}.")
    print(listing.solved_sentence(progress), listing.streak_sentence(progress, today()))
