"""The fields of a save, and the names by which Maproom's JSON files say what they are."""

from datetime import datetime
from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from maproom.core.engine.game import Move, Result, Side
from maproom.core.engine.match import Dice, Mark
from maproom.core.engine.side_orders import SideOrders
from maproom.scenarios.textfile import MIB

FORMAT: Final = "maproom-save"
TOURNAMENT_FORMAT: Final = "maproom-event"
SHARED_FORMAT: Final = "maproom-game"
MEMBERS_FORMAT: Final = "maproom-members"
RECORD_FORMAT: Final = "maproom-record"
PUZZLES_FORMAT: Final = "maproom-puzzles"
VERSION: Final = 1
SIZE_LIMIT: Final = 8 * MIB

Count = Annotated[int, Meta(ge=0, le=2**53)]
"""A whole number that every JSON reader holds exactly."""


class Header(Struct):
    """The fields that every version of every format has, so that a newer file is recognised as newer."""

    format: str
    version: Count


class Summary(Header, kw_only=True, omit_defaults=True):
    """The fields that describe a save without replaying it."""

    revision: Count
    """Goes up by one each time the file is written."""
    saved: Annotated[datetime, Meta(tz=True)]
    name: str | None = None
    progress: str
    """The turn and the score, as a list of saves shows them."""
    finished: bool
    result: Result | None = None
    """Of a finished game. The saves of release 0.1.0 lack it."""
    seats: dict[Side, str]
    marks: tuple[Mark, ...] = ()
    checksum: int | None = None
    """Of the moves and the state, so that a list of saves can tell which ones to check in full."""


class SideName(Struct):
    id: Side
    people: str
    name: str = ""


class ScenarioName(Struct):
    """A stored scenario, of which only the names are read."""

    name: str
    game: str = ""
    sides: tuple[SideName, ...] = ()


class Awaited(Struct, frozen=True):
    """A club member whom an event waits for, so that a lobby can say so without replaying the event."""

    login: str
    call: str
    """What they are to do, as in "place the arrow"."""
    opponent: str
    occasion: str
    """Tells this wait from the event's others."""


class FileSummary(Summary, kw_only=True):
    """As much of a save as a list of saves needs."""

    scenario: ScenarioName
    awaited_members: tuple[Awaited, ...] = ()
    """Only in an event."""


class StoredOrigin(Struct):
    """The position that a replay starts from, when that isn't the game's opening."""

    moves: Count
    """How many of the save's moves came before it. They are kept as history, and are not replayed."""
    state: Any


class Save(Summary, kw_only=True):
    """A whole save. Its states and scenario are plain data, since their types depend on the game."""

    rules_version: Count
    options: dict[str, bool | int]
    seed: int
    lot: Count | None = None
    """The match's lot, if it no longer follows from the seed."""
    dice: Dice
    moves: list[Move]
    answered: bool = False
    """Whether the last decision can't be undone because another player answered it, and then undid the answer."""
    by_order: dict[str, list[Count]] = {}
    """For each recurring question, the numbers of the moves that a standing order made, from 1."""
    joined: list[Count] = []
    """The numbers of the moves that are undone together with the player's move before."""
    orders: dict[Side, SideOrders] = {}
    origin: StoredOrigin | None = None
    state: Any
    scenario: dict[str, Any]
