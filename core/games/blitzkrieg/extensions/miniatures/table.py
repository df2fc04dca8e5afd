"""One table's game: the battle that it is part of, and what its players have answered so far.

A tournament stores each answer under the label of its question, so the labels and the answers must not change.
"""

from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import TableTerms
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.miniatures_scenario import Miniatures
from maproom.core.games.blitzkrieg.rules import battle
from maproom.core.games.blitzkrieg.state import State

MAGINOT_DEFENDED = "defended"
MAGINOT_NOT_USED = "not used"


class Table:
    """The facts that every part of a table's briefing draws on."""

    def __init__(self, index: Index, rules: Miniatures, state: State, area: str, terms: TableTerms) -> None:
        self.index = index
        self.rules = rules
        self.state = state
        self.area = area
        self.terms = terms
        attack, defence = battle.forces(index, state, state.battles.index(area))
        self.attack = attack
        self.forces = {attack.side: attack, defence.side: defence}
        """By side, the attacker's first."""
        meets_line = self._crosses_boundary() and battle.has_fortification(state, area)
        self.fortifications = rules.fortifications if meets_line else None
        """What the defender may use here, if anything."""
        self.may_defend_maginot = self.fortifications is not None
        self.defends_maginot = self.may_defend_maginot and terms.answers.get(index.words.maginot) == MAGINOT_DEFENDED

    def _crosses_boundary(self) -> bool:
        """Whether the attack comes over the Fortified Boundary. Turn 1's have no arrows, and all count."""
        if self.state.turn == 1:
            return True
        if self.attack.troop is None:
            return False
        crossed = {self.state.came_from.get(self.attack.troop), self.area}
        return any(set(border) == crossed for border in self.index.scenario.fortified_boundary)

    def label(self, side: Side, topic: str) -> str:
        """The label of a question for one side: "German supply die"."""
        return f"{self.index.scenario.side(side).name} {topic}"

    def answer(self, side: Side, topic: str) -> str | None:
        """A side's answer to a question, or None if it has given none."""
        return self.terms.answers.get(self.label(side, topic))
