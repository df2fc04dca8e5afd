"""The screen for a shared game: it adds the others' moves as they come, the clocks, the chat and the club's news."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import BindingType

from maproom.core.club.shared_game import CHAT_LIMIT
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.game_file import SharedGameFile
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, justified, width_of
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind
from maproom.tui.screens.choices import link, review_choice, ways_out
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.server.screens.action_dialogs import action_choices
from maproom.tui.server.screens.game_status import Headline, status_line
from maproom.tui.server.screens.turn_orders import offer_turn_orders
from maproom.tui.server.session import game_actions, game_text
from maproom.tui.server.session.game_news import GameNews
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.menu import Choice

if TYPE_CHECKING:
    from maproom.core.analysis.review import Review

_MESSAGE_ROW = Row("message", "Say", limit=CHAT_LIMIT)
_MESSAGES_SHOWN = 4
_TICK_POLL_SECONDS = 1
_LIVE_TICK_POLL_SECONDS = 0.2  # so that the seconds of a clock go by evenly
_WAITING_GAMES_LISTED = 3


class SharedGameScreen(GameScreen):
    """Opens a game for a player or a spectator. Raises SaveError if the game's file can't be read."""

    KEYS = (
        *(key for key in GAME_KEYS if key.shown != "q"),
        Key("c", "Chat: all at the table read it", {"c": "chat"}),
        Key("q", "Menu: a draw, resigning, a claim, your other games", {"q": "menu"}),
    )
    BINDINGS: ClassVar[list[BindingType]] = bind([("c", "chat")])
    LAST_KEYS = (("c", "chat"), ("?", "help"), ("q", "menu"))

    session: SharedSession

    def __init__(self, user: ClubUser, file: SharedGameFile) -> None:
        super().__init__(SharedSession(file, user.login), user.display_options)
        self._member = user
        self._news = GameNews(user, self.session)
        self._headline = Headline(self._news, self.session)
        self._last_tick = 0
        self._status: Line = []
        self._frame = CellGrid(0, 0)
        """The last frame, without the status."""
        self._keeps_frame = False

    def on_mount(self) -> None:
        self.follow(self.session.file.may_have_changed, self.catch_up)
        clock = self.session.participants.clock
        is_live = clock is not None and clock.control.is_live
        self.follow(self._is_tick_due, self._tick, _LIVE_TICK_POLL_SECONDS if is_live else _TICK_POLL_SECONDS)
        if self.session.shared.finished:
            self.run_between_keys(self._show_ending)
            return
        self.run_between_keys(partial(offer_turn_orders, self, self.session))
        self._headline.tell(self._news.on_opening(), _now())
        since_last_move = self._news.since_last_move()
        if since_last_move and self.session.report:
            self.show(f"Since your last move: {since_last_move}. Enter reads on.")

    # Keeping up

    async def catch_up(self) -> None:
        session = self.session
        was_members_move = session.is_members_move
        was_finished = session.shared.finished
        await super().catch_up()
        has_news_for_bell = self._take_news()
        if has_news_for_bell or (session.is_members_move and not was_members_move):
            self.app.bell()
        self._canvas.repaint()
        if session.early_ending and not was_finished and self.is_active:
            await self._show_ending()  # even over a report that is being read

    def _take_news(self) -> bool:
        """Returns whether any of it is worth a bell."""
        news = self._news.fresh(_now())
        self._headline.tell([item.text for item in news], _now())
        return any(item.rings for item in news)

    def _is_tick_due(self) -> bool:
        return _now() != self._last_tick

    async def _tick(self) -> None:
        """Draws nothing unless something has changed, and for a clock only the row that it is in."""
        self._last_tick = _now()
        if self._take_news():
            self.app.bell()
        if self._headline.span != self.game_layout.headline:
            self._canvas.repaint()
        elif self._status_now(self.size.width) != self._status:
            self._keeps_frame = True
            self._canvas.repaint()
            self._keeps_frame = False

    async def take_key(self, event: events.Key) -> None:
        self._headline.note_key(_now())
        await super().take_key(event)

    # Drawing

    def _status_now(self, width: int) -> Line:
        return status_line(self.session.shared, self.session.member, self._news, _now(), width)

    def _paint(self, width: int, height: int) -> CellGrid:
        if not self._keeps_frame:
            self.game_layout.headline = self._headline.span
            self._frame = super()._paint(width, height)
        self._status = self._status_now(width)
        if not self._status:
            return self._frame
        hints = [hint for hint in self.key_hints() if not (self._news.unread and hint == ("c", "chat"))]
        keys = key_line(hints, width - width_of(self._status) - 1)
        grid = CellGrid(width, height)
        grid.paste(0, 0, self._frame)
        grid.write(0, height - 1, justified(keys, self._status, width, palette.TEXT))
        return grid

    # Keys

    async def action_chat(self) -> None:
        session = self.session
        shown = max(len(self._news.unread), _MESSAGES_SHOWN)

        def send(values: Values) -> None:
            session.enter(lambda game: game.add_chat(session.member, values[_MESSAGE_ROW.id]))
            if self.selection.match is session.match:
                self.app.call_later(self.catch_up)
            else:  # saving the message has brought in a move
                self.app.call_later(self.refresh_from_session)

        def latest_messages(values: Values) -> str:
            return "\n".join(game_text.chat_line(message) for message in reversed(session.participants.chat[-shown:]))

        self._news.mark_chat_read()
        self._headline.clear()
        await self.navigator.show(Form("Chat", [_MESSAGE_ROW], send, note=latest_messages, verb="send"))

    async def action_save_as(self) -> None:
        self.show("Every move is saved on the server, and the game stays in your lobby.")

    async def action_menu(self) -> None:
        session = self.session
        choices = [Choice("b", "Back to the game"), *self._action_choices()]
        own_moves = [entry for entry in self._news.waiting if not self._news.is_invitation(entry)]
        if own_moves:
            longest_waiting = own_moves[-1]
            choices.append(Choice("n", "Next game in which it is my move", partial(self._open, longest_waiting.path)))
        reopen = partial(self._open, session.file.path)
        choices.append(link(self.navigator, "t", "Settings", navigation.ChangeSettings(then=reopen)))
        choices += ways_out(self.navigator)

        lines = [*game_text.seat_lines(session.shared, _now()), *self._news.pair_lines()]
        lines += [f"{self._news.describe_waiting(entry)}." for entry in self._news.waiting[:_WAITING_GAMES_LISTED]]
        call_to_act = self._news.call_to_act(_now())
        if call_to_act:
            lines.append(f"{call_to_act}.")
        elif session.is_playing:
            is_timed = session.participants.clock is not None and session.shared.is_timed
            lines.append("If you leave, the clock runs on." if is_timed else "Leave at any time: the game will wait.")
        await self.navigator.show(Dialog("Menu", choices, "\n".join(lines)))

    def _action_choices(self) -> list[Choice]:
        """Deleting is left to the lobby, as the game is open here."""
        entry = self._news.entry
        actions = game_actions.actions_for(self._member, entry, _now(), self.session.match) if entry else []
        kept = [action for action in actions if action.word != game_actions.DELETE]
        return action_choices(self.navigator, kept, self._after_action)

    async def _after_action(self, next_game: Path | None) -> None:
        if next_game:
            await self._open(next_game)
        else:
            await self.catch_up()

    async def _open(self, path: Path) -> None:
        try:
            await self.navigator.show_only(SharedGameScreen(self._member, self._member.club_folder.games.file(path)))
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))

    def review(self) -> "Review":
        return replace(super().review(), has_ended_early=self.session.participants.ended_early)

    def _put_briefing_away(self) -> None:
        """It tells how to play a game that is over. A report of moves is left to be read."""
        report = self.session.report
        if report and report.first_ply is None:
            self.session.finish_report()
            self.renew_selection()
            self.show(None)

    async def _show_ending(self) -> None:
        from maproom.tui.screens.game.ending import EndingScreen  # here, so that the game opens sooner

        navigator = self.navigator
        lines = self._news.ending_lines()
        next_games = self._action_choices()
        if self.session.early_ending:
            self._put_briefing_away()
            review = review_choice(navigator, self.review())
            choices = [Choice("b", "Back to the map"), *next_games, review, *ways_out(navigator)]
            await navigator.show(Dialog("Game over", choices, "\n".join(lines)))
        else:
            await navigator.show(
                EndingScreen(
                    navigator, self.session, self.review(), self._judging, foreword=lines, next_games=next_games
                )
            )


def _now() -> int:
    return int(time.time())
