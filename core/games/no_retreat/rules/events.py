"""The events that need more than the shared `Happened` can say."""

from maproom.core.engine.game import Event, Side
from maproom.core.games.no_retreat.rules.odds import Odds


class Drew(Event, frozen=True):
    """A side drew something that only it may see."""

    what: str
    """One of "card", "marker" and "plan"."""
    side: Side
    subject: str
    """The id of what was drawn."""

    def seen_by(self, viewer: Side | None) -> bool:
        return viewer == self.side


class Fought(Event, frozen=True):
    """A battle was rolled for. The side, kind, hexes and units are those of its `Battle`."""

    side: Side
    kind: str
    hexes: tuple[str, ...]
    units: tuple[str, ...]
    defenders: tuple[str, ...]
    odds: Odds
    die: int
