"""The map on which a member makes one choice for their own game: an arrow, a stance or an extra area."""

from collections.abc import Callable
from dataclasses import replace

from maproom.core.analysis.review import Review
from maproom.core.engine.game import Move, Side
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.map import TournamentMapScreen
from maproom.tui.render.cell_grid import Span
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.session.session import Session


class ChoiceSession(Session):
    """Shows the position in which the choice is asked. The event's own map has yet to reach that position."""

    has_shortcuts = False

    def __init__(self, position: Tournament, send: Callable[[Move], None]) -> None:
        self.is_answered = False
        self._side = position.match.to_move
        self._send = send
        super().__init__(position.match)
        self._reports.skip_briefing()
        self._reports.resume_at((len(self.match.plies), 0))
        self._find_report()

    @property
    def humans(self) -> list[Side]:
        return [self._side] if self._side else []

    @property
    def can_undo(self) -> bool:
        return False

    def would_be_final(self, move: Move) -> bool:
        return True

    def finish_needless_steps(self) -> None:
        """Finishes none: looking at the map answers nothing."""

    def follow(self) -> bool:
        """A choice that has been overtaken is refused when it is sent."""
        return False

    def _store_move(self, move: Move) -> None:
        self._send(move)
        self.is_answered = True


class ChoiceMapScreen(GameScreen):
    """Closes as soon as the choice is made. `send` saves it, or raises MaproomError."""

    KEYS = TournamentMapScreen.KEYS
    LAST_KEYS = (("?", "help"), ("q", "back"))

    def __init__(self, position: Tournament, send: Callable[[Move], None], display_options: DisplayOptions) -> None:
        self._choice_session = ChoiceSession(position, send)
        self._campaign = position.campaign
        super().__init__(self._choice_session, display_options)

    def review(self) -> Review:
        return replace(super().review(), campaign=self._campaign)

    async def refresh_from_session(self, notice: Span | str | None = None) -> None:
        if self._choice_session.is_answered:
            await self.action_close()
        else:
            await super().refresh_from_session(notice)

    async def action_menu(self) -> None:
        await self.action_close()

    async def action_save_as(self) -> None:
        self.show("The event is saved after every entry.")
