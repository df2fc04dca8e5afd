"""A game code: a few characters that name a game's scenario, options, players and dice.

It is one number. From the lowest place up, it holds a layout, that layout's options, each side's player and the seed.
"""

from typing import NamedTuple

from msgspec.structs import asdict

from maproom.core.computer import levels
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame
from maproom.core.engine.match import HUMAN, SEED_LIMIT, Match, Origin
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.session import code_spelling


class _Layout(NamedTuple):
    scenario: str
    options: dict[str, int]
    """Each option that the code holds, and how many values it has room for. The others have their defaults."""


_RED_STORM_RULES = (
    "refugees",
    "chemical",
    "nuclear",
    "nuked-areas",
    "us-reinforcements",
    "breakthrough",
    "retreats",
    "engineers",
    "cities",
    "armour",
    "helicopters",
    "fast-movement",
)

# People keep codes, so neither table ever changes. A new scenario or option gets a new layout, which is a code's
# first character and so its version.
_LAYOUTS = {
    "B": _Layout("blitzkrieg-france", {"handicap": 2, "low-luck": 2, "grade": 11, "deployment": 1000}),
    "T": _Layout("red-thunder", {"boards": 9}),
    "S": _Layout("red-storm", dict.fromkeys(_RED_STORM_RULES, 2)),
    "C": _Layout("cataclysm", {"japan_mobilizes_freely": 2}),
    "D": _Layout("no-retreat-dunkirk", {}),
    "W": _Layout("no-retreat-warsaw", {}),
    "M": _Layout("no-retreat-comintern", {}),
    "F": _Layout("no-retreat-france", {}),
    "G": _Layout("no-retreat-france-1939", {}),
    "H": _Layout("no-retreat-france-historical", {}),
    "P": _Layout("no-retreat-poland", {}),
    "Q": _Layout("no-retreat-poland-historical", {}),
    "2": _Layout("no-retreat-dunkirk", {"conservative": 2}),
    "3": _Layout("no-retreat-warsaw", {"conservative": 2}),
    "4": _Layout("no-retreat-comintern", {"conservative": 2}),
    "5": _Layout("no-retreat-france", {"conservative": 2}),
    "6": _Layout("no-retreat-france-1939", {"conservative": 2}),
    "7": _Layout("no-retreat-france-historical", {"conservative": 2}),
    "8": _Layout("no-retreat-poland", {"conservative": 2}),
    "9": _Layout("no-retreat-poland-historical", {"conservative": 2}),
    "X": _Layout("red-thunder", {"boards": 9, "ground": 2}),
    "N": _Layout("blitzkrieg-france", {"handicap": 2, "low-luck": 2, "grade": 11, "turn-zero": 2}),
}
_PLAYERS = (HUMAN, "random", "scout", "cadet", "colonel", "marshal")
_KEYS_WITHOUT_EFFECT_ON_PLAY = ("about", "sides", "epilogues", "miniatures")

_SEEDS = 2 * SEED_LIMIT  # the upper half stands for the negative ones
_UNKNOWN = "that game code names no game that this Maproom has: it has a slip in it, or is from a newer version"


def code_of(match: Match) -> str | None:
    """The code that starts this game again. It tells the dice and any secrets, so show it only once the game is over.

    None if no code can name the game: it has real dice, or a scenario or a first position that isn't built in.
    """
    game = match.game
    letter = _layout_for(game)
    if letter is None or match.dice != "seeded" or match.origin != Origin(game.opening()):
        return None
    if not set(match.seats.values()) <= set(_PLAYERS):
        return None
    places = [(code_spelling.ALPHABET.index(letter), code_spelling.BASE)]
    places += [(int(game.options[name]), room) for name, room in _LAYOUTS[letter].options.items()]
    places += [(_PLAYERS.index(match.seats[side]), len(_PLAYERS)) for side in game.sides]
    number = match.seed % _SEEDS
    for value, room in reversed(places):
        number = number * room + value
    return code_spelling.spell(number)


def match_from(code: str) -> Match:
    """The start of the game that a code names. Raises a MaproomError that says what is wrong with the code."""
    number, first = divmod(code_spelling.read(code), code_spelling.BASE)
    layout = _LAYOUTS.get(code_spelling.ALPHABET[first])
    if layout is None:
        raise MaproomError(_UNKNOWN)
    scenario = loader.load_builtin(layout.scenario)
    values = {}
    for name, room in layout.options.items():
        number, values[name] = divmod(number, room)
    options = {}
    for option in scenario.options:
        value = values.get(option.id, option.default)
        options[option.id] = bool(value) if option.is_switch else value
        if not option.allows(options[option.id]):
            raise MaproomError(_UNKNOWN)
    seats = {}
    for side in scenario.sides:
        number, player = divmod(number, len(_PLAYERS))
        seats[side.id] = _PLAYERS[player]
    if number >= _SEEDS or not set(seats.values()) <= {HUMAN, *levels(scenario.game)}:
        raise MaproomError(_UNKNOWN)
    seed = number if number < SEED_LIMIT else number - _SEEDS
    return Match.begin(game_for(scenario, options), seed=seed, seats=seats)


def resembles_code(text: str) -> bool:
    """Whether it is likelier to be a code, perhaps with a slip in it, than a name."""
    characters = code_spelling.bare(text)
    if len(characters) < code_spelling.SHORTEST - 1 or characters[0] not in _LAYOUTS:
        return False
    return len(characters) <= code_spelling.LONGEST + 1 and characters.isalnum()


def _layout_for(game: AnyGame) -> str | None:
    """The letter of the first layout that has room for the game's options."""
    for letter, layout in _LAYOUTS.items():
        if layout.scenario == game.scenario.id and _has_room(layout, game):
            return letter if _is_built_in(game.scenario) else None
    return None


def _is_built_in(scenario: Scenario) -> bool:
    """Whether it plays as the built-in one of its id does. An older save has other texts, and lacks turn 0."""
    mine = asdict(scenario)
    built_in = asdict(loader.load_builtin(scenario.id))
    if mine.get("turn_zero") is None and built_in.get("turn_zero"):
        built_in["turn_zero"] = None
        built_in["options"] = tuple(option for option in built_in["options"] if option.id != "turn-zero")
    return all(mine.get(key) == value for key, value in built_in.items() if key not in _KEYS_WITHOUT_EFFECT_ON_PLAY)


def _has_room(layout: _Layout, game: AnyGame) -> bool:
    for option in game.scenario.options:
        value = game.options[option.id]
        if option.id not in layout.options and value != option.default:
            return False
        if option.id in layout.options and value >= layout.options[option.id]:
            return False
    return True
