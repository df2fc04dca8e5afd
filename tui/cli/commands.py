"""What each command does, given its arguments."""

import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for, presenter_for
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.cli import sources
from maproom.tui.render.asciify import asciify
from maproom.tui.render.plain_text import markdown
from maproom.tui.session.new_match import new_companion, new_match, parse_options, seating
from maproom.tui.session.saved import SavedSession
from maproom.tui.terminal import ascii_only, has_screen, prints_ascii, run_app

if TYPE_CHECKING:
    from maproom.tui.screens.navigation import Navigator


def home(args: Namespace) -> None:
    _run(args, Library(default_home()), None)


def play(args: Namespace) -> None:
    library = Library(default_home())
    found = sources.find(args.game)
    if isinstance(found, Scenario):
        options = parse_options(found, args.option)
        match = new_match(
            found, side=args.side, opponent=args.opponent, seed=args.seed, dice=args.dice or "seeded", options=options
        )
        _run(args, library, SavedSession.start(library, match))
        return
    if args.seed is not None or args.option:
        raise MaproomError(f"--{'option' if args.option else 'seed'} is for a new game: a saved one keeps its own")
    match, file = library.open(found)
    _run(args, library, SavedSession(_reseated(match, file, args), file))


def companion(args: Namespace) -> None:
    library = Library(default_home())
    fresh = new_companion()
    last = None if args.new else library.unfinished(fresh.game.scenario.name)
    _run(args, library, SavedSession(*library.open(last.path)) if last else SavedSession.start(library, fresh))


def rules(args: Namespace) -> None:
    scenario = sources.scenario_of(args.game)
    text = markdown(scenario.name, presenter_for(game_for(scenario)).rulebook())
    print(asciify(text) if ascii_only(args) else text)


def engine(args: Namespace) -> None:
    from maproom.tui.cli.engine import serve

    serve(sys.stdin.buffer, sys.stdout.buffer)


def version(args: Namespace) -> None:
    from importlib.metadata import version

    print(f"maproom {version('maproom')}")


def _reseated(match: Match, file: SaveFile, args: Namespace) -> Match:
    """Flags given with a save change who plays it, and how its dice are rolled."""
    seats = match.seats
    if args.side or args.opponent:
        mine = (
            ",".join(side for side, player in seats.items() if player == HUMAN) if len({*seats.values()}) > 1 else None
        )
        theirs = next((player for player in seats.values() if player != HUMAN), None)
        seats = seating(match.game, args.side or mine, args.opponent or theirs)
    if (seats, args.dice or match.dice) != (match.seats, match.dice):
        match = match.reseated(seats, args.dice or match.dice)
        file.write(match)
    return match


def _run(args: Namespace, library: Library, session: SavedSession | None) -> None:
    if has_screen() and "plain" not in args:
        run_app(library, partial(_open_game, session) if session else None, ascii_only=ascii_only(args))
        return
    from maproom.tui.linemode.game import LineGame
    from maproom.tui.linemode.home import choose_game
    from maproom.tui.linemode.line_io import LineIO

    io = LineIO(sys.stdin, sys.stdout, ascii_only=prints_ascii(args))
    with suppress(EOFError):
        if session := session or choose_game(library, io):
            LineGame(session, library, io).run()


async def _open_game(session: SavedSession, navigator: "Navigator") -> None:
    from maproom.tui.screens import navigation

    await navigator.go(navigation.Play(session))
