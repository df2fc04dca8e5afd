"""The contract that every game meets. Matches, bots, saves and screens know only this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Final, Generic, TypeVar

from msgspec import Struct, convert

from maproom.core.engine import position_table
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import quoted

Side = str
Move = str
"""Words that a player can type: a verb, then what it acts on. "attack XIX F3"."""

Options = Mapping[str, bool | int]

CHANCE: Final = "chance"
"""The mover of a state in which a die is rolled or a card drawn."""

FINISH: Final = "done"
"""The move that ends a step, in every game."""

StateT = TypeVar("StateT", bound=Struct)
ViewT = TypeVar("ViewT", bound=Struct)


def verb_of(move: Move) -> str:
    return move.partition(" ")[0]


class Event(Struct, frozen=True):
    """Something that happened, for the log. Each game defines its own."""

    reveals: ClassVar[bool] = False
    """Whether a player learns a secret by it, so that it can't be undone. Send it whatever the secret is."""

    def seen_by(self, viewer: Side | None) -> bool:
        """Whether a side, or with None a spectator, may know of it."""
        return True

    def reveals_to(self, side: Side) -> bool:
        """Whether it stops this side from taking back the move that led to it."""
        return self.reveals


class SecretRead(Event, frozen=True):
    """A rule has looked at a side's secret, so even its doing nothing tells the others something. No log shows it."""

    owner: Side

    def seen_by(self, viewer: Side | None) -> bool:
        return False

    def reveals_to(self, side: Side) -> bool:
        return side != self.owner


Tell = Callable[[Event], None] | None
"""Where the rules send events. Search passes None, and so builds none."""


class Result(Struct, frozen=True):
    winner: Side | None
    """None for a draw."""
    level: str
    """How large a win it is, in the game's own words."""
    score: dict[Side, int]


class Grammar(Struct, frozen=True):
    """Every move that can be written, whether or not it is legal."""

    verbs: Mapping[str, tuple[str, ...]]
    """The kinds of word that follow each verb: "attack" takes ("troop", "area")."""
    nouns: Mapping[str, Mapping[str, str]]
    """For each kind, its ids and their full names."""


class Game(ABC, Generic[StateT, ViewT]):
    """The rules of one game, bound to a scenario and its options. It holds no state of play."""

    rules_version: ClassVar[int]
    """Raised whenever the same moves could lead to a different state."""
    has_secrets: ClassVar[bool] = False
    state_type: type[StateT]
    grammar: Grammar

    def __init__(self, scenario: Scenario, options: Options) -> None:
        offered = {option.id: option for option in scenario.options}
        for name, value in options.items():
            if name not in offered:
                raise MaproomError(f"{scenario.name} has no option {quoted(name)}: it has {series(offered) or 'none'}")
            if not offered[name].allows(value):
                raise MaproomError(f"the option {name} must be {offered[name].allowed}")
        self.scenario = scenario
        self.options = {name: options.get(name, option.default) for name, option in offered.items()}
        self.sides = tuple(side.id for side in scenario.sides)

    @abstractmethod
    def start(self) -> StateT:
        """The state that the rules set up. A match begins with `opening`."""

    def opening(self) -> StateT:
        """The state that a match begins with: the scenario's own position, if it has one."""
        if self.scenario.position is None:
            return self.start()
        state = convert(position_table.from_table(self.scenario.position), self.state_type, str_keys=True)
        fault = next(self.faults(state), None)
        if fault is not None:
            raise MaproomError(f"the position in {self.scenario.name} needs other options: {fault}")
        return state

    @abstractmethod
    def to_move(self, state: StateT) -> Side | None:
        """A side, CHANCE, or None once the game is over."""

    @abstractmethod
    def moves(self, state: StateT) -> Sequence[Move]:
        """Every legal move, in a repeatable order. Empty only once the game is over."""

    def weights(self, state: StateT) -> Sequence[int]:
        """How likely each of chance's moves is, against the others."""
        return [1] * len(self.moves(state))

    def draw_name(self, state: StateT) -> str | None:
        """What chance's move is for, if its seeded draw is to be the same however the match got here.

        No two draws of a match may have one name. With None, the draw depends on how many moves came before it.
        """
        return None

    @property
    def typed_dice_refusal(self) -> str | None:
        """Why these options can't be played with real dice; None if they can."""
        return None

    def drawn_unseen(self, state: StateT) -> bool:
        """Whether chance's move is a secret draw. Maproom makes it even with real dice: its list would tell."""
        return False

    @abstractmethod
    def apply(self, state: StateT, move: Move, tell: Tell = None) -> StateT:
        """The state after a move, which must be legal."""

    @abstractmethod
    def refusal(self, state: StateT, move: Move) -> str:
        """Why a well-formed move, or its first words, is not legal. Gives away no secret."""

    def ruling_refusal(self, state: StateT, ruling: Move) -> str | None:
        """Why an organiser can't make this ruling; None if they can, and `apply` then takes it. See `rulings`."""
        return "only an event's map can be overruled"

    @abstractmethod
    def result(self, state: StateT) -> Result | None: ...

    @abstractmethod
    def view(self, state: StateT, viewer: Side | None) -> ViewT:
        """What one side may see; with None, a spectator."""

    def shown(self, state: StateT, move: Move, viewer: Side | None) -> Move:
        """A move made in `state`, as the viewer may see it logged."""
        return move

    @abstractmethod
    def resample(self, view: ViewT, random: Random) -> StateT:
        """A state that would give this view, with its secrets drawn afresh."""

    def extremes(self, view: ViewT) -> Sequence[StateT]:
        """States in which what the view hides allows another side the fewest moves, and the most.

        Undo compares their moves, and does nothing else with them, so they may break invariants. If a game with
        secrets gives none, undo stops whenever another side's turn comes.
        """
        return ()

    @abstractmethod
    def faults(self, state: StateT) -> Iterator[str]:
        """The invariants that a state breaks: none, for any that legal play reaches."""


AnyGame = Game[Any, Any]
