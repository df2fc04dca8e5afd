"""The games that can follow one that has ended."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from maproom.core.analysis.matchmaking import DEPLOYMENT, fresh_deployment
from maproom.core.engine.match import HUMAN, Match
from maproom.core.registry import game_for
from maproom.saves.storage.library import Library
from maproom.scenarios import guided, loader
from maproom.tui.session.new_match import new_seed, offered_options, seed_for
from maproom.tui.session.quick_game import next_quick_game


class Rematch(NamedTuple):
    key: str
    """None is a key that is pressed again and again in play, so that one press too many starts no game."""
    word: str
    """What is typed in line mode."""
    label: str
    begin: Callable[[], Match]


def rematches(match: Match, library: Library) -> list[Rematch]:
    """Those that apply. A what-if has none, since it is not a whole game."""
    if match.is_what_if:
        return []
    is_guided = bool(match.game.scenario.lessons)
    scenario_id = match.game.scenario.id
    if scenario_id != guided.FIRST and guided.is_start(scenario_id):
        offered = [Rematch("a", "again", "Play unguided", partial(_unguided, match))]
    elif is_guided or "quick" in match.marks:
        offered = [Rematch("a", "again", "Play again", lambda: next_quick_game(library).begin())]
    else:
        offered = [Rematch("a", "again", "Play again", partial(_again, match))]
    if is_guided:  # its lessons are written for one side, and its dice
        return offered
    if len({player == HUMAN for player in match.seats.values()}) > 1:
        offered.append(Rematch("x", "swap", "Swap sides", partial(_with_sides_swapped, match)))
    if match.dice == "seeded":
        offered.append(Rematch("r", "same", "The same dice", partial(_with_same_dice, match)))
    return offered


def _again(match: Match) -> Match:
    """New dice and, unless the player chose the printed one, a new deployment."""
    scenario = match.game.scenario
    options = dict(match.game.options)
    if options.get(DEPLOYMENT):
        options[DEPLOYMENT] = fresh_deployment(scenario, frozenset([options[DEPLOYMENT]]), Random(new_seed()))
    game = game_for(scenario, options)
    return Match.begin(game, seed=seed_for(game), dice=match.dice, seats=match.seats)


def _unguided(match: Match) -> Match:
    """The first scenario of the game that a guided start has taught, with the same players."""
    scenarios = map(loader.load_builtin, loader.builtin_ids())
    scenario = next(each for each in scenarios if each.game == match.game.scenario.game)
    game = game_for(scenario, offered_options(scenario))
    return Match.begin(game, seed=seed_for(game), seats=match.seats)


def _with_sides_swapped(match: Match) -> Match:
    """The same setup with new dice. Each player moves on to the next side."""
    *others, last = match.seats.values()
    seats = dict(zip(match.seats, [last, *others], strict=True))
    return Match.begin(match.game, seed=seed_for(match.game), dice=match.dice, seats=seats)


def _with_same_dice(match: Match) -> Match:
    return Match.begin(match.game, seed=match.seed, seats=match.seats).marked("same-dice")
