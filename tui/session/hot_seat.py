"""Who has the keyboard, when players with secrets share one. `Session.viewer` then shows only their view."""

from collections.abc import Sequence

from maproom.core.display.journal import Bookmark
from maproom.core.engine.game import Side


class HotSeat:
    """Who has the keyboard, and how far each of the others had read when they passed it on."""

    def __init__(self) -> None:
        self.seated: Side | None = None
        """None while the keyboard is being passed, when only what a spectator may see is shown."""
        self._bookmarks: dict[Side, Bookmark] = {}

    def awaited(self, mover: Side | None, players: Sequence[Side]) -> Side | None:
        """The player who must take the keyboard before anything of theirs is shown, if any."""
        if mover in players and mover != self.seated:
            return mover
        return None

    def sit_down(self, side: Side) -> Bookmark | None:
        """Gives a player the keyboard. Returns where they stopped reading, if they have had it before."""
        self.seated = side
        return self._bookmarks.get(side)

    def stand_up(self, bookmark: Bookmark) -> None:
        if self.seated is not None:
            self._bookmarks[self.seated] = bookmark
            self.seated = None
