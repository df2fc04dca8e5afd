"""The organiser's book: all that a tournament holds beside its map.

It is stored as it is, so a field may be added but never renamed or removed.
"""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.engine.match import Dice
from maproom.core.extensions.campaign import Fixture, MissionMethod

# The limits are far beyond any real tournament's. They are there to catch a damaged file.
Count = Annotated[int, Meta(ge=0, le=10**6)]
Seconds = Annotated[int, Meta(ge=-(10**10), le=10**10)]
Face = Annotated[int, Meta(ge=1, le=6)]
DAY_PATTERN = r"^[12][0-9]{3}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$"
Day = Annotated[str, Meta(pattern=DAY_PATTERN)]
"""Year, month and day, as in 2031-03-14."""
PlayerId = Count
Seats = dict[Side, PlayerId]
"""Who plays each side in one game."""


class BookStruct(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The base of everything in the book. A field that has its default is left out of the file."""


class Settings(BookStruct, frozen=True, kw_only=True):
    """What the organiser chooses for the whole tournament."""

    name: str
    points: Count = 100
    """The size of each player's force."""
    missions: MissionMethod = "rolled"
    minutes: Count = 150
    """The length of a round."""
    dice: Dice = "seeded"
    """Whether Maproom rolls the dice, or real ones are rolled and typed in."""
    agreed_results_count: bool = False
    """Whether a result that both players have sent in counts at once, without the organiser."""
    runs_itself: bool = False
    """In open play, whether players start their own games, and a result that both send in counts at once."""


class Player(BookStruct, frozen=True, kw_only=True):
    """Someone on the roster. The screens call them a commander."""

    id: PlayerId
    name: str
    side: Side | None = None
    """None if they will play either."""
    club: str | None = None
    nation: str | None = None
    """Their army's nation, by its name. It need not be one that the scenario knows."""
    army_list: str | None = None
    """Their army, in their own words."""
    dropped: bool = False
    """Whether they have left. They stay in the standings, but are not paired."""
    login: str | None = None
    """Their name on a club server."""
    commands: Side | None = None
    """The side whose High Command they were put in. `high_command` says whether that still holds."""
    link_salt: str = ""
    """Goes into their private link, and is replaced to revoke it."""

    @property
    def high_command(self) -> Side | None:
        """The side that they may plan for over SSH. It is never their enemy, whatever a stored event says."""
        return self.commands if self.side in (None, self.commands) else None


class Outcome(BookStruct, frozen=True, kw_only=True):
    """The result of one game."""

    winner: Side | None
    """None for a draw."""
    losses: dict[Side, Count] = {}
    """The units that each side lost, where they bear on the game points."""
    forfeited: tuple[Side, ...] = ()
    """The sides that gave the game up. If both did, there is no winner, and both have lost."""


class Claim(BookStruct, frozen=True, kw_only=True):
    """A result that a player has sent in. It counts for nothing until it is entered."""

    outcome: Outcome
    by: str
    """The login of the player who sent it, if they have one."""
    player: PlayerId | None = None
    """Who sent it. Older events have only the login."""
    disputes: Outcome | None = None
    """What the opponent sent in, if that differs."""
    agreed: bool = False
    """Whether the opponent sent in the same."""


class Table(BookStruct, frozen=True, kw_only=True):
    """One game of miniatures."""

    id: Count
    round: Count
    """The number of its round; 0 in open play."""
    number: Count
    """The number of its table in the hall or, in open play, of its pin."""
    fixture: Fixture
    seats: Seats
    at: Count
    """How many moves the map had when the game was set."""
    pinned: bool = False
    """Whether it is kept when the round is paired again."""
    answers: dict[str, str] = {}
    """The answers to its briefing's questions, by their labels."""
    points: Count | None = None
    """The size of force that its players have agreed, in place of the event's."""
    mission: str = ""
    outcome: Outcome | None = None
    claim: Claim | None = None
    reported: Count = 0
    """In open play, the length of the audit log when its result came in. Results reach the map in this order."""
    applied: Count | None = None
    """In open play, how many moves the map had before this result; None until the result reaches the map."""
    sequel: tuple[str, ...] = ()
    """After a rewind: the moves that followed its result before, to be made again if they are still legal."""
    lent: tuple[Side, ...] = ()
    """The seats that are taken by a player of the other side."""
    on_map: bool = True
    """False once a rewind has taken its battle away. It still counts in the standings."""
    map_left_alone: bool = False
    """Whether a correction of its result has disagreed with the map, and the map was not rewound."""
    waits_for_winner: bool = False
    """In open play, whether its result stays off the map until the winner has made any choice that follows from it."""
    begun_on: Day | None = None
    """In open play, when it was agreed or begun. This and `finished_on` are filled in when it is saved."""
    day: Day | None = None
    """The day that is fixed for playing it."""
    finished_on: Day | None = None

    def other_side(self, side: Side) -> Side:
        """Returns the side that faces this one across the table."""
        first, second = self.seats
        return second if side == first else first

    def opponent_of(self, side: Side) -> PlayerId:
        """Returns the player who faces this side."""
        return self.seats[self.other_side(side)]


class Round(BookStruct, frozen=True, kw_only=True):
    """A round of games, which decides one turn's battles. Its tables are in `Book.tables`."""

    number: Count
    turn: str
    """The label of the map's turn."""
    at: Count
    """How many moves the map had when the round was paired or, if the map was overruled during it, after that."""
    fixtures: tuple[Fixture, ...]
    byes: tuple[PlayerId, ...] = ()
    pinned_byes: tuple[PlayerId, ...] = ()
    """Those of its byes that were given by hand, which pairing leaves alone."""
    rolls: dict[str, tuple[Face, Face]] = {}
    """The attacker's and the defender's die, by the key of each fixture that had no game."""
    verdicts: dict[str, Side] | None = None
    """The winner that the map was given, by the key of each fixture; None until the round is closed."""
    on_map: bool = True
    """False once a rewind has taken its battles away."""
    reopened: bool = False
    """Whether it has ever been closed and opened again."""
    overruled: tuple[Fixture, ...] = ()
    """The battles that a ruling took out of `fixtures`. Their games count in the standings only."""

    def with_byes(self, player_ids: Iterable[PlayerId]) -> Self:
        """Returns the round with these byes in place of its own. One that was pinned stays so."""
        byes = tuple(player_ids)
        still_pinned = tuple(player_id for player_id in self.pinned_byes if player_id in byes)
        return replace(self, byes=byes, pinned_byes=still_pinned)


class Orders(BookStruct, frozen=True, kw_only=True):
    """What one High Command tells its players, for one round."""

    round: Count
    side: Side
    priorities: tuple[str, ...] = ()
    """The areas that should get the most tables."""
    plan: str = ""


class StartingGame(BookStruct, frozen=True, kw_only=True):
    """In open play: a game whose players have taken their pin, and have yet to place its arrow on the map."""

    seats: Seats
    at: Count
    """How many moves the map had before they took the pin."""


class Award(BookStruct, frozen=True, kw_only=True):
    """Points that the organiser has given a player or, if they are negative, taken away."""

    id: Count
    player: PlayerId
    points: Annotated[int, Meta(ge=-(10**6), le=10**6)]
    reason: str


class Challenge(BookStruct, frozen=True, kw_only=True):
    """In open play: a game that two players are arranging. It holds no pin, and the map doesn't wait for it."""

    id: Count
    challenger: PlayerId
    opponent: PlayerId
    logged: Count
    """The index of the audit log's entry for its latest step."""
    agreed: Count | None = None
    """The index of the entry at which it was accepted; None until it is."""
    seats: Seats = {}
    """Empty until it is accepted."""
    moves: tuple[str, ...] = ()
    """What its players have chosen so far. The map gets these moves together, once they are complete."""
    begun_on: Day | None = None
    day: Day | None = None
    """These two are as for a table."""

    @property
    def players(self) -> tuple[PlayerId, PlayerId]:
        return (self.challenger, self.opponent)


class Clock(BookStruct, frozen=True, kw_only=True):
    """The countdown to the end of a round."""

    left: Seconds
    """The time that was left when it was last started or paused."""
    since: Seconds | None = None
    """The Unix time when it was last started; None while it is paused."""


class AuditEntry(BookStruct, frozen=True, kw_only=True):
    """A line of the audit log. It gets its time and its author when it is saved."""

    text: str
    time: Seconds = 0
    by: str = ""


class Book(BookStruct, frozen=True, kw_only=True):
    """A tournament's settings, roster, games and audit log."""

    settings: Settings
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    tables: tuple[Table, ...] = ()
    orders: tuple[Orders, ...] = ()
    starting: StartingGame | None = None
    challenges: tuple[Challenge, ...] = ()
    suspended: tuple[Table, ...] = ()
    """The games that were open when the campaign was ended early, kept in case it is resumed."""
    suspended_round: Round | None = None
    """The round that was open then, as it was."""
    awards: tuple[Award, ...] = ()
    scenario_turns: Count | None = None
    """The scenario's own last turn, once the event has been set to end with an earlier one."""
    clock: Clock | None = None
    serial: Count = 0
    """The last id given out. No id is used twice, so a stale screen can't act on the wrong table or player."""
    link_key: str = ""
    """The secret that the players' private links are made from; empty until one is first needed."""
    audit: tuple[AuditEntry, ...] = ()
