"""The contract for showing a game. A presenter is given views and events, never a state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from maproom.core.display.prospects import CLOSE_CALL, Prospect, advantages, reason_notes
from maproom.core.display.questions import Questions
from maproom.core.display.scene import Block, Card, CounterKind, Mark, Nation, Note, Overlay, Progress, Scene, Story
from maproom.core.engine.game import Event, Move, ViewT
from maproom.core.engine.scenario import SideInfo
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap


class Presenter(ABC, Generic[ViewT]):
    map: AreaMap | HexMap
    marks: Sequence[Mark]
    """Every mark that a scene may hold, for the legend."""
    cut_off_mark: Mark | None = None
    """The one on a counter that is out of supply, by which estimates find pockets."""
    faces: Mapping[str, str] = {}
    """For the legend, if its spaces have lines of text: examples, and what they mean."""
    counter_kinds: Mapping[CounterKind, str] = {}
    """For the legend, if its counters' ids are only codes: what it calls each kind that it has."""
    counter_figure: str = ""
    """What the figure on such a counter is."""
    nations: Sequence[Nation] = ()
    """Those that have a sign."""
    counters_keep_ids = True
    """Whether an id names the same counter in every scene, so that it can be followed across the map."""
    has_player_turns = True
    """Whether the log's headings mark off turns short enough to replay. If not, sides act by turns of one action."""
    has_long_turns = False
    """Whether a turn has so many steps that brief news doesn't stop play, and the key line offers the staff."""
    has_odds = True
    """False if its battles are fought with miniatures, so that the dice's chances mean nothing."""
    questions: Questions[ViewT] = Questions()
    """Its standing orders, choices of several, stacks and chores."""

    @abstractmethod
    def progress(self, view: ViewT) -> Progress:
        """The turn and the score. Every save asks for it, so it must be quick."""

    @abstractmethod
    def scene(self, view: ViewT) -> Scene: ...

    @abstractmethod
    def prompt(self, view: ViewT, chosen: Sequence[str]) -> str:
        """What to do now, given the first words of the move being built."""

    def briefing(self, side: SideInfo | None) -> Sequence[Block]:
        """What a side reads before the game; with None, what players who share a keyboard all need to know."""
        if side is None:
            return ()
        return [Note(line) for line in side.briefing.splitlines()]

    @abstractmethod
    def guide(self, view: ViewT) -> Card:
        """The present step, explained to someone who hasn't read the rules."""

    @abstractmethod
    def describe(self, view: ViewT, name: str) -> Card:
        """A space or a counter, by its id."""

    @abstractmethod
    def preview(self, view: ViewT, move: Move) -> Card:
        """What a legal move would do, with its odds."""

    def reasons(self, view: ViewT, plan: Sequence[Move], other: Sequence[Move] = ()) -> Sequence[Block]:
        """What a plan would do, and then why it is suggested in place of any `other`."""
        found = self.advantages(view, plan, other) if other else []
        return [*self.preview(view, plan[0]).blocks, *reason_notes(found, other)]

    def prospects(self, view: ViewT, plan: Sequence[Move]) -> Sequence[Prospect] | None:
        """What the mover's plan may bring about; None in a game that can't tell. Forced moves may be left out."""
        return None

    def advantages(self, view: ViewT, plan: Sequence[Move], other: Sequence[Move]) -> list[str]:
        """A sentence for each way in which the mover's plan beats another, the weightiest first.

        There are none only in a game that has no `prospects`.
        """
        ours = self.prospects(view, plan)
        theirs = self.prospects(view, other)
        if ours is None or theirs is None:
            return []
        return advantages(ours, theirs) or [CLOSE_CALL]

    def reason(self, view: ViewT, plan: Sequence[Move], other: Sequence[Move]) -> str:
        """The first of the `advantages`, such as "Cuts off XVI and XV 50% of the time, not 17%."; or else ""."""
        return next(iter(self.advantages(view, plan, other)), "")

    def badge(self, view: ViewT, move: Move) -> str:
        """The gist of a preview in a few cells, to write on the map: "72%"."""
        return ""

    def label(self, view: ViewT, words: Sequence[str]) -> str:
        """How the last of a move's first `words` reads in a list of choices, if it is not on the map."""
        return words[-1]

    def overlays(self, view: ViewT) -> Sequence[Overlay]:
        return ()

    def ordered(self, view: ViewT, moves: Sequence[Move]) -> Sequence[Move]:
        """The legal moves in the order to offer them. The cursor starts on the first."""
        return moves

    def offered(self, view: ViewT, moves: Sequence[Move]) -> list[Move]:
        """The legal moves, less those that only scripts need."""
        return [move for move in moves if self.questions.offered_as(view, move) == move]

    def is_usually_passed(self, view: ViewT) -> bool:
        """Whether Enter alone should finish this step, since each of its other moves spends something."""
        return False

    def is_safe_default(self, view: ViewT, move: Move) -> bool:
        """Whether the cursor starts on this move because it is the best, so that Enter needn't ask before any dice."""
        return False

    def is_needless(self, view: ViewT) -> bool:
        """Whether no move of this step can change the result, so that it is finished without asking the player."""
        return False

    def caution(self, view: ViewT, move: Move) -> str | None:
        """A reason to ask again before a move that may be a slip, or that has a cost."""
        return None

    @abstractmethod
    def narrate(self, event: Event) -> Story: ...

    @abstractmethod
    def verdict(self, view: ViewT) -> Card:
        """Who has won a finished game, and why."""

    @abstractmethod
    def rulebook(self) -> Sequence[Card]:
        """The rules by chapter, each marked with its source."""


AnyPresenter = Presenter[Any]
