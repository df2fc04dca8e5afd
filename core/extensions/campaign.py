"""The contract for a game whose battles can be fought with miniatures.

The campaign's map is an ordinary match, in which the results from the miniatures tables arrive as moves of `chance`.
A game implements `TurnCampaign` or `OpenCampaign`, and `maproom.core.tournament` does the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import groupby
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from maproom.core.display.scene import Block
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import AnyGame, Move, Side
from maproom.core.engine.rulings import Placings
from maproom.core.engine.scenario import Data, Name

DIE_OPTIONS = tuple(map(str, FACES))
"""The options of a question that is answered by rolling a die."""

# The labels of the questions that settle a table's mission.
MISSION = "Mission"
MISSION_DIE = "Mission die"

MissionMethod = Literal["rolled", "plans", "chosen"]
"""How a mission is picked: by a die, by a die and both players' battle plans, or by choice."""
D6Table = Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]
"""An entry for each face of a die, from 1 to 6."""
GamePoints = Annotated[int, Meta(ge=0, le=99)]


class Scoring(Data, frozen=True, kw_only=True):
    """The game points that a player earns towards the standings."""

    by_losses: Annotated[tuple[tuple[GamePoints, GamePoints], ...], Meta(min_length=1)]
    """The winner's and the loser's points, by the number of units that the winner lost.

    The last row also serves for any greater number.
    """
    draw: tuple[GamePoints, GamePoints]
    """The least and the most that a player scores in a draw, at a point for each enemy unit destroyed."""
    bye: GamePoints


class Fixture(Struct, frozen=True):
    """A battle on the map that waits to be decided at the tables."""

    key: str
    """Tells it from the other battles that are waiting. In open play it is the number of the pin."""
    area: str
    attacker: Side
    defender: Side
    title: str
    vp: int
    """The victory points that the area is worth."""


class TableTerms(Struct, frozen=True):
    """What has been settled for one table."""

    points: int
    """The size of each player's force."""
    missions: MissionMethod
    answers: Mapping[str, str]
    """The option that was chosen or rolled, by the label of its `Question`."""


class Question(Struct, frozen=True):
    """Something that players choose or roll at their table. Until it is answered, the briefing says how to."""

    label: str
    options: Sequence[str]


class Pin(Struct, frozen=True):
    """A victory pin of open play, which the winner of its game keeps."""

    number: int
    block: str
    """The name of the run of pins that it belongs to."""
    holder: Side | None


class Nearness(IntEnum):
    """Where a battle is, for the troops of one nation."""

    WITH_THEM = 0
    BESIDE_THEM = 1
    AWAY = 2


class Ground(Struct, frozen=True):
    """What bears on who should fight a battle, and at which table."""

    weight: int
    """Its claim on the round's spare tables, beside the other battles'."""
    is_fortified: bool = False
    """Whether its table needs bunkers."""
    nearness: Mapping[tuple[Side, str], Nearness] = {}
    """By the side and name of each nation whose armies should fight where its troops are."""


class Campaign(ABC):
    """What a tournament needs to know of a game. Every `state` is a state of `game`."""

    game: AnyGame
    """The rules of the map, with the tables' results in place of the battle dice."""
    scoring: Scoring | None = None
    """None if a result is only who won."""

    @abstractmethod
    def waits_for_tables(self, state: Any) -> bool:
        """Whether the map is waiting for the tables, and not for a High Command's move or a die."""

    @abstractmethod
    def to_dice_game_state(self, state: Any) -> Any:
        """Returns the same position as a state of the ordinary game, less whatever is under way at the tables."""

    @abstractmethod
    def placed(self, state: Any, placings: Placings) -> Any:
        """Returns the state with an organiser's placings made. It can be shown, though `game` may refuse the ruling."""

    def markers(self, state: Any) -> Mapping[str, tuple[str, str]]:
        """Returns, by name, each marker on an area that a ruling can turn over: its value now, and its other value."""
        return {}

    @abstractmethod
    def fixtures(self, state: Any) -> Sequence[Fixture]:
        """Returns the battles that wait for a result. In open play, the newest is last."""

    @abstractmethod
    def result_move(self, fixture: Fixture, winner: Side | None) -> Move:
        """Returns the move that tells the map who won a battle. `winner` is None if nobody did."""

    @abstractmethod
    def questions(self, state: Any, fixture: Fixture, terms: TableTerms) -> Sequence[Question]:
        """Returns all that is chosen or rolled at a table, answered or not. An answer may bring up more questions."""

    @abstractmethod
    def mission(self, state: Any, fixture: Fixture, terms: TableTerms) -> str:
        """Returns the name of a table's mission, or "" until the answers settle it."""

    @abstractmethod
    def briefing(self, state: Any, fixture: Fixture, terms: TableTerms) -> Sequence[Block]:
        """Returns what the players at a table need to know: the mission, their forces and what is at stake."""


class TurnCampaign(Campaign):
    """A campaign in rounds, one for each turn. Everyone plays at once, and any number of tables decide a battle."""

    @property
    @abstractmethod
    def last_turn(self) -> int: ...

    @abstractmethod
    def with_last_turn(self, turn: int) -> "TurnCampaign":
        """Returns the same campaign, but for the turn that it ends with."""

    @abstractmethod
    def ground(self, state: Any, fixture: Fixture) -> Ground:
        """Returns what bears on seating one of the state's battles."""

    @abstractmethod
    def battle_winner(self, fixture: Fixture, winners: Sequence[Side | None]) -> Side:
        """Returns who wins the battle, given the winner of each of its games (None for a draw)."""

    @abstractmethod
    def roll_off(self, state: Any, fixture: Fixture, dice: tuple[int, int]) -> tuple[Side, str]:
        """Decides a battle that has no table, by the attacker's and the defender's die.

        Returns the winner, and the sums as text for the log.
        """

    @abstractmethod
    def consequence(self, state: Any, fixture: Fixture, winner: Side) -> str:
        """Returns a word for what this side's win does to the area, such as "taken" or "held"."""


class OpenCampaign(Campaign):
    """A campaign in open play. Two players start a game whenever they meet, with a pin and an arrow of its own."""

    start: Move
    """The move that takes a pin for a new game."""
    end: Move
    """The move that ends the campaign early."""

    @abstractmethod
    def pins(self, state: Any) -> Sequence[Pin]:
        """Returns every pin in order, whether or not it has been won."""

    @abstractmethod
    def next_pin(self, state: Any) -> int:
        """Returns the number of the pin that `start` would take."""

    @abstractmethod
    def call(self, state: Any) -> str:
        """Returns what a player must do while the map waits for a move or a die, as in "place the arrow"."""


def describe_d6_table(table: Sequence[str]) -> str:
    """Returns a d6 table as one line: "1-2: Bridgehead; 3: Probe; ..."."""
    parts = []
    first_face = 1
    for entry, repeats in groupby(table):
        last_face = first_face + len(list(repeats)) - 1
        if last_face == first_face:
            parts.append(f"{first_face}: {entry}")
        else:
            parts.append(f"{first_face}-{last_face}: {entry}")
        first_face = last_face + 1
    return "; ".join(parts)


def d6_entry(table: Sequence[str], die: str | None) -> str:
    """Returns the table's entry for a roll of "1" to "6", or "" for anything else."""
    if die is None or die not in DIE_OPTIONS:
        return ""
    return table[int(die) - 1]
