"""What each command does, given its arguments."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from operator import methodcaller
from pathlib import Path

import msgspec

from maproom.core.errors import MaproomError
from maproom.core.games import game_for, presenter_for
from maproom.core.match import HUMAN, Match
from maproom.core.scenario import Scenario
from maproom.core.words import counted, quoted, series
from maproom.saves.library import Library, default_home
from maproom.saves.savefile import SaveFile
from maproom.scenarios import loader
from maproom.tui.session import Session
from maproom.tui.starting import new_match, parse_options, seating
from maproom.tui.terminal import ascii_only, has_screen, run_app
from maproom.tui.wording import markdown


def home(args: Namespace) -> None:
    _run(args, Library(default_home()), None)


def play(args: Namespace) -> None:
    library = Library(default_home())
    found = _find(args.game, library)
    if isinstance(found, Scenario):
        options = parse_options(found, args.option)
        match = new_match(
            found, side=args.side, opponent=args.opponent, seed=args.seed, dice=args.dice or "seeded", options=options
        )
        _run(args, library, Session.start(library, match))
        return
    if args.seed is not None or args.option:
        raise MaproomError(f"--{'option' if args.option else 'seed'} is for a new game: a saved one keeps its own")
    match, file = library.open(found)
    _run(args, library, Session(_reseated(match, file, args), file))


def rules(args: Namespace) -> None:
    scenario = _scenario(args.game)
    print(markdown(scenario.name, presenter_for(game_for(scenario)).rulebook()))


def list_scenarios(args: Namespace) -> None:
    scenarios = loader.builtins().values()
    if args.json:
        rows = [{"id": s.id, "name": s.name, "sides": [side.id for side in s.sides]} for s in scenarios]
        print(msgspec.json.encode(rows).decode())
    else:
        print("\n".join(f"{each.id}  {each.name}" for each in scenarios))


def check_scenario(args: Namespace) -> None:
    try:
        print(f"{loader.load_file(Path(args.file)).name}: no faults")
    except loader.ScenarioError as error:
        if len(error.faults) == 1:
            raise
        print("\n".join(error.faults))
        raise MaproomError(f"{args.file} has {counted(len(error.faults), 'fault')}") from None


def export_scenario(args: Namespace) -> None:
    sys.stdout.buffer.write(loader.to_toml(_scenario(args.game)).encode())


def engine(args: Namespace) -> None:
    from maproom.tui.engine import serve

    serve(sys.stdin.buffer, sys.stdout.buffer)


def version(args: Namespace) -> None:
    from importlib.metadata import version

    print(f"maproom {version('maproom')}")


def _find(name: str | None, library: Library) -> Scenario | Path:
    """A scenario, or the path of a save."""
    if name is None or name in loader.builtin_ids():
        return loader.load_builtin(name or loader.DEFAULT)
    path = Path(name)
    if path.suffix.lower() == ".toml":
        return loader.load_file(path)
    if name and os.path.lexists(path):
        return path
    with suppress(MaproomError, OSError):
        if library.named(name).exists():
            return library.named(name)
    if path.suffix or len(path.parts) > 1:
        return path
    scenarios = series(loader.builtin_ids())
    raise MaproomError(f"there is no scenario, save or file called {quoted(name)}; the scenarios are: {scenarios}")


def _scenario(name: str | None) -> Scenario:
    found = _find(name, Library(default_home()))
    return found if isinstance(found, Scenario) else SaveFile(found).read().game.scenario


def _reseated(match: Match, file: SaveFile, args: Namespace) -> Match:
    """Flags given with a save change who plays it, and how its dice are rolled."""
    seats = match.seats
    if args.side or args.opponent:
        mine = next((side for side, player in seats.items() if player == HUMAN), None)
        theirs = next((player for player in seats.values() if player != HUMAN), None)
        seats = seating(match.game, args.side or mine, args.opponent or theirs)
    if (seats, args.dice or match.dice) != (match.seats, match.dice):
        match = match.reseated(seats, args.dice or match.dice)
        file.write(match)
    return match


def _run(args: Namespace, library: Library, session: Session | None) -> None:
    if has_screen() and "plain" not in args:
        run_app(library, methodcaller("play", session) if session else None, ascii_only=ascii_only(args))
        return
    from maproom.tui.plain import Console, LineGame
    from maproom.tui.plain_home import choose_game

    console = Console(sys.stdin, sys.stdout, ascii_only=ascii_only(args))
    with suppress(EOFError):
        if session := session or choose_game(library, console):
            LineGame(session, library, console).run()
