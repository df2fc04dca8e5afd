"""Where one power stands: its friends, its rivals, and those that it means to fight."""

from typing import NamedTuple

from maproom.core.games.cataclysm.ai.general.aims import Timetable
from maproom.core.games.cataclysm.ai.general.stakes import Stakes
from maproom.core.games.cataclysm.ai.outline import Outline
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import powers, territory
from maproom.core.games.cataclysm.scenario import GE, JP
from maproom.core.games.cataclysm.state import Position


class Emphasis(NamedTuple):
    """How a plan departs from the usual values."""

    focus: str = ""
    """A place to take above all."""
    caution: float = 1
    """Multiplies the value of guarding."""


class Context:
    """Its position has only the rivals' units, so that one serves while the power moves its own about."""

    def __init__(self, index: Index, outline: Outline, timetable: Timetable, emphasis: Emphasis) -> None:
        position = outline.position()
        self.index = index
        self.position = position
        self.power = outline.power
        self.covered_seas = outline.covered_seas
        self.timetable = timetable
        self.emphasis = emphasis
        self.stakes = Stakes(index, position, self.power)
        self.enemies = position.cards[self.power].enemies
        self.friendly = territory.friendly_places(index, position, self.power)
        in_play = territory.powers_in_play(position)
        self.rivals = [other for other in in_play if index.ideology[other] != self.stakes.side]
        self.foes = tuple(foe for foe in self._foes() if foe not in self.enemies)
        """The powers that it is about to fight."""

    def _foes(self) -> list[str]:
        """Those of its aim. Once one of them has surrendered, or peace could soon end the game, it chooses afresh."""
        if not powers.is_mobilized(self.position, self.power) or self.position.turn < self.timetable.war - 1:
            return []
        if not is_late(self.index, self.position) and set(self.timetable.foes).issubset(self.rivals):
            return list(self.timetable.foes)
        ideology = self.index.ideology
        if self.timetable.spares and self._does_fascism_come_first():
            return [rival for rival in self.rivals if ideology[rival] != self.timetable.spares]
        stakes = self.stakes
        leader = max(stakes.concern, key=stakes.concern.__getitem__)
        return [rival for rival in self.rivals if ideology[rival] == leader or self._would_decide_the_game(rival)]

    def _would_decide_the_game(self, rival: str) -> bool:
        return self.stakes.surrender_ends_game(rival) and self.stakes.would_win_by_beating(rival)

    def _does_fascism_come_first(self) -> bool:
        is_beaten = GE not in self.rivals and JP not in self.rivals
        return not is_beaten and self.stakes.turns_left > 0


def is_late(index: Index, position: Position) -> bool:
    """Whether peace could end the game with this turn or the next."""
    return position.turn >= index.scenario.peace_turn - 1
