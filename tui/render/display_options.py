"""The display options that every screen draws by."""

from typing import NamedTuple

from maproom.core.display.journal import Pace
from maproom.tui.render.keymap import Keymap


class DisplayOptions(NamedTuple):
    """How things are to be shown, given what the terminal can do and what the player has set."""

    colour: bool = True
    ascii: bool = False
    """Whether only ASCII characters may be used."""
    pace: Pace = "steady"
    keys: Keymap = Keymap()
    basic_colours: bool = False
    """Whether the terminal has 8 or 16 colours. Then `colour` is off, and what is drawn without it is tinted."""

    @property
    def has_graphics(self) -> bool:
        """Whether there is both colour and Unicode, which scenery and coasts of block characters need."""
        return self.colour and not self.ascii


class Symbol(NamedTuple):
    """A character, with the one that replaces it when only ASCII may be used."""

    unicode: str
    ascii: str

    def text(self, display_options: DisplayOptions) -> str:
        return self.ascii if display_options.ascii else self.unicode
