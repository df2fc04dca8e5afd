"""Games and positions for tests to start from."""

import json
from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for
from maproom.scenarios import loader

DATA = Path(__file__).parents[1] / "data"
ROOT = Path(__file__).parents[2]

# Germany wins every battle of turn 1; the Allies retreat to F2 and F3; nobody marches.
TO_TURN_2 = [
    "commit XIX",
    *["roll 6", "roll 1"] * 5,
    "retreat XXX G3",
    "retreat XII B5",
    "retreat 9A F3",
    "retreat 1A F2",
    "retreat BEF F2",
    "done",
    "done",
]


@cache
def france():
    return game_for(loader.load_builtin("blitzkrieg-france"))


@cache
def worked_games():
    return [json.loads(line) for line in (DATA / "blitzkrieg-france.jsonl").read_text().splitlines()]


def played(moves, **seats):
    """A match with typed dice, after these moves."""
    match = Match.begin(france(), seed=1, dice="typed", seats=seats)
    for move in moves:
        match = match.play(move)
    return match


def altered(match, **changes):
    """A match that starts from this one's position, with changes."""
    origin = Origin(replace(match.state, **changes))
    assert not list(match.game.faults(origin.state))
    return Match.begin(match.game, seed=1, dice="typed", seats=match.seats, origin=origin)


def random_game(game, seed, dice="seeded"):
    """Every match along a game of random moves, from the first to the finished one."""
    match, random = Match.begin(game, seed=seed, dice=dice), Random(seed)
    yield match
    while match.to_move:
        match = match.play(random.choice(match.moves))
        yield match


def one_of_each_game():
    """Scenario ids, for what would take too long on every setup of a game."""
    return [each for each in loader.builtin_ids() if not each.startswith("no-retreat") or each.endswith("dunkirk")]
