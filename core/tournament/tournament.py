"""A tournament: the match on its map, and the organiser's book."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Literal, Self

from msgspec.structs import replace

from maproom.core.display import journal
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Heading, Scene
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move, Options, Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import folded
from maproom.core.extensions.campaign import Campaign, TurnCampaign
from maproom.core.registry import campaign_for, presenter_for
from maproom.core.tournament.book import AuditEntry, Book, Player, PlayerId, Round, Seats, Settings, Table

Stage = Literal["map", "pairing", "playing", "over"]
"""What a tournament waits for: a move or a die on the map, a round to be paired, the tables' results, or nothing."""


@dataclass(frozen=True)
class Tournament:
    """A miniatures tournament at one moment. It is immutable: each change returns a new one."""

    campaign: Campaign
    match: Match
    """The map. Its dice are typed whatever the settings say, since the tables' results are moves of chance too."""
    book: Book

    @classmethod
    def begin(cls, scenario: Scenario, settings: Settings, *, seed: int, options: Options | None = None) -> Self:
        """Returns a tournament with no players. Raises MaproomError if the scenario can't be fought with miniatures."""
        campaign = campaign_for(scenario, options)
        match = Match.begin(campaign.game, seed=seed, dice="typed")
        tournament = cls(campaign, match, Book(settings=settings))
        return tournament.with_log(f"{settings.name} begins: {scenario.name}.")

    def random(self, purpose: str) -> Random:
        """Returns a generator that depends only on the seed and the purpose, so redoing a thing can't reroll it."""
        return Random(f"{self.match.seed}/{purpose}")

    # Changes

    def with_changes(self, match: Match | None = None, **book_fields: Any) -> Self:
        """Returns the tournament with its match, or these fields of its book, replaced."""
        return type(self)(self.campaign, match or self.match, replace(self.book, **book_fields))

    def with_log(self, *lines: str) -> Self:
        """Adds lines to the audit log."""
        entries = tuple(AuditEntry(text=line) for line in lines)
        return self.with_changes(audit=self.book.audit + entries)

    def with_move(self, move: Move) -> Self:
        """Plays a move on the map, and logs what came of it. Raises IllegalMove if it is not legal."""
        to_move = self.match.to_move
        mover = self.side_name(to_move) if to_move in self.sides else "Chance"
        match = self.match.play(move)
        sentences = []
        for entry in journal.write_journal(match, self.presenter, None, start=len(self.match.plies)):
            line = entry.story.line
            sentences.append(f"{line.text}." if isinstance(line, Heading) else line.text)
        return self.with_changes(match).with_log(" ".join(sentences) or f"{mover}: {move}.")

    def with_tables(self, *tables: Table) -> Self:
        """Adds tables. One whose id is already in the book replaces the table that has it."""
        by_id = {table.id: table for table in self.book.tables + tables}
        serial = max(self.book.serial, max(by_id, default=0))
        return self.with_changes(tables=tuple(by_id.values()), serial=serial)

    def without_tables(self, tables: Iterable[Table]) -> Self:
        """Removes the tables that have the same ids as these."""
        removed = {table.id for table in tables}
        return self.with_changes(tables=tuple(table for table in self.book.tables if table.id not in removed))

    def with_round(self, new_round: Round) -> Self:
        """Adds a round, or replaces the one that has its number."""
        by_number = {round_.number: round_ for round_ in self.book.rounds}
        by_number[new_round.number] = new_round
        return self.with_changes(rounds=tuple(by_number.values()))

    # The map

    @property
    def scenario(self) -> Scenario:
        return self.match.game.scenario

    @property
    def sides(self) -> tuple[Side, ...]:
        """The two sides, in the game's order."""
        return self.match.game.sides

    @cached_property
    def presenter(self) -> AnyPresenter:
        return presenter_for(self.match.game)

    @cached_property
    def scene(self) -> Scene:
        """The map as a spectator sees it."""
        return self.presenter.scene(self.match.view(None))

    @property
    def in_rounds(self) -> bool:
        """Whether it is played in rounds, and not in open play."""
        return isinstance(self.campaign, TurnCampaign)

    @property
    def stage(self) -> Stage:
        if self.match.to_move is None:
            return "over"
        if not self.campaign.waits_for_tables(self.match.state):
            return "map"
        if self.in_rounds and self.open_round is None:
            return "pairing"
        return "playing"

    def side_name(self, side: Side | None) -> str:
        """Returns a side's name as players read it, or "either" for None."""
        return self.scenario.side(side).name if side else "either"

    def sides_from(self, first: Side | None) -> list[Side]:
        """Returns the sides with this one first, or in the game's order for None."""
        return sorted(self.sides, key=lambda side: side != first)

    # Rounds

    @property
    def open_round(self) -> Round | None:
        """The round that has been paired and not yet closed, if there is one."""
        rounds = self.book.rounds
        if rounds and rounds[-1].verdicts is None:
            return rounds[-1]
        return None

    @property
    def closed_rounds(self) -> list[Round]:
        """The rounds that are over, with any that a rewind has taken off the map."""
        return [round_ for round_ in self.book.rounds if round_.verdicts is not None]

    @property
    def round_number(self) -> int:
        """The number of the round that is being played or prepared; 0 in open play."""
        if not self.in_rounds:
            return 0
        if self.open_round is None:
            return len(self.book.rounds) + 1
        return len(self.book.rounds)

    def round(self, number: int) -> Round:
        """Returns a round by its number, which counts from 1."""
        return self.book.rounds[number - 1]

    # Tables

    def tables_of(self, round_number: int) -> list[Table]:
        """Returns a round's tables, in the order of their numbers."""
        tables = [table for table in self.book.tables if table.round == round_number]
        return sorted(tables, key=lambda table: table.number)

    def is_live(self, table: Table) -> bool:
        """Whether the map is still waiting for this table. Its result may have been entered already."""
        return table.on_map and table.applied is None and table.round == self.round_number

    @cached_property
    def live_tables(self) -> list[Table]:
        """The tables that the map is waiting for, in the order of their numbers."""
        return [table for table in self.tables_of(self.round_number) if self.is_live(table)]

    def is_overruled(self, table: Table) -> bool:
        """Whether a ruling has ended this table's battle, so that its game counts in the standings only."""
        return bool(table.round) and table.fixture in self.round(table.round).overruled

    def table(self, table_id: int) -> Table:
        """Returns a table by its id. Raises MaproomError if it has been removed."""
        for table in self.book.tables:
            if table.id == table_id:
                return table
        raise MaproomError("that table has been removed")

    def unplayed_table(self, table_id: int) -> Table:
        """Returns a table by its id. Raises MaproomError if it has been removed, or has a result."""
        table = self.table(table_id)
        if table.outcome or not self.is_live(table):
            raise MaproomError(f"{self.table_name(table).lower()} has a result")
        return table

    def table_name(self, table: Table) -> str:
        """Returns a name such as "Round 2, table 5" or, in open play, "Pin 3"."""
        if table.round:
            return f"Round {table.round}, table {table.number}"
        return f"Pin {table.number}"

    # Seats

    @property
    def all_seats(self) -> list[Seats]:
        """The seats of every game: finished, under way, suspended or being started."""
        seats = [table.seats for table in self.book.tables + self.book.suspended]
        if self.book.starting:
            seats.append(self.book.starting.seats)
        return seats

    def check_seats(self, seats: Seats) -> None:
        """Raises MaproomError unless the seats are taken by different players, all on the roster."""
        players = {self.player(player_id).id for player_id in seats.values()}
        if len(players) < len(seats):
            raise MaproomError("a game needs two different players")

    def lent_sides(self, seats: Seats) -> tuple[Side, ...]:
        """Returns the sides whose seat is taken by a player of the other side."""
        return tuple(side for side, player_id in seats.items() if self.players[player_id].side not in (side, None))

    def describe_seats(self, seats: Seats) -> str:
        """Returns the players' names, as in "Ann v Bo"."""
        return " v ".join(self.names[seats[side]] for side in self.sides)

    # Players

    @cached_property
    def players(self) -> dict[PlayerId, Player]:
        return {player.id: player for player in self.book.players}

    def player(self, player_id: PlayerId) -> Player:
        """Returns a player by their id. Raises MaproomError if they have been deleted."""
        if player_id not in self.players:
            raise MaproomError("that player has been deleted")
        return self.players[player_id]

    def player_with_login(self, login: str) -> Player | None:
        """Returns the player who is linked to a login on the club server, if any is."""
        for player in self.book.players:
            if player.login == login:
                return player
        return None

    @cached_property
    def names(self) -> dict[PlayerId, str]:
        """The name to show for each player. Namesakes are told apart by their club or, failing that, by their id."""
        names = {player.id: player.name for player in self.book.players}
        for player_id in _namesakes(names):
            player = self.players[player_id]
            if player.club:
                names[player_id] = f"{player.name} ({player.club})"
        for player_id in _namesakes(names):
            names[player_id] = f"{self.players[player_id].name} #{player_id}"
        return names

    @cached_property
    def seated(self) -> set[PlayerId]:
        """The players at the live tables."""
        seated: set[PlayerId] = set()
        for table in self.live_tables:
            seated.update(table.seats.values())
        return seated

    @cached_property
    def waiting_players(self) -> list[Player]:
        """The players who have not dropped out and have no live table. This includes any who have a bye."""
        return [player for player in self.book.players if not player.dropped and player.id not in self.seated]

    @cached_property
    def players_to_pair(self) -> list[Player]:
        """The waiting players, less those who were given a bye by hand."""
        pinned_byes = self.open_round.pinned_byes if self.open_round else ()
        return [player for player in self.waiting_players if player.id not in pinned_byes]


Change = Callable[[Tournament], Tournament]
"""An operation that is ready to be run on the latest version of a tournament."""


def _namesakes(names: dict[PlayerId, str]) -> list[PlayerId]:
    """Returns the players whose name reads the same as another's."""
    folded_names = {player_id: folded(name) for player_id, name in names.items()}
    uses = Counter(folded_names.values())
    return [player_id for player_id, name in folded_names.items() if uses[name] > 1]
