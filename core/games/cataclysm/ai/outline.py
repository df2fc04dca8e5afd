"""A position without one ideology's own units. What is worked out from it holds while that side moves them about."""

from typing import NamedTuple

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import supply, territory
from maproom.core.games.cataclysm.state import Marker, Position, PowerCard


class Outline(NamedTuple):
    """It can be hashed, and so is a key for caches."""

    power: str
    turn: int
    cards: tuple[tuple[str, PowerCard], ...]
    """With only each power's alliance, commitment, enemies and surrender."""
    markers: frozenset[Marker]
    surrenders: tuple[str, ...]
    control: tuple[tuple[str, str], ...]
    rival_forces: tuple[tuple[str, tuple[str, ...]], ...]
    damaged: tuple[tuple[str, int], ...]
    subdued: frozenset[str]
    pliant: frozenset[str]
    covered_seas: frozenset[str]
    """By the fleets of the power and its allies."""

    def position(self) -> Position:
        return Position(
            turn=self.turn,
            cards=dict(self.cards),
            markers=self.markers,
            surrenders=self.surrenders,
            control=dict(self.control),
            forces=dict(self.rival_forces),
            damaged=dict(self.damaged),
            subdued=self.subdued,
            pliant=self.pliant,
        )


def outline_for(index: Index, position: Position, power: str) -> Outline:
    our_side = index.powers_of[index.ideology[power]]
    cards = [
        (other, PowerCard(card.bloc, card.commitment, enemies=card.enemies, final_score=card.final_score))
        for other, card in position.cards.items()
    ]
    rival_forces = [(place, stack) for place, stack in position.forces.items() if not stack[0].startswith(our_side)]
    return Outline(
        power,
        position.turn,
        tuple(cards),
        position.markers,
        position.surrenders,
        tuple(position.control.items()),
        tuple(rival_forces),
        tuple(position.damaged.items()),
        position.subdued,
        position.pliant,
        supply.covered_seas(index, position, territory.friends(position, power)),
    )
