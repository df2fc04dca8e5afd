"""The exact odds of a battle that dice settle, and what is at stake in it."""

from typing import NamedTuple

from maproom.core.engine.dice import FACES, chance_of_at_least, wins_in_36
from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control
from maproom.core.games.red_thunder.rules.ground import defenders_edge
from maproom.core.games.red_thunder.scenario import NATO, PACT, Stance
from maproom.core.games.red_thunder.state import Ground, State

THROWS = len(FACES) ** 2
"""The ways in which the attacker's die and the defender's can fall."""


class Odds(NamedTuple):
    """How many of the THROWS lead to each outcome. Those that neither side wins are draws."""

    attacker_wins: int
    defender_wins: int
    origin_falls: float
    """The defender's wins after which its counterattack succeeds too."""

    @property
    def decided(self) -> int:
        """The throws that are not draws."""
        return self.attacker_wins + self.defender_wins


def battle_odds(index: Index, stance: Stance, ground: Ground) -> Odds:
    """The odds of an attack over that ground, on a defender in this stance."""
    edge = defenders_edge(index, stance, ground)
    attacker_wins = wins_in_36(-edge.bonus)
    defender_wins = THROWS - attacker_wins if edge.wins_ties else wins_in_36(edge.bonus)
    return Odds(attacker_wins, defender_wins, defender_wins * chance_of_at_least(stance.captures))


def best_bonus_area(index: Index, state: State, attacker: Side, target: str) -> str | None:
    """The area with most VP that the attacker could take as well, after winning at `target`. NATO gets none."""
    if attacker != PACT:
        return None
    choices = control.neighbours(index, state, target, NATO)
    return max(choices, key=lambda area: index.areas[area].vp, default=None)
