"""What a member who has a game open should be told of, apart from its moves: at this table, and at others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from maproom.core.club.shared_game import ChatMessage
from maproom.core.engine.english import capitalised, counted, series
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.game_file import GameSummary
from maproom.saves.club.game_index import GameEntry
from maproom.tui.server.session import clock_text, game_actions, game_text, result_text
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.shared_session import SharedSession

_OUT_OF_TIME = "Your time is out, but you may still move"

T = TypeVar("T")


class News(NamedTuple):
    text: str
    rings: bool = False
    """Whether it is worth a bell."""


class GameNews:
    """It tells each thing once. A fault of the club's database only delays the news, and never stops the game."""

    def __init__(self, user: ClubUser, session: SharedSession) -> None:
        self._user = user
        self._session = session
        self._game_id = session.file.path.stem
        self._told = session.participants
        self._has_warned_of_time = False
        self._told_call = ""
        self._database_stamp: object = None
        self.waiting: list[GameEntry] = []
        """The other games in which it is the member's move, or to which they are invited."""
        self.unread: list[ChatMessage] = []
        """The remarks in this game that they have yet to read."""
        self.has_remedy = False
        """Whether another player was out of time, or removed, when the news was last asked for."""
        self._read_database()

    @property
    def entry(self) -> GameEntry | None:
        """The game as its file has it, since the index may be behind. It is None if the file can't be read."""
        file = self._session.file
        with suppress(MaproomError):
            return GameEntry(file.path, file.summary_as(GameSummary))
        return None

    def mark_chat_read(self) -> None:
        with suppress(MaproomError):
            self._user.club_folder.read_marks.mark_read(
                self._user.login, self._game_id, self._session.participants.chat
            )
        self.unread = []

    def on_opening(self) -> list[str]:
        """Returns what to say as the game is opened."""
        lines = []
        clock = self._session.participants.clock
        if self._session.is_playing and self._last_own_decision() is None:
            lines += self.pair_lines()
            if clock:
                lines.append(f"{clock_text.control_name(clock.control)}.")
        agreed_to_draw = self._session.participants.agreed_to_draw
        if agreed_to_draw:
            lines.append(f"{agreed_to_draw[0]} {game_actions.OFFERS_A_DRAW}.")
        if self.unread:
            lines.append(f"Last said, by {game_text.chat_line(self.unread[-1])}")
        return lines

    def ending_lines(self) -> list[str]:
        """Returns who won a finished game and how, and what that has changed."""
        game = self._session.shared
        clause = game_text.ending_clause(game, self._user.login) or ""
        starts_with_name = clause.split(" ")[0] in game.participants.players.values()
        lines = [f"{clause if starts_with_name else capitalised(clause)}."]
        with suppress(MaproomError):
            index = self._user.club_folder.games.index
            entry = index.entry(self._game_id)
            if entry and not entry.summary.finished:  # whoever saved the ending has yet to enter its result
                index.enter(entry.path)
            lines += result_text.ending_lines(self._user, self._game_id)
        return lines

    def pair_lines(self) -> list[str]:
        """Returns how the pair stands, if this is the second game of one."""
        with suppress(MaproomError):
            line = result_text.pair_line(self._user, self._game_id, self._session.participants)
            return [line] if line else []
        return []

    def since_last_move(self) -> str | None:
        """As in "3 moves by others, 1 remark". It is None if the member has not moved yet."""
        last_decision = self._last_own_decision()
        if last_decision is None:
            return None
        session = self._session
        others_plies = [ply for ply in session.match.plies[last_decision + 1 :] if ply.mover != session.side]
        if session.match.game.has_secrets:  # how many choices a player had may be one of them
            news = "moves by others" if any(ply.by_hand for ply in others_plies) else "the dice"
        else:
            moves = sum(ply.decision for ply in others_plies)
            news = f"{counted(moves, 'move')} by others" if moves else "the dice"
        return f"{news}, {counted(len(self.unread), 'remark')}" if self.unread else news

    def _last_own_decision(self) -> int | None:
        """Returns the number of the last ply in which the member's side chose a move, if there is one."""
        plies = self._session.match.plies
        for number in reversed(range(len(plies))):
            if plies[number].mover == self._session.side and plies[number].by_hand:
                return number
        return None

    def call_to_act(self, now: int) -> str:
        """Returns what the member has to decide, as in "bo is out of time". It is empty if there is nothing."""
        game = self._session.shared
        if game.finished:
            return ""
        return game_actions.call_to_act_in(self._user, game.participants, game.match.seats, now)

    def _is_out_of_time(self, now: int) -> bool:
        clock = self._session.participants.clock
        return bool(clock and self._session.side and clock.late_side(now) == self._session.side)

    def fresh(self, now: int) -> list[News]:
        """Returns what has happened since it was last asked. Call it after the session has followed its file."""
        return [*self._at_this_table(), *self._of_the_clock(now), *self._from_elsewhere()]

    def _at_this_table(self) -> Iterator[News]:
        before = self._told
        after = self._session.participants
        self._told = after
        if after.chat != before.chat:
            self._database_stamp = None
        joiners = [player for side, player in after.players.items() if side not in before.players]
        if joiners:
            yield News(f"{series(joiners)} has joined the game.", rings=True)
        for announcement in _added(before.announcements, after.announcements):
            yield News(announcement.text, rings=announcement.by != self._user.login and bool(self._session.side))
        for message in _added(before.chat, after.chat):
            yield News(game_text.chat_line(message))

    def _of_the_clock(self, now: int) -> Iterator[News]:
        session = self._session
        clock = session.participants.clock
        if clock and session.side and clock.running == session.side:
            is_low = clock_text.is_low(clock, session.side, now)
            if is_low and not self._has_warned_of_time and not self._is_out_of_time(now):
                time_left = clock_text.duration(clock.time_left(session.side, now))
                yield News(f"Your time is down to {time_left}.", rings=True)
            self._has_warned_of_time = is_low

        call = self.call_to_act(now)
        self.has_remedy = bool(call) and not call.endswith(game_actions.OFFERS_A_DRAW)
        if self._is_out_of_time(now):
            call = _OUT_OF_TIME
        elif not self.has_remedy:
            call = ""  # an offer of a draw has its announcement
        if call and call != self._told_call:
            yield News(f"{call}.", rings=True)
        self._told_call = call

    def _from_elsewhere(self) -> Iterator[News]:
        known = {(entry.id, self.is_invitation(entry)) for entry in self.waiting}
        self._read_database()
        for entry in self.waiting:
            if (entry.id, self.is_invitation(entry)) not in known:
                yield News(f"{self.describe_waiting(entry)}.", rings=True)

    def is_invitation(self, entry: GameEntry) -> bool:
        return self._user.login in entry.summary.company.invited.values()

    def describe_waiting(self, entry: GameEntry) -> str:
        company = entry.summary.company
        name = entry.summary.scenario.name
        clock = f" ({clock_text.clock_name(company)})" if company.clock else ""
        if self.is_invitation(entry):
            game = f"a rematch of {name}" if company.rematch_of else name
            return f"{company.host} invites you to {game}{clock}"
        opponents = series(player for player in company.players.values() if player != self._user.login)
        return f"Another game waits for your move: {name}, against {opponents}{clock}"

    def _read_database(self) -> None:
        club_folder = self._user.club_folder
        login = self._user.login
        with suppress(MaproomError):
            stamp = club_folder.database.stamp()
            if stamp != self._database_stamp:
                self.waiting = [entry for entry in club_folder.games.index.unfinished_of(login) if self._waits(entry)]
                self.unread = club_folder.read_marks.unread(login, self._game_id, self._session.participants.chat)
                self._database_stamp = stamp

    def _waits(self, entry: GameEntry) -> bool:
        """A game against the computer keeps nobody waiting."""
        if entry.id == self._game_id:
            return False
        has_opponent = len(entry.summary.company.players) > 1
        return self.is_invitation(entry) or (has_opponent and entry.summary.awaited == self._user.login)


def _added(before: Sequence[T], after: Sequence[T]) -> Sequence[T]:
    """Returns the new items of a list that grows at its end, and that drops its oldest once it is full."""
    for dropped in range(len(before)):
        kept = len(before) - dropped
        if after[:kept] == before[dropped:]:
            return after[kept:]
    return after
