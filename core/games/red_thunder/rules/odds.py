"""The exact odds of a game that is settled with dice, and what hangs on it."""

from typing import NamedTuple

from maproom.core.engine.dice import FACES, wins_in_36
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.scenario import NATO, PACT, Stance
from maproom.core.games.red_thunder.state import Battle, State


class Odds(NamedTuple):
    """In 36."""

    attacker: int
    defender: int
    origin_falls: float


def odds(stance: Stance) -> Odds:
    defender = wins_in_36(stance.bonus)
    capture = sum(face >= stance.captures for face in FACES) / len(FACES)
    return Odds(wins_in_36(-stance.bonus), defender, defender * capture)


def best_bonus(index: Index, state: State, battle: Battle) -> str | None:
    """The richest extra area that a win would give the Pact."""
    choices = index.neighbours(state, battle.target, NATO) if battle.attacker == PACT else []
    return max(choices, key=lambda area: index.areas[area].vp, default=None)
