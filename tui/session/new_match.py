"""From a player's choices to a match."""

import secrets
from collections.abc import Sequence
from itertools import combinations

from maproom.core.computer import level_for, levels, thinking_seconds
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Options, Side
from maproom.core.engine.match import HUMAN, Dice, Match
from maproom.core.engine.scenario import Option, Scenario, SideInfo
from maproom.core.engine.user_text import quoted
from maproom.core.registry import game_for
from maproom.scenarios import guided, loader

DICE: dict[Dice, str] = {"seeded": "Rolled by Maproom", "typed": "Real dice, typed in"}

_SHORT_SEED_BITS = 19  # the most that a game code of ten characters always holds

_USUAL_IN_LONG_GAMES = "colonel"  # their marshal takes seconds over a turn
_SWITCH_SYNONYMS = {"true": "on", "false": "off"}
_PLAYERS = {
    "marshal": "Marshal: the strongest",
    "colonel": "Colonel: plans a whole turn",
    "scout": "Scout: searches, knowing no tactics",
    "cadet": "Cadet: plays the odds",
    "random": "Random: moves by chance",
    HUMAN: "Human: a friend at this keyboard",
}


def new_match(
    scenario: Scenario,
    *,
    side: str | None = None,
    opponent: str | None = None,
    seed: int | None = None,
    dice: Dice = "seeded",
    options: Options | None = None,
) -> Match:
    """What is not chosen is as a guided start's [guide] says, or else as `seating` and `seed_for` do."""
    game = game_for(scenario, options)
    if scenario.guide and guided.is_start(scenario.id):
        side = side or scenario.guide.side
        opponent = opponent or scenario.guide.opponent
        seed = scenario.guide.seed if seed is None else seed
    if seed is None:
        seed = seed_for(game)
    return Match.begin(game, seed=seed, dice=dice, seats=seating(game, side, opponent))


def companion_scenarios() -> list[Scenario]:
    """Those that keep the records of a boxed game."""
    return [loader.load_aid("companion")]


def new_companion(scenario: Scenario | None = None) -> Match:
    """By default, the first companion."""
    return Match.begin(game_for(scenario or companion_scenarios()[0]), seed=0)


def new_guided_game(start_id: str = guided.FIRST) -> Match:
    return new_match(loader.load_aid(start_id))


def seating(game: AnyGame, side: str | None, opponent: str | None) -> dict[Side, str]:
    """Who plays each side. By default, the player has the first and the first of the `opponents` the rest.

    `side` may name several, with commas between, for people who share the keyboard. Raises at an unknown name.
    """
    if side is None:
        mine = [game.sides[0]]
    else:
        mine = [_side_named(game.scenario, name.strip()) for name in side.split(",")]
    offered = opponents(game.scenario)
    asked = (opponent or next(iter(offered))).lower()
    player = level_for(game.scenario.game, asked)
    if player not in offered:
        raise MaproomError(f"there is no opponent {quoted(asked)}: choose {series(offered, 'or')}")
    return {seat: HUMAN if seat in mine else player for seat in game.sides}


def side_choices(scenario: Scenario, *, pairs: bool = False) -> dict[str, str]:
    """Each value for `side`, and how it reads. With `pairs`, two people can sit down together against a third side."""
    groups: list[tuple[SideInfo, ...]] = [(side,) for side in scenario.sides]
    if pairs and len(scenario.sides) > 2:
        groups += combinations(scenario.sides, 2)
    return {",".join(side.id for side in group): f"The {series(side.people for side in group)}" for group in groups}


def opponents(scenario: Scenario) -> dict[str, str]:
    """Each possible opponent and how it is described. The default comes first: the strongest, unless that is slow."""
    players = [*reversed(levels(scenario.game)), HUMAN]
    if thinking_seconds(scenario.game):
        players.sort(key=lambda player: player != _USUAL_IN_LONG_GAMES)
    return {player: _PLAYERS.get(player, player.capitalize()) for player in players}


def _side_named(scenario: Scenario, name: str) -> Side:
    """An id, exactly as it is written, comes first. One side's name may be another's id."""
    if any(side.id == name for side in scenario.sides):
        return name
    by_id = {side.id.casefold(): side.id for side in scenario.sides}
    by_name = {side.name.casefold(): side.id for side in scenario.sides}
    by_people = {side.people.casefold(): side.id for side in scenario.sides}
    found = (by_id | by_name | by_people).get(name.casefold())
    if found is None:
        raise MaproomError(f"there is no side {quoted(name)}: choose {series(_side_words(scenario), 'or')}")
    return found


def _side_words(scenario: Scenario) -> list[str]:
    """What to type for each side: its id, unless the scenario has renamed it."""
    return [side.id if side.id.casefold() in side.name.casefold() else side.name for side in scenario.sides]


def option_values(option: Option) -> dict[str, int]:
    """An option's values by the words that they are typed as, the one that is offered first leading."""
    first = option.values.index(option.first_offered)
    values = [*option.values[first:], *option.values[:first]]
    return {option_word(option, value): value for value in values}


def offered_options(scenario: Scenario) -> Options:
    """What New game starts on."""
    return {option.id: option.first_offered for option in scenario.options}


def option_word(option: Option, value: int) -> str:
    if option.is_switch:
        return "on" if value else "off"
    return str(value)


def random_number(most: int) -> int:
    """A value for an option that takes any number. It is never 0, which is the usual game."""
    return 1 + secrets.randbelow(most)


def parse_options(scenario: Scenario, settings: Sequence[str]) -> Options:
    """From words such as "boards=2"."""
    offered = {option.id: option for option in scenario.options}
    chosen = {}
    for setting in settings:
        name, _, word = setting.partition("=")
        if name not in offered:
            raise MaproomError(f"{scenario.name} has no option {quoted(name)}: it has {series(offered) or 'none'}")
        word = _SWITCH_SYNONYMS.get(word.lower(), word.lower())
        option = offered[name]
        values = option_values(option)
        if word not in values:
            allowed = option.allowed if option.most else series(values, "or")
            raise MaproomError(f"write {name}= and then {allowed}")
        chosen[name] = values[word]
    return chosen


def new_seed(bits: int = 53) -> int:
    """A random seed. The default size is the most that any JSON reader holds exactly."""
    return secrets.randbits(bits)


def seed_for(game: AnyGame) -> int:
    """A random seed for a game at this keyboard. With no secrets to guess it is small, for a short game code."""
    return new_seed() if game.has_secrets else new_seed(_SHORT_SEED_BITS)
