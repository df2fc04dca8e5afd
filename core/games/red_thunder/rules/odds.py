"""The exact odds of a battle that dice settle, and what is at stake in it."""

from typing import NamedTuple

from maproom.core.engine.dice import FACES, wins_in_36
from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control
from maproom.core.games.red_thunder.scenario import NATO, PACT, Stance
from maproom.core.games.red_thunder.state import State

THROWS = len(FACES) ** 2
"""The ways in which the attacker's die and the defender's can fall."""


class Odds(NamedTuple):
    """How many of the THROWS lead to each outcome. Those that neither side wins are draws."""

    attacker_wins: int
    defender_wins: int
    origin_falls: float
    """The defender's wins after which its counterattack succeeds too."""


def battle_odds(stance: Stance) -> Odds:
    """The odds of any attack on a defender in this stance."""
    defender_wins = wins_in_36(stance.bonus)
    capture_chance = sum(face >= stance.captures for face in FACES) / len(FACES)
    return Odds(wins_in_36(-stance.bonus), defender_wins, defender_wins * capture_chance)


def best_bonus_area(index: Index, state: State, attacker: Side, target: str) -> str | None:
    """The area with most VP that the attacker could take as well, after winning at `target`. NATO gets none."""
    if attacker != PACT:
        return None
    choices = control.neighbours(index, state, target, NATO)
    return max(choices, key=lambda area: index.areas[area].vp, default=None)
