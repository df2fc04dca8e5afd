"""The option `ground`, which is Maproom's own: where a battle is fought decides what each stance does for the dice."""

from typing import NamedTuple

from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control
from maproom.core.games.red_thunder.scenario import Stance
from maproom.core.games.red_thunder.state import Ground, State


class Edge(NamedTuple):
    """What a stance does for the defender's die."""

    bonus: int
    wins_ties: bool


def is_big_city(index: Index, area: str) -> bool:
    return index.ground_counts and index.areas[area].vp >= index.scenario.big_city_vp


def is_salient(index: Index, state: State, area: str) -> bool:
    """Whether an area borders at least as many enemy areas as friendly ones."""
    if not index.ground_counts:
        return False
    friends = len(control.neighbours(index, state, area, control.controller(state, area)))
    enemies = len(index.borders[area]) - friends
    return enemies >= friends


def ground_of(index: Index, state: State, origin: str, target: str) -> Ground:
    """The ground of an attack that has not been decided yet."""
    return Ground(is_big_city(index, target), is_salient(index, state, origin))


def defenders_edge(index: Index, stance: Stance, ground: Ground) -> Edge:
    if not index.ground_counts or stance.ground is None:
        return Edge(stance.bonus, wins_ties=False)
    bonus = 0
    if ground.big_city:
        bonus += stance.ground.big_city
    if ground.salient:
        bonus += stance.ground.salient
    return Edge(bonus, stance.ground.wins_ties)
