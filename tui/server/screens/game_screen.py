"""The screen for a shared game: it adds the others' moves as they come, the chat, and resigning."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.club.shared_game import CHAT_LIMIT, ChatMessage
from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN
from maproom.core.engine.scenario import SideInfo
from maproom.saves.club.game_file import SharedGameFile
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind
from maproom.tui.screens.choices import link, ways_out
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.server.screens.turn_orders import offer_turn_orders
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.shared_session import SharedSession, chat_line
from maproom.tui.widgets.menu import Choice

_MESSAGE_ROW = Row("message", "Say", limit=CHAT_LIMIT)
_MESSAGES_SHOWN = 4


class SharedGameScreen(GameScreen):
    """Opens a game for a player or a spectator. Raises SaveError if the game's file can't be read."""

    KEYS = (
        *(key for key in GAME_KEYS if key.shown != "q"),
        Key("c", "Chat: all at the table read it", {"c": "chat"}),
        Key("q", "Menu: resign, or the lobby", {"q": "menu"}),
    )
    BINDINGS: ClassVar[list[BindingType]] = bind([("c", "chat")])
    LAST_KEYS = (("c", "chat"), ("?", "help"), ("q", "menu"))

    session: SharedSession

    def __init__(self, user: ClubUser, file: SharedGameFile) -> None:
        super().__init__(SharedSession(file, user.login), user.display_options)
        self._member = user
        self._last_message_seen = self._latest_message()

    def on_mount(self) -> None:
        self.follow(self.session.file.may_have_changed, self.catch_up)
        self.run_between_keys(partial(offer_turn_orders, self, self.session))
        last_decision = self._last_own_decision()
        message = self._last_message_seen
        if last_decision is not None and self.session.report:
            self.show(f"Since your last move: {self._news_since(last_decision)}. Enter reads on.")
        elif message and message.by != self.session.member:
            self.show(f"Last said, by {chat_line(message)}")

    def _last_own_decision(self) -> int | None:
        """Returns the number of the last ply in which the member chose a move, if there is one."""
        plies = self.session.match.plies
        for number in reversed(range(len(plies))):
            if plies[number].mover == self.session.side and plies[number].by_hand:
                return number
        return None

    def _news_since(self, ply_number: int) -> str:
        session = self.session
        moves = sum(ply.decision and ply.mover != session.side for ply in session.match.plies[ply_number + 1 :])
        messages = sum(
            message.at > ply_number and message.by != session.member for message in session.participants.chat
        )
        news = f"{counted(moves, 'move')} by others" if moves else "the dice"
        if messages:
            news += f", {counted(messages, 'remark')}"
        return news

    def _latest_message(self) -> ChatMessage | None:
        chat = self.session.participants.chat
        return chat[-1] if chat else None

    async def catch_up(self) -> None:
        """Also tells the member of a new player, a resignation, their turn to move, or a message."""
        session = self.session
        was_members_move = session.is_members_move
        was_finished = session.shared.finished
        old_players = set(session.participants.players.values())
        await super().catch_up()

        newcomers = set(session.participants.players.values()) - old_players
        if newcomers:
            self.show(f"{series(newcomers)} has joined the game.")
        if session.participants.resigned and not was_finished and self.is_active:
            choices = [Choice("b", "Back to the map"), *ways_out(self.navigator)]
            await self.navigator.show(Dialog("Game over", choices, sentence(session.wait_reason or "")))
        if session.is_members_move and not was_members_move:
            self.app.bell()
        message = self._latest_message()
        if message and message != self._last_message_seen:
            self._last_message_seen = message
            self.show(chat_line(message))

    # Keys

    async def action_chat(self) -> None:
        session = self.session

        def send(values: Values) -> None:
            session.enter(lambda game: game.add_chat(session.member, values[_MESSAGE_ROW.id]))
            if self.selection.match is session.match:
                self.app.call_later(self.catch_up)
            else:  # saving the message has brought in a move
                self.app.call_later(self.refresh_from_session)

        def latest_messages(values: Values) -> str:
            messages = session.participants.chat[-_MESSAGES_SHOWN:]
            return "\n".join(chat_line(message) for message in reversed(messages))

        await self.navigator.show(Form("Chat", [_MESSAGE_ROW], send, note=latest_messages, verb="send"))

    async def action_save_as(self) -> None:
        self.show("Every move is saved on the server, and the game stays in your lobby.")

    async def action_menu(self) -> None:
        choices = [Choice("b", "Back to the game")]
        if self.session.is_playing:
            choices.append(Choice("r", "Resign", self._ask_to_resign))
        choices.append(link(self.navigator, "t", "Settings", navigation.ChangeSettings(then=self._reopen)))
        choices += ways_out(self.navigator)
        seats = "\n".join(self._seat_line(side) for side in self.session.match.game.scenario.sides)
        await self.navigator.show(Dialog("Menu", choices, f"{seats}\n\nLeave at any time: the game will wait."))

    def _seat_line(self, side: SideInfo) -> str:
        member = self.session.participants.players.get(side.id)
        if member:
            return f"{side.name}: {member}"
        player = self.session.match.seats[side.id]
        return f"{side.name}: {'open' if player == HUMAN else player}"

    async def _reopen(self) -> None:
        try:
            await self.navigator.show_only(SharedGameScreen(self._member, self.session.file))
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))

    async def _ask_to_resign(self) -> None:
        choices = [Choice("p", "Play on"), Choice("y", "Yes, resign", self._resign)]
        await self.navigator.show(Dialog("Resign?", choices, "It can't be undone."))

    async def _resign(self) -> None:
        try:
            self.session.enter(lambda game: game.resign(self.session.member))
        except MaproomError as error:
            await self.refresh_from_session(self.error_notice(error))
        else:
            await self.navigator.go(navigation.Home())
