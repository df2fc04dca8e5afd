"""A member at a shared game: their seat or none, the others' moves as they come, and the chat."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.club.shared_game import CHAT_LIMIT, SharedGame
from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Note, Story
from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import Move, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.saves.club.games import SharedGameFile
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind
from maproom.tui.screens.choices import link, ways_out
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.server.member import ClubUser
from maproom.tui.session.session import Session
from maproom.tui.widgets.menu import Choice

_AFTER_EVERY_EVENT = 10**6
_REMARKS_SHOWN = 4


class SharedSession(Session):
    def __init__(self, file: SharedGameFile, member: str) -> None:
        self.file, self.member = file, member
        self.shared = file.read()
        self.side = self.shared.company.side_of(member)
        super().__init__(self.shared.match)

    @property
    def humans(self) -> list[Side]:
        return [self.side] if self.side else []

    @property
    def computer(self) -> str | None:
        """Any player's process may move for the computer, but no spectator's."""
        return super().computer if self.side and not self.shared.finished else None

    @property
    def waiting(self) -> str | None:
        company, mover, scenario = self.shared.company, self.match.to_move, self.match.game.scenario
        if company.resigned:
            winners = series(self._who(side) for side in self.match.game.sides if side != company.resigned)
            return f"{self._who(company.resigned)} resigned, and the game goes to {winners}"
        if mover is None or mover == self.side or self.computer:
            return None
        if mover in company.vacancies(self.match.seats):
            return f"{company.invited.get(mover, 'someone')} has yet to take the {scenario.side(mover).name} seat"
        return f"it is the move of {self._who(mover)}"

    @property
    def can_undo(self) -> bool:
        return bool(self.side) and not self.shared.finished and self.match.undo_refusal(self.side) is None

    @property
    def advice_refusal(self) -> str | None:
        between_people = [*self.match.seats.values()].count(HUMAN) > 1 and not self.shared.finished
        return "there are no hints or analysis until a game between people is over" if between_people else None

    def log(self) -> list[JournalEntry]:
        offset = len(self.match.origin.moves)
        chat = (
            JournalEntry((remark.at - offset - 1, _AFTER_EVERY_EVENT), Story(Note(text, "strong"), text), True)
            for remark in self.shared.company.chat
            for text in [f"{remark.by}: {remark.text}"]
        )
        return sorted([*super().log(), *chat], key=lambda told: told.place)

    def follow(self) -> bool:
        with suppress(MaproomError):  # the next move will say what is wrong
            return self.file.changed() and self._take_in(self.file.read())
        return False

    def enter(self, change: Callable[[SharedGame], SharedGame]) -> None:
        try:
            self._take_in(self.file.update(change))
        except MaproomError:
            self.follow()
            raise

    def play_for_computer(self, move: Move) -> None:
        with suppress(_Overtaken):  # another player's process was quicker
            self._change_match(lambda match: match.play(move))

    def _store_move(self, move: Move) -> None:
        self._change_match(lambda match: match.play(move, self.side))

    def _store_undo(self) -> None:
        if self.side is None:
            raise IllegalMove("you are only watching")
        self._change_match(lambda match: match.undo(self.side))

    def _change_match(self, change: Callable[[Match], Match]) -> None:
        def changed(game: SharedGame) -> SharedGame:
            if game.match.record != self.match.record:
                raise _Overtaken("the game has moved on, so that was not done. This is the position now")
            # A new seed for each move: dice to come can't be worked out from those seen, nor from the file.
            return game.with_match(change(replace(game.match, seed=secrets.randbits(63))))

        self.enter(changed)

    def _take_in(self, shared: SharedGame) -> bool:
        old, self.shared = self.shared, shared
        moved = (shared.match.record, shared.match.seats) != (self.match.record, self.match.seats)
        if moved:
            self._adopt(shared.match)
        return moved or replace(shared, match=old.match).with_company(chat=()) != old.with_company(chat=())

    def _who(self, side: Side) -> str:
        player = self.shared.company.players.get(side, f"the {self.match.seats[side]}".replace(HUMAN, "empty seat"))
        return "you" if side == self.side else f"{player} ({self.match.game.scenario.side(side).name})"


class _Overtaken(MaproomError):
    pass


class SharedGameScreen(GameScreen):
    KEYS = (
        *GAME_KEYS[:-1],
        Key("c", "Chat: all at the table read it", {"c": "chat"}),
        Key("q", "Menu: resign, or the lobby", {"q": "menu"}),
    )
    BINDINGS: ClassVar[list[BindingType]] = bind([("c", "chat")])
    LAST_KEYS = (("c", "chat"), ("?", "help"), ("q", "menu"))

    def __init__(self, user: ClubUser, file: SharedGameFile) -> None:
        self.seat = SharedSession(file, user.login)
        super().__init__(self.seat, user.look)
        self._member, self._heard = user, self.seat.shared.company.chat[-1:]

    def on_mount(self) -> None:
        self.follow(self.seat.file.may_have_changed, self.catch_up)
        seat = self.seat
        mine = [index for index, ply in enumerate(seat.match.plies) if ply.mover == seat.side and ply.decision]
        if mine and seat.report:
            missed = sum(ply.decision for ply in seat.match.plies[mine[-1] + 1 :])
            said = sum(remark.at > mine[-1] and remark.by != seat.member for remark in seat.shared.company.chat)
            news = f"{counted(missed, 'move')} by others" * bool(missed) or "the dice"
            news += f", {counted(said, 'remark')}" * bool(said)
            self.show(f"Since your last move: {news}. Enter reads on.")
        elif self._heard and self._heard[0].by != seat.member:
            self.show(f"Last said, by {self._heard[0].by}: {self._heard[0].text}")

    async def catch_up(self) -> None:
        seat, was_mine = self.seat, self.seat.match.to_move == self.seat.side
        was_over = seat.shared.finished
        seated = set(seat.shared.company.players.values())
        await super().catch_up()
        if joined := set(seat.shared.company.players.values()) - seated:
            self.show(f"{series(joined)} has joined the game.")
        if seat.shared.company.resigned and not was_over and self.is_active:
            ways = [Choice("b", "Back to the map"), *ways_out(self.navigator)]
            await self.navigator.show(Dialog("Game over", ways, sentence(seat.waiting or "")))
        if seat.side and seat.match.to_move == seat.side and not was_mine:
            self.app.bell()
        if self._heard != (latest := seat.shared.company.chat[-1:]):
            self._heard = latest
            self.show(f"{latest[0].by}: {latest[0].text}")

    async def action_chat(self) -> None:
        seat = self.seat

        def say(values: Values) -> None:
            seat.enter(lambda game: game.said(seat.member, values["remark"]))
            self.app.call_later(self._moved_on if self.selection.match is not seat.match else self.catch_up)

        def so_far(values: Values) -> str:
            return "\n".join(f"{each.by}: {each.text}" for each in seat.shared.company.chat[-_REMARKS_SHOWN:][::-1])

        await self.navigator.show(Form("Chat", [Row("remark", "Say", limit=CHAT_LIMIT)], say, note=so_far, verb="send"))

    async def action_save_as(self) -> None:
        self.show("Every move is saved on the server, and the game stays in your lobby.")

    async def action_menu(self) -> None:
        seat, company = self.seat, self.seat.shared.company
        settings = link(self.navigator, "t", "Settings", navigation.ChangeSettings(self._sit_again))
        choices = [Choice("b", "Back to the game"), settings, *ways_out(self.navigator)]
        if seat.side and not seat.shared.finished:
            sure = Dialog(
                "Resign?", [Choice("p", "Play on"), Choice("y", "Yes, resign", self._resign)], "It can't be undone."
            )
            choices.insert(1, Choice("r", "Resign", lambda: self.navigator.show(sure)))
        sides = (
            f"{side.name}: {company.players.get(side.id) or seat.match.seats[side.id].replace(HUMAN, 'open')}"
            for side in seat.match.game.scenario.sides
        )
        await self.navigator.show(
            Dialog("Menu", choices, "\n".join([*sides, "", "Leave at any time: the game will wait."]))
        )

    async def _sit_again(self) -> None:
        try:
            await self.navigator.show_only(SharedGameScreen(self._member, self.seat.file))
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))

    async def _resign(self) -> None:
        try:
            self.seat.enter(lambda game: game.resigned(self.seat.member))
        except MaproomError as error:
            await self._moved_on(self.alarm(error))
        else:
            await self.navigator.go(navigation.Home())
