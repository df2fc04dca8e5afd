"""A shared game in lines. News is told as it comes, and the chat, the clock and the game's actions are typed words."""

import time
from contextlib import suppress
from pathlib import Path

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.tui.linemode.commands import Command, Commands
from maproom.tui.linemode.ending import tell_result
from maproom.tui.linemode.menu import Choice, choose
from maproom.tui.linemode.turns import LineTurns
from maproom.tui.render.plain_text import card_text, sentence
from maproom.tui.server.linemode.actions import choose_action, take_action
from maproom.tui.server.linemode.member_io import MemberIO
from maproom.tui.server.linemode.move_news import MoveNews
from maproom.tui.server.linemode.report import read_report
from maproom.tui.server.linemode.words import explaining_refusals, say_paragraphs
from maproom.tui.server.session import clock_text, game_text, turn_orders
from maproom.tui.server.session.game_actions import DELETE, GameAction, actions_for
from maproom.tui.server.session.game_news import GameNews
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.session.record_text import ending_line

_MOST_REMARKS = 4


def play_games(user: ClubUser, path: Path, io: MemberIO) -> None:
    """Opens a game, and then any rematch, until the member goes back. Raises SaveError if one won't open."""
    following: Path | None = path
    while following:
        following = _SharedLineGame(user, following, io).run()


class _SharedCommands(Commands):
    QUIT_HELP = "go back to the lobby; the game will wait"


class _SharedLineGame:
    """Opens a game for a player or a spectator. Raises SaveError if its file can't be read."""

    def __init__(self, user: ClubUser, path: Path, io: MemberIO) -> None:
        self._user = user
        self._io = io
        self._path = path
        self._session = session = SharedSession(user.club_folder.games.file(path), user.login)
        self._commands = _SharedCommands(session, None, io)
        self._turns = LineTurns(session, self._commands, user.library.settings, io)
        for name, command in self._own_commands().items():
            self._commands.add(name, command)
        self._move_news = MoveNews(session)
        self._news = GameNews(user, session)
        self._announced: object = None
        """The decision, the reason to wait or the ending that was last announced."""
        self._call_to_act = ""
        self._is_waiting = False
        self._is_left = False
        self._following: Path | None = None

    def _own_commands(self) -> dict[str, Command]:
        return {
            "say": Command(self._say, "a remark, which all at the table read: say TEXT"),
            "chat": Command(self._read_chat, "all the remarks"),
            "clock": Command(self._read_seats, "who has each seat, and their time"),
            "actions": Command(self._choose_action, "resign, a draw, a claim, a rematch: whichever you may"),
            "report": Command(lambda _: read_report(self._session, self._io), "the staff's report on the game"),
        }

    def run(self) -> Path | None:
        """Plays until the member leaves, and returns any game that they are to open next."""
        self._introduce()
        while not self._is_left:
            self._catch_up()
            line = self._io.ask_briefly()
            if line is None:
                continue
            if self._io.means_leave(line):
                break
            with explaining_refusals(self._io):
                self._obey(line)
        return self._following

    def _introduce(self) -> None:
        session = self._session
        self._io.say(f"{session.match.game.scenario.name}. Type help, actions or back.")
        self._read_seats()
        if session.shared.finished:
            session.skip_reports()
        else:
            for line in self._news.pair_lines():
                self._io.say(line)
        for line in _latest([game_text.chat_line(message) for message in self._news.unread]):
            self._io.say(line)
        with suppress(EOFError):  # going back puts the offer off
            self._offer_orders()

    def _offer_orders(self) -> None:
        offer = turn_orders.TurnOrders(self._session)
        if offer.is_on_offer:
            say_paragraphs(self._io, f"{turn_orders.TITLE} {offer.text('the word orders')}")
            answers = [Choice(turn_orders.ACCEPT, offer.accept), Choice(turn_orders.DECLINE, offer.decline)]
            store = choose(self._io, "Give them?", answers)
            store()

    # Telling what has happened

    def _catch_up(self) -> None:
        session = self._session
        if session.file.may_have_changed():
            session.follow()
        self._advance_to_decision()
        self._tell_news()
        if session.shared.finished:
            self._announce_ending()
        elif session.wait_reason:
            self._announce_wait(session.wait_reason)
        elif self._announced is not session.match.plies:
            self._announce_decision()

    def _tell_news(self) -> None:
        call_to_act = self._news.call_to_act(int(time.time()))
        news = self._news.fresh(int(time.time()))
        if any(each.rings for each in news):
            self._io.ring()
        remarks = [each.text for each in news if not each.rings]
        for line in [*(each.text for each in news if each.rings), *_latest(remarks)]:
            self._io.say(line)
        if call_to_act and call_to_act != self._call_to_act:
            self._io.say("Type actions to answer." if news else f"{call_to_act}. Type actions to answer.")
        self._call_to_act = call_to_act
        if self._news.unread:
            self._news.mark_chat_read()

    def _advance_to_decision(self) -> None:
        """Reads out reports and lets the computer move, until it is for a person to act."""
        session = self._session
        is_thought_announced = False
        while True:
            session.finish_needless_steps()
            self._announce_end_of_wait()
            if session.report:
                untold = self._move_news.untold_part(session.report.card)
                if untold:
                    self._io.say(card_text(untold))
                self._move_news.start_afresh()
                session.finish_report()
            elif session.computer_to_move:
                self._io.check_access()
                is_thought_announced = self._turns.play_for_computer(session.computer_to_move, is_thought_announced)
            else:
                return

    def _announce_wait(self, reason: str) -> None:
        self._is_waiting = True
        moves = self._move_news.batch()
        if moves:
            self._io.say(*moves)
        is_change_told = self._session.side is not None or self._announced is None  # a spectator hears the moves
        if reason != self._announced and is_change_told:
            self._io.say(f"Waiting: {reason}.")
        self._announced = reason

    def _announce_end_of_wait(self) -> None:
        """It comes before the reports, so that a listener knows at once why they are being read."""
        if self._is_waiting and self._session.is_members_move:
            self._is_waiting = False
            self._io.ring()
            time_left = clock_text.time_left(self._session.participants, int(time.time()))
            self._io.say(f"Your move: {time_left}." if time_left else "Your move.")

    def _announce_decision(self) -> None:
        self._announced = self._session.match.plies
        self._move_news.start_afresh()
        self._turns.announce_decision()

    def _announce_ending(self) -> None:
        session = self._session
        if self._announced == session.shared.outcome:
            return
        self._announced = session.shared.outcome
        if self._is_waiting:
            self._io.ring()
        self._io.say("Game over.", *self._news.ending_lines())
        if session.match.result:
            tell_result(session, self._io)
            self._tell_solo_rating()
        words = [action.word for action in self._actions()]
        self._io.say(f"Type {series([*words, 'report', 'log', 'back'], 'or')}.")

    def _tell_solo_rating(self) -> None:
        session = self._session
        is_solo = session.side is not None and len(session.participants.players) == 1
        line = ending_line(self._user.library, session.match) if is_solo else None
        if line:
            self._io.say(f"{line}.")

    # Obeying

    def _obey(self, line: str) -> None:
        """A word of the game's own, such as a move's verb, comes before an action of the same name."""
        word = line.strip().lower()
        is_taken = self._commands.find(word) or word in self._session.match.game.grammar.verbs
        named = [action for action in self._actions() if action.word == word]
        if named and not is_taken:
            self._take(named[0])
        else:
            self._turns.obey(line)

    def _actions(self) -> list[GameAction]:
        entry = self._news.entry
        return actions_for(self._user, entry, int(time.time()), self._session.match) if entry else []

    def _choose_action(self, _: str) -> None:
        self._take(choose_action(self._actions(), self._io))

    def _take(self, action: GameAction) -> None:
        self._following = take_action(action, self._io)
        self._is_left = self._following is not None or action.word == DELETE
        self._session.follow()

    def _say(self, text: str) -> None:
        if not text:
            raise MaproomError("type your remark after the word: say TEXT")
        self._session.enter(lambda game: game.add_chat(self._user.login, text))

    def _read_chat(self, text: str) -> None:
        if text:
            self._say(text)
            return
        remarks = [game_text.chat_line(message) for message in self._session.participants.chat]
        self._io.say(*(remarks or ["Nothing has been said. Type say and your remark."]))

    def _read_seats(self, _: str = "") -> None:
        lines = game_text.seat_lines(self._session.shared, int(time.time()))
        self._io.say(*(sentence(line) for line in lines))


def _latest(remarks: list[str]) -> list[str]:
    if len(remarks) <= _MOST_REMARKS:
        return remarks
    return [*remarks[-_MOST_REMARKS:], f"Type chat for {counted(len(remarks) - _MOST_REMARKS, 'earlier remark')}."]
