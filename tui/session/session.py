"""A match being played at this keyboard. The screen and line mode both drive one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from contextlib import suppress
from copy import copy
from typing import Any, ClassVar, Self

from maproom.core.computer import advice_refusal, strongest
from maproom.core.display import last_turn
from maproom.core.display.drafts import Draft
from maproom.core.display.journal import JournalEntry, Pace, Report
from maproom.core.display.questions import Questions
from maproom.core.display.scene import Note
from maproom.core.display.standing_orders import StandingOrders
from maproom.core.display.traces import Trace
from maproom.core.display.turn_report import brief_news
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import CHANCE, FINISH, Move, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Lesson
from maproom.core.registry import presenter_for
from maproom.tui.session.delegation import Delegation
from maproom.tui.session.hot_seat import HotSeat
from maproom.tui.session.lessons import LessonReader
from maproom.tui.session.reports import Awaited, ReportReader

REPORTS_FIRST = "there are reports to read first"

Change = Callable[[Match], Match]


class Session(ABC):
    """Says who may move from this keyboard, and keeps the hot seat, reports and lessons in step with the match.

    A subclass says where the match is stored. `match` changes only once the change has been stored.
    """

    match: Match
    may_be_tutored: ClassVar[bool] = False
    """Whether this is a game of the kind in which a tutor may warn: not a puzzle, a replay or an event's map."""
    is_recorded: ClassVar[bool] = False
    """Whether the game enters the player's record as it ends."""
    has_shortcuts: ClassVar[bool] = True
    """Whether standing orders apply, and several moves can be made at once."""

    def __init__(self, match: Match) -> None:
        self.presenter = presenter_for(match.game)
        self.places = {area.id: area.name for area in self.presenter.map.areas}
        self.report: Report | None = None
        """The page that must be read before play goes on: a briefing, a report or a lesson."""
        self.news: list[str] = []
        """What a report had to say, if it was too short to stop for. It lasts until the next move."""
        self.has_default_orders = True
        self.delegation: Delegation | None = None
        """The chore that the staff is playing out for the player."""
        self.undone: tuple[Move, ...] = ()
        """The moves that the last undo took back."""
        self._reports = ReportReader(self.presenter)
        self._lessons = LessonReader(self.presenter)
        self._undone_to: Match | None = None
        self._load(match)

    # Storing

    def store(self, change: Change) -> None:
        """Stores the changed match, then passes it to `_adopt`. Raises if it can't be stored."""
        raise IllegalMove("that can't be done here")

    def store_orders(self, change: Change) -> None:
        """As `store`, for a change of standing orders, which holds whatever has been played elsewhere meanwhile."""
        self.store(change)

    def _store_move(self, move: Move) -> None:
        self.store(lambda match: self.standing_orders.play(match, move))

    def _store_undo(self) -> None:
        self.store(lambda match: match.undo(self.undoing_side))

    @abstractmethod
    def follow(self) -> bool:
        """Catches up with moves made elsewhere, and says whether there were any."""

    def note_assistance(self) -> None:
        """Marks the game as hinted, for the player's record. Call it as a hint, an estimate or a warning is shown."""
        marked = self.match.marked("hinted")
        if self.match is self._undone_to:
            self._undone_to = marked
        self.match = marked

    # Who is playing

    @property
    def humans(self) -> list[Side]:
        """The sides that are played at this keyboard."""
        return [side for side, player in self.match.seats.items() if player == HUMAN]

    @property
    def computer_to_move(self) -> str | None:
        """The level of the computer player whose move it is, for itself or as a player's staff."""
        if self.delegation and self.delegation.side == self.match.to_move:
            return strongest(self.match.game.scenario.game)
        player = self.match.seats.get(self.match.to_move or CHANCE, HUMAN)
        return None if player == HUMAN else player

    @property
    def wait_reason(self) -> str | None:
        """Why no move can be made here now, unless it is that the computer is to move or the game is over."""
        return "the keyboard has yet to be passed on" if self.next_player else None

    @property
    def advice_refusal(self) -> str | None:
        """Why the computer may not help here; None if it may."""
        return advice_refusal(self.match.game.scenario.game)

    @property
    def viewer(self) -> Side | None:
        """The side whose view is shown. It is None, for a spectator's, between the moves of several players."""
        if len(self.humans) == 1:
            return self.humans[0]
        if self.is_hot_seat:
            return self._hot_seat.seated
        return self.match.to_move if self.match.to_move in self.humans else None

    def verdict_prefix(self) -> str:
        """Tells a lone player whether the verdict that follows is a win for them."""
        result = self.match.result
        if result is None or result.winner is None or len(self.humans) != 1:
            return ""
        return "You win: " if result.winner in self.humans else "You lose: "

    # Passing the keyboard

    @property
    def is_hot_seat(self) -> bool:
        """Whether players who have secrets from each other share this keyboard."""
        return self.match.game.has_secrets and len(self.humans) > 1

    @property
    def next_player(self) -> Side | None:
        """The side that the keyboard must be passed to, before anything of theirs is shown."""
        if not self.is_hot_seat:
            return None
        return self._hot_seat.awaited(self.match.to_move, self.humans)

    @property
    def hand_over_prompt(self) -> str:
        assert self.next_player is not None
        return f"Pass the keyboard to the {self.match.game.scenario.side(self.next_player).people}"

    def take_keyboard(self) -> None:
        """The next player sits down, and reads on from where they left off."""
        if self.next_player is None:
            return
        bookmark = self._hot_seat.sit_down(self.next_player)
        self._reports.open(self.match, self.viewer, self._readers)
        if bookmark is not None:
            self._reports.resume_at(bookmark)
        self._find_report()

    # Moving

    def check(self, text: str) -> Move:
        """The move that the text means. Raises a MoveError unless it may be made from this keyboard now."""
        self._check_may_move()
        return self.match.check(text)

    def _check_may_move(self) -> None:
        if self.computer_to_move:
            raise IllegalMove("it is the computer's move")
        if self.wait_reason:
            raise IllegalMove(self.wait_reason)
        if self.report:
            raise IllegalMove(REPORTS_FIRST)

    def play(self, text: str) -> Move:
        """Checks, stores and makes a player's move, and returns it."""
        move = self.check(text)
        self._store_move(move)
        return move

    def play_draft(self, draft: Draft) -> None:
        """Makes the moves of a draft, with one save. One undo takes them all back."""
        self._check_may_move()
        self.store(lambda match: draft.played_on(match, self.standing_orders))

    def play_for_computer(self, move: Move) -> None:
        if self.delegation and self.delegation.side == self.match.to_move:
            move = self.presenter.questions.offered_as(self.match.view(self.delegation.side), move)
        self._store_move(move)

    def finish_needless_steps(self) -> None:
        """Finishes any step in which the player could change nothing, unless they have undone their way to it."""
        with suppress(MaproomError):  # then the step is asked, and the player's own move says what is wrong
            self._carry_out_first_orders()
            while self._is_step_needless():
                self._store_move(FINISH)

    def _carry_out_first_orders(self) -> None:
        """Orders follow each move, so only a game's first questions can be left waiting for them."""
        if self.match is self._undone_to or any(ply.decision for ply in self.match.plies):
            return
        if self.standing_orders.carry_out(self.match) is not self.match:
            self.store(self.standing_orders.carry_out)

    def _is_step_needless(self) -> bool:
        if self.report or self.computer_to_move or self.wait_reason or self.match is self._undone_to:
            return False
        return FINISH in self.match.moves and self.presenter.is_needless(self.view())

    def would_be_final(self, move: Move) -> bool:
        """Whether a legal move would be past undoing: dice or a secret follow it, or a player elsewhere answers it."""
        try:
            after = self.draft().orders.play(self.match, move) if self.can_draft else self.match.play(move)
        except MaproomError:
            return False  # playing it says what is wrong
        if after.undo_refusal(self.undoing_side):
            return True
        keeps_keyboard = [self.viewer] if self.is_hot_seat else self.humans
        return after.to_move not in (*keeps_keyboard, CHANCE, None)

    @property
    def undoing_side(self) -> Side | None:
        """The only side whose moves may be undone here; None if any side's may."""
        return self.viewer if len(self.humans) == 1 or self.is_hot_seat else None

    @property
    def can_undo(self) -> bool:
        return not self.next_player and self.match.undo_refusal(self.undoing_side) is None

    def undo(self) -> Move:
        """Takes back the last decision, and returns its move."""
        if self.is_hot_seat and self._hot_seat.seated is None:
            raise IllegalMove("undo stops where the keyboard is passed on")
        before = self.match
        self._store_undo()
        self._undone_to = self.match
        self.undone = tuple(ply.move for ply in before.plies[len(self.match.plies) :] if ply.by_hand)
        return before.plies[len(self.match.plies)].move

    # Shortcuts

    @property
    def standing_orders(self) -> StandingOrders:
        questions = self.presenter.questions if self.has_shortcuts else Questions()
        left_to_staff = (self.delegation.side, self.delegation.chore) if self.delegation else None
        return StandingOrders(questions, self._sides_with_orders, self.has_default_orders, left_to_staff)

    @property
    def _sides_with_orders(self) -> Collection[Side]:
        return self.humans

    @property
    def can_draft(self) -> bool:
        is_players_move = self.match.to_move in self.humans and not (self.computer_to_move or self.wait_reason)
        return self.has_shortcuts and is_players_move and not self.report

    def draft(self) -> Draft:
        """An empty draft of the mover's. Raises a MoveError unless they may make several moves at once now."""
        if not self.can_draft:
            self._check_may_move()
            raise IllegalMove("moves are made one at a time here")
        return Draft.begin(self.match, self.standing_orders)

    def delegate(self, delegation: Delegation | None) -> None:
        """Leaves a chore to the staff or, with None, stops them from playing on."""
        self.delegation = delegation
        self._find_report()

    # Reading

    @property
    def journal(self) -> list[JournalEntry]:
        return self._reports.journal

    def view(self) -> Any:
        """The position that goes with what is being read, which may be behind the match."""
        return self.match.view(self.viewer, self.plies_shown)

    @property
    def plies_shown(self) -> int:
        """How many plies lead to the position that is shown."""
        if self.report:
            return self.report.plies
        return len(self.match.plies) if self._reports.held_at is None else self._reports.held_at

    def log(self) -> list[JournalEntry]:
        """The journal as far as it has been read, so that it gives no report away."""
        return self._reports.log_before(self.report.end if self.report else (self.plies_shown, 0))

    def replay_steps(self) -> list[Report]:
        """The last turn, a step at a time. There are none while the keyboard is being passed."""
        return [] if self.next_player else last_turn.steps(self.journal, self._last_turn())

    def snapshot(self) -> Self:
        """A copy to draw from, which stays as it is while this session goes on."""
        snapshot = copy(self)
        snapshot._reports = copy(self._reports)
        snapshot._reports.tracer = last_turn.Tracer(self.presenter, self.match, self.viewer)
        return snapshot

    def _last_turn(self) -> range:
        return last_turn.plies_of(self.match, self.presenter, self.journal, self._own_sides, self.plies_shown)

    def trace(self) -> Trace:
        """What is marked on the map: the report's own plies or, until the player moves, the others' last turn."""
        if self.report and self.report.first_ply is not None:
            return self._reports.tracer.trace(range(self.report.first_ply, self.report.plies))
        turn = self._last_turn()
        if turn.stop < self.plies_shown:
            return Trace()
        return self._reports.tracer.trace(turn).without(self._own_sides)

    @property
    def _own_sides(self) -> list[Side]:
        """Those whose moves need no showing. Where players share the keyboard, that is only the one to move."""
        return [self.viewer] if self.viewer else self.humans

    @property
    def lessons(self) -> list[Lesson]:
        """The lessons that go with the choice to be made here."""
        if self.computer_to_move or self.wait_reason:
            return []
        return self._lessons.due(self.match)

    def open_briefing_with(self, text: str) -> None:
        self._reports.foreword = (Note(text, "quiet"),)
        self._find_report()

    def set_pace(self, pace: Pace) -> None:
        self._reports.pace = pace
        if pace != "steady":
            self._find_report()

    def finish_report(self) -> None:
        """Marks the page on the screen as read, and goes on to the next."""
        if self.report:
            self._reports.resume_at(self.report.end)
            self._lessons.finish()
            self._find_report()

    def pass_brief_report(self) -> None:
        """Finishes a page that has only a line or two before the player's own move, and keeps those as `news`."""
        is_players_move = self.match.to_move in self.humans and not self.wait_reason
        if self.report and is_players_move and self.presenter.has_long_turns:
            news = brief_news(self.report)
            if news:
                self.finish_report()
                self.news = news

    def skip_reports(self) -> None:
        """Finishes this page and those after it, but stops at a lesson."""
        self.finish_report()
        while self.report and not self._lessons.current:
            self.finish_report()

    @property
    def _readers(self) -> list[Side]:
        """The sides that the reports are addressed to."""
        if self.is_hot_seat:
            return [side for side in self.humans if side == self._hot_seat.seated]
        return self.humans

    @property
    def _awaited(self) -> Awaited:
        if self.computer_to_move:
            return "computer"
        return "another player" if self.wait_reason and self.match.to_move != CHANCE else "reader"

    def _find_report(self) -> None:
        self._lessons.close()
        if not self._readers:
            self.report = None  # a spectator sees each move as it happens
            return
        self.report = self._reports.next_report(self.match, self.viewer, self._readers, self._awaited)
        if self.report is None:
            self.report = self._lessons.open_next(self.lessons, len(self.match.plies), self.places)

    # Changing the match

    def _load(self, match: Match) -> None:
        """Starts afresh with a match, as when it is opened."""
        self.match = match
        self.delegation = None
        self._hot_seat = HotSeat()
        self._lessons.open(match, self.humans)
        self._reports.open(match, self.viewer, self._readers)
        self._find_report()

    def _adopt(self, match: Match) -> None:
        """Goes on to a match that moves or an undo have led to, keeping the reader's place."""
        old_viewer = self.viewer
        shared_plies = _shared_plies(self.match, match)
        is_undone = shared_plies < len(self.match.plies)
        if is_undone:
            self._reports.bookmark = (shared_plies, 0)
        if is_undone or shared_plies < len(match.plies):
            self.news = []
        if self.delegation and (is_undone or not self.delegation.lasts(match, self.presenter)):
            self.delegation = None
        self.match = match
        if self.next_player:
            self._hot_seat.stand_up(self._reports.bookmark)
        # Another viewer knows other secrets, so their journal differs from its start.
        first_changed = shared_plies if self.viewer == old_viewer else 0
        self._reports.rewrite_from(first_changed, match, self.viewer, self._readers)
        is_reading_turn = self.report is not None and self.report.first_ply is not None
        if is_undone or self.viewer != old_viewer or not is_reading_turn:
            self._find_report()


def _shared_plies(one: Match, other: Match) -> int:
    """How many plies two matches have in common, from the start."""
    for number, (ply, other_ply) in enumerate(zip(one.plies, other.plies, strict=False)):
        if ply.move != other_ply.move:
            return number
    return min(len(one.plies), len(other.plies))
