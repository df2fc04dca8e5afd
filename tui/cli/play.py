"""`maproom play`: starts a game, from a scenario or a game code, or goes on with a saved one."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from difflib import get_close_matches
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import quoted
from maproom.saves.storage.library import Library, default_home
from maproom.scenarios import loader
from maproom.tui.cli.common import flags, sources
from maproom.tui.cli.common.launch import launch, uses_screen
from maproom.tui.session import game_code
from maproom.tui.session.guided_starts import start_to_suggest
from maproom.tui.session.new_match import new_match, offered_options, parse_options, seating
from maproom.tui.session.saved import SavedSession


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    flags.add_plain(parser)
    parser.add_argument(
        "game",
        nargs="?",
        metavar="SCENARIO_OR_SAVE",
        help="a scenario's id or file, a save's name or file, or a game code",
    )
    parser.add_argument("more_words", nargs="*", help=SUPPRESS)  # of a code that is typed with spaces
    parser.add_argument("--side", help="your side, or several with commas; by default the scenario's first")
    parser.add_argument(
        "--opponent",
        metavar="LEVEL",
        help="marshal, colonel, cadet, scout, random or human; by default marshal, or colonel in a long game",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed and moves give the same dice")
    parser.add_argument("--dice", choices=("seeded", "typed"), help="typed: roll real dice, and enter them")
    flags.add_option(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    library = Library(default_home())
    name = " ".join([args.game, *args.more_words]) if args.more_words else args.game
    source = _find(name)
    if isinstance(source, Scenario):
        launch(args, library, _start(library, source, args))
    elif isinstance(source, Match):
        launch(args, library, _start_from_code(library, source, args))
    else:
        launch(args, library, _resume(library, source, args))


def _find(name: str | None) -> Scenario | Path | Match:
    """A name is read as a game code only if nothing else has it."""
    try:
        return sources.find(name)
    except sources.UnknownName as unknown:
        if name is None or not game_code.resembles_code(name):
            raise
        try:
            return game_code.match_from(name)
        except MaproomError as slip:
            if get_close_matches(name, loader.builtin_ids()):
                raise unknown from None
            raise MaproomError(f"there is no scenario, save or file called {quoted(name)}, and {slip}") from None


def _start_from_code(library: Library, match: Match, args: Namespace) -> SavedSession:
    """The flags may change who plays it."""
    if args.option or args.seed is not None or args.dice == "typed":
        raise MaproomError("a game code has its own options and dice: only --side and --opponent can change it")
    if args.side or args.opponent:
        match = Match.begin(match.game, seed=match.seed, seats=_change_seats(match, args.side, args.opponent))
    return SavedSession.start(library, match)


def _start(library: Library, scenario: Scenario, args: Namespace) -> SavedSession:
    options = parse_options(scenario, args.option)
    if uses_screen(args) and args.seed is None:  # a script, or a seed that names a game, keeps the defaults
        options = {**offered_options(scenario), **options}
    match = new_match(
        scenario,
        side=args.side,
        opponent=args.opponent,
        seed=args.seed,
        dice=args.dice or "seeded",
        options=options,
    )
    start_id = start_to_suggest(scenario, library)  # before this game has a save of its own
    session = SavedSession.start(library, match)
    if start_id:
        session.open_briefing_with(f"New to it? To be guided: maproom play {start_id}")
    return session


def _resume(library: Library, path: Path, args: Namespace) -> SavedSession:
    """Opens a save. The flags may change who plays it and how its dice are rolled, and any change is saved."""
    if args.option:
        raise MaproomError("--option is for a new game: a saved one keeps its own")
    if args.seed is not None:
        raise MaproomError("--seed is for a new game: a saved one keeps its own")
    match, file = library.open(path)
    seats = match.seats
    if args.side or args.opponent:
        seats = _change_seats(match, args.side, args.opponent)
    dice = args.dice or match.dice
    if seats != match.seats or dice != match.dice:
        match = match.reseated(seats, dice)
        file.write(match)
    return SavedSession(match, file, library)


def _change_seats(match: Match, side: str | None, opponent: str | None) -> dict[Side, str]:
    """The seats with another side or another opponent. Whichever is not given stays as the match has it."""
    players = list(match.seats.values())
    if not side:
        human_sides = [seat for seat, player in match.seats.items() if player == HUMAN]
        has_one_kind_of_player = len(set(players)) == 1
        side = None if has_one_kind_of_player else ",".join(human_sides)
    if not opponent:
        opponent = next((player for player in players if player != HUMAN), None)
    return seating(match.game, side, opponent)
