"""The organiser's book: all that an event holds beside its map. It is stored as it is, so fields are only added."""

from typing import Annotated

from msgspec import Meta, Struct

from maproom.core.engine.game import Side
from maproom.core.engine.match import Dice
from maproom.core.extensions.campaign import Fixture, Missions

Count = Annotated[int, Meta(ge=0, le=10**6)]
Face = Annotated[int, Meta(ge=1, le=6)]
Seconds = Annotated[int, Meta(ge=-(10**10), le=10**10)]
PlayerId = Count
Seats = dict[Side, PlayerId]


class Page(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Settings(Page, frozen=True, kw_only=True):
    name: str
    points: Count = 100
    missions: Missions = "rolled"
    minutes: Count = 150
    dice: Dice = "seeded"


class Player(Page, frozen=True, kw_only=True):
    id: PlayerId
    name: str
    side: Side | None = None
    club: str | None = None
    dropped: bool = False
    login: str | None = None
    """Their name on a club server."""
    commands: Side | None = None
    """The side whose High Command they are in, and so may plan for over SSH."""


class Outcome(Page, frozen=True, kw_only=True):
    winner: Side | None
    losses: dict[Side, Count] = {}
    """The units that each side lost, where they bear on the game points."""


class Claim(Page, frozen=True, kw_only=True):
    """A result that a commander has sent in, and that counts for nothing until the organiser enters it."""

    outcome: Outcome
    by: str
    disputes: Outcome | None = None
    """What the opponent sent in, if that differs."""


class Table(Page, frozen=True, kw_only=True):
    """One game of miniatures."""

    id: Count
    round: Count
    """0 in open play."""
    number: Count
    fixture: Fixture
    seats: Seats
    at: Count
    """How many moves the map had when the game was set."""
    pinned: bool = False
    answers: dict[str, str] = {}
    mission: str = ""
    outcome: Outcome | None = None
    claim: Claim | None = None
    reported: Count = 0
    """Orders the results of open play, which reach the map one by one."""
    applied: Count | None = None
    """In open play, how many moves the map had before this result."""
    sequel: tuple[str, ...] = ()
    """After a rewind: the moves that followed its result before, to be made again if they still can be."""
    lent: tuple[Side, ...] = ()
    """The seats that are taken by a player of the other side."""
    on_map: bool = True
    """False once a rewind has taken its battle away. It still counts in the standings."""


class Round(Page, frozen=True, kw_only=True):
    number: Count
    turn: str
    at: Count
    fixtures: tuple[Fixture, ...]
    byes: tuple[PlayerId, ...] = ()
    rolls: dict[str, tuple[Face, Face]] = {}
    """For each fixture that had no game."""
    verdicts: dict[str, Side] | None = None
    """The winner of each fixture, as the map has it; None until the round is closed."""
    on_map: bool = True
    reopened: bool = False


class Orders(Page, frozen=True, kw_only=True):
    """From one High Command, for one round."""

    round: Count
    side: Side
    priorities: tuple[str, ...] = ()
    plan: str = ""


class Start(Page, frozen=True, kw_only=True):
    """In open play: two players who have their pin, and are placing the arrow."""

    seats: Seats
    at: Count


class Clock(Page, frozen=True, kw_only=True):
    left: Seconds
    since: Seconds | None = None
    """When it was last set going, from 1970; None while it is paused."""


class AuditEntry(Page, frozen=True, kw_only=True):
    """A line of the audit log. The file gives it its time and author."""

    text: str
    time: Seconds = 0
    by: str = ""


class Book(Page, frozen=True, kw_only=True):
    settings: Settings
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    tables: tuple[Table, ...] = ()
    orders: tuple[Orders, ...] = ()
    starting: Start | None = None
    suspended: tuple[Table, ...] = ()
    """The games that were open when the campaign was ended early, in case it goes on."""
    clock: Clock | None = None
    serial: Count = 0
    """The last id given out. None is used twice, so a stale screen can't act on the wrong table or player."""
    audit: tuple[AuditEntry, ...] = ()
