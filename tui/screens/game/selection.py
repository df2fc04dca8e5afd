"""The cursor's state, together with what the screen shows for it."""

from msgspec.structs import replace

from maproom.core.display.scene import Card
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.game.cursor_card import card_for
from maproom.tui.screens.game.cursor_highlights import highlights_for
from maproom.tui.screens.game.cursor_state import CursorState
from maproom.tui.screens.game.prompt import Prompt, prompt_for


class Selection(CursorState):
    """All that the panels draw from. The review and the editor override these methods to show things of their own."""

    def card(self) -> Card:
        return card_for(self)

    def prompt(self) -> Prompt:
        return prompt_for(self)

    def remarks(self) -> list[str]:
        """Sentences that stand above the prompt: brief news, or why a question is asked."""
        news = self.session.news
        reasons = self.pending.reasons if self.pending else ()
        return [*news, *(reason for reason in reasons if reason not in news)]

    def highlights(self) -> Highlights:
        return replace(highlights_for(self), trails=self.trails, changed=self.trace.changed)

    def page(self, typesetter: Typesetter, width: int, height: int) -> list[Line] | None:
        """Lines that take the whole sidebar, for a page that fits itself to its room; None to show the `card`."""
        return None
