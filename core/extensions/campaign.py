"""The contract for a game whose battles are fought with miniatures.

Its map is an ordinary match, in which the tables' results arrive as moves of `chance`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from maproom.core.display.scene import Block
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import AnyGame, Move, Side
from maproom.core.engine.scenario import Data, Name

DIE = tuple(map(str, FACES))
MISSION = "Mission"
MISSION_DIE = "Mission die"

Missions = Literal["rolled", "plans", "chosen"]
D6Table = Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]
GamePoints = Annotated[int, Meta(ge=0, le=99)]


class Scoring(Data, frozen=True, kw_only=True):
    """Game points."""

    by_losses: Annotated[tuple[tuple[GamePoints, GamePoints], ...], Meta(min_length=1)]
    """The winner's and the loser's, by the units that the winner lost. The last row serves for any more."""
    draw: tuple[GamePoints, GamePoints]
    """The least and the most that a player scores for enemy units destroyed."""
    bye: GamePoints


class Fixture(Struct, frozen=True):
    """Something on the map that waits to be decided at the tables."""

    key: str
    area: str
    attacker: Side
    defender: Side
    title: str
    vp: int


class Terms(Struct, frozen=True):
    """What has been settled for one table."""

    points: int
    missions: Missions
    answers: Mapping[str, str]


class Question(Struct, frozen=True):
    """Something that players choose or roll at their table. The briefing covers it either way."""

    label: str
    options: Sequence[str]


class Pin(Struct, frozen=True):
    number: int
    block: str
    holder: Side | None


class Campaign(ABC):
    game: AnyGame
    scoring: Scoring | None = None
    """None where a result is only who won."""

    @abstractmethod
    def at_rest(self, state: Any) -> bool:
        """Whether the map waits on the tables, and not on a High Command or a die."""

    @abstractmethod
    def with_dice(self, state: Any) -> Any:
        """The same position in the game with dice, less whatever is under way at the tables."""

    @abstractmethod
    def fixtures(self, state: Any) -> Sequence[Fixture]: ...

    @abstractmethod
    def verdict(self, fixture: Fixture, winner: Side | None) -> Move: ...

    @abstractmethod
    def questions(self, state: Any, fixture: Fixture, terms: Terms) -> Sequence[Question]: ...

    @abstractmethod
    def mission(self, state: Any, fixture: Fixture, terms: Terms) -> str:
        """Empty until it is known."""

    @abstractmethod
    def briefing(self, state: Any, fixture: Fixture, terms: Terms) -> Sequence[Block]: ...


class TurnCampaign(Campaign):
    """Everyone plays at once, a round for each turn, and any number of tables decide an area."""

    @abstractmethod
    def tally(self, fixture: Fixture, winners: Sequence[Side | None]) -> Side:
        """Who wins the battle, given the winner of each of its games."""

    @abstractmethod
    def roll_off(self, state: Any, fixture: Fixture, dice: tuple[int, int]) -> tuple[Side, str]:
        """Who wins a battle that has no table, and the sums that say so."""

    @abstractmethod
    def consequence(self, state: Any, fixture: Fixture, winner: Side) -> str:
        """What a win does to the area: "taken", "held"."""


class OpenCampaign(Campaign):
    """Two players start a game whenever they meet, and each game has a pin and an arrow of its own."""

    start: Move
    end: Move

    @abstractmethod
    def pins(self, state: Any) -> Sequence[Pin]: ...

    @abstractmethod
    def next_pin(self, state: Any) -> int:
        """The pin that `start` would take."""


def describe_d6_table(table: Sequence[str]) -> str:
    """A d6 table in a line: "1-2 Bridgehead, 3 Probe, ..."."""
    runs: list[list[int]] = []
    for face, entry in enumerate(table, 1):
        if runs and table[runs[-1][0] - 1] == entry:
            runs[-1][1:] = [face]
        else:
            runs.append([face])
    return "; ".join(f"{'-'.join(map(str, run))}: {table[run[0] - 1]}" for run in runs)


def d6_entry(table: Sequence[str], die: str | None) -> str:
    return table[int(die) - 1] if die in DIE and die else ""
