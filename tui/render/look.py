"""How things are to be shown, by the terminal's means and the player's settings."""

from typing import NamedTuple

from maproom.core.display.journal import Pace
from maproom.tui.render.keymap import Keymap


class Look(NamedTuple):
    """How things are to be shown, by the terminal's means and the player's settings."""

    colour: bool = True
    ascii: bool = False
    pace: Pace = "steady"
    keys: Keymap = Keymap()

    @property
    def is_full(self) -> bool:
        """Whether there is both colour and every character, as scenery needs."""
        return self.colour and not self.ascii
