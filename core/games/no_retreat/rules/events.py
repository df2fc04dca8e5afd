"""What can happen in No Retreat!"""

from typing import ClassVar

from maproom.core.engine.game import Event, Side
from maproom.core.games.no_retreat.rules.odds import Odds


class Drew(Event, frozen=True):
    """A card, a marker or a plan that only its holder sees."""

    reveals: ClassVar[bool] = True
    what: str
    side: Side
    subject: str

    def seen_by(self, viewer: Side | None) -> bool:
        return viewer == self.side


class Fought(Event, frozen=True):
    side: Side
    kind: str
    hexes: tuple[str, ...]
    units: tuple[str, ...]
    defenders: tuple[str, ...]
    odds: Odds
    die: int
