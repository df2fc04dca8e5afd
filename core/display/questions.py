"""What a game says of its questions, so that fewer need be asked: standing orders, several picks, stacks and chores.

All of it is worked out from the mover's view and the legal moves, and only ever leads to ordinary legal moves. The
rules, scripts and computer players know nothing of it.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Generic

from msgspec import Struct

from maproom.core.display.scene import Card
from maproom.core.engine.game import Move, Side, ViewT


class Order(Struct, frozen=True):
    """One way of answering a recurring question without the player."""

    id: str
    """One word, which is typed in line mode and stored in saves."""
    label: str
    """In up to 30 cells: "Add nothing"."""
    heeds_occasions: bool = False
    """Whether the player is asked after all when there is an `Occasion` that they have not been shown."""


ASK: Final = Order("ask", "Ask me every time")
"""Every question has this order, without listing it."""


class Question(Struct, frozen=True):
    """A question that recurs, and that a standing order can answer."""

    id: str
    """One word, which is typed in line mode and stored in saves."""
    name: str
    """In up to 20 cells: "Interrupts"."""
    orders: tuple[Order, ...]
    default: str = ASK.id
    """The id of the order that stands until the player gives another."""
    by_turns: str | None = None
    """The id of the order that is offered for play by turns, if the question can come in another side's turn."""


class Occasion(Struct, frozen=True):
    """Something that makes a question worth asking anew."""

    key: str
    """The player is asked once a game for each key. One that should recur each turn has the turn in it."""
    reason: str
    """A short sentence, shown with the question: "France has just mobilized."."""


class Subject(Struct, frozen=True):
    """One of several parts of a side, such as its powers, of which the rules ask the same question in turn."""

    id: str
    label: str
    """As an option at another part's question: "Interrupt with Italy's flag"."""


class Asking(Struct, frozen=True):
    """A recurring question, as it comes up."""

    question: str
    """Its id."""
    subject: str = ""
    """The id of the part of the side that is being asked, if it has several."""
    later: tuple[Subject, ...] = ()
    """The parts that will be asked next. Each is offered here too, so that the player is asked once for all of them.

    Choosing one answers by the order until that part's question comes.
    """
    if_chosen: Move | None = None
    """What this part does, unasked, if it was chosen from `later` and nothing has happened since."""


class Several(Struct, frozen=True):
    """A step in which several things are picked, each by a move of its own. They are played one after another."""

    moves: tuple[Move, ...]
    """Those that are picks. A move that can be made twice, as with two markers of a kind, is listed twice."""
    noun: str
    """What is picked, in the singular: "Target"."""
    count: int | None = None
    """How many are to be picked. With None, as many as the rules allow; the rules have the last word in any case."""
    suggested: tuple[Move, ...] = ()
    """Picked to begin with, by a rule of thumb. It is no hint, so it must not be the computer's best play."""
    finishes: bool = True
    """Whether accepting the picks also finishes the step, if `done` is then a move of the same step."""
    has_dice_between: bool = False
    """Whether dice follow each pick. Any that they make illegal is then left out, and the step is asked again."""


class Chore(Struct, frozen=True):
    """A run of one side's steps that can be handed to the staff as a whole."""

    id: str
    """It lasts while the side's steps give this id."""
    name: str
    """As in "Hand ... to the staff": "the set-up"."""
    is_routine: bool = False
    """Whether it takes so little skill that handing it over doesn't mark the game as hinted."""


class Questions(Generic[ViewT]):
    """A game overrides what it needs. Every `view` is the mover's, and `moves` are the legal ones."""

    explanations: Mapping[str, str] = {}
    """What each recurring question asks, by its id, in a sentence."""

    def recurring(self, side: Side) -> Sequence[Question]:
        """The questions for which this side can give standing orders."""
        return ()

    def asking(self, view: ViewT, moves: Sequence[Move]) -> Asking | None:
        """Which recurring question this step is, if it is one. It is called at every step, so it must be quick."""
        return None

    def answer(self, view: ViewT, moves: Sequence[Move], order: str) -> Move | None:
        """The move that an order, other than ASK, gives at this question; None if the player is to be asked."""
        return None

    def occasions(self, view: ViewT, moves: Sequence[Move]) -> Sequence[Occasion]:
        """All that now makes this question worth asking, for the part that is asked and for the `later` ones."""
        return ()

    def offered_as(self, view: ViewT, move: Move) -> Move:
        """The legal move that stands in for one which only scripts need. Players and their staff make only those."""
        return move

    def several(self, view: ViewT, moves: Sequence[Move]) -> Several | None:
        """How this step is a choice of several, if it is one."""
        return None

    def preview_picks(self, view: ViewT, picks: Sequence[Move]) -> Card | None:
        """What the picks of a `Several` would do together. `view` is from before the first of them."""
        return None

    def stack(self, view: ViewT, moves: Sequence[Move], move: Move) -> Sequence[Move]:
        """The moves that take the rest of a counter's stack along with it. Any that turn out illegal are left out."""
        return ()

    def chore(self, view: ViewT) -> Chore | None:
        """The chore or phase that this step belongs to. With None, the staff can be handed this decision alone."""
        return None


AnyQuestions = Questions[Any]
