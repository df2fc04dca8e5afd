"""An event: a map, and the organiser's book. It is immutable; each operation gives a new one."""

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


@dataclass(frozen=True)
class Tournament:
    campaign: Campaign
    match: Match
    """Its dice are typed whatever the settings say, since the tables' results are moves of chance too."""
    book: Book

    @classmethod
    def begin(cls, scenario: Scenario, settings: Settings, *, seed: int, options: Options | None = None) -> Self:
        campaign = campaign_for(scenario, options)
        tournament = cls(campaign, Match.begin(campaign.game, seed=seed, dice="typed"), Book(settings=settings))
        return tournament.noted(f"{settings.name} begins: {scenario.name}.")

    # Changes

    def changed(self, match: Match | None = None, **pages: Any) -> Self:
        return type(self)(self.campaign, match or self.match, replace(self.book, **pages))

    def noted(self, *texts: str) -> Self:
        return self.changed(audit=(*self.book.audit, *(AuditEntry(text=text) for text in texts)))

    def played(self, move: Move) -> Self:
        """After a move on the map, with what came of it in the audit log."""
        match, mover = self.match.play(move), self.match.to_move or ""
        stories = [
            told.story.line for told in journal.write_journal(match, self.presenter, None, start=len(self.match.plies))
        ]
        told = " ".join(line.text + "." * isinstance(line, Heading) for line in stories)
        return self.changed(match).noted(told or f"{mover.capitalize()}: {move}.")

    def with_tables(self, *tables: Table) -> Self:
        """Each replaces the table with its id, or is added."""
        merged = {table.id: table for table in (*self.book.tables, *tables)}
        return self.changed(tables=tuple(merged.values()), serial=max([self.book.serial, *merged]))

    def without_tables(self, tables: Iterable[Table]) -> Self:
        gone = {table.id for table in tables}
        return self.changed(tables=tuple(table for table in self.book.tables if table.id not in gone))

    def with_round(self, round_: Round) -> Self:
        return self.changed(rounds=tuple({each.number: each for each in (*self.book.rounds, round_)}.values()))

    def random(self, purpose: str) -> Random:
        """The same for the same event and purpose, so that doing a thing again is not a way to reroll it."""
        return Random(f"{self.match.seed}/{purpose}")

    # The map

    @property
    def scenario(self) -> Scenario:
        return self.match.game.scenario

    @cached_property
    def presenter(self) -> AnyPresenter:
        return presenter_for(self.match.game)

    @cached_property
    def scene(self) -> Scene:
        return self.presenter.scene(self.match.view(None))

    @property
    def in_rounds(self) -> bool:
        return isinstance(self.campaign, TurnCampaign)

    @property
    def stage(self) -> Stage:
        if self.match.to_move is None:
            return "over"
        if not self.campaign.at_rest(self.match.state):
            return "map"
        return "pairing" if self.in_rounds and self.open_round is None else "playing"

    def side_name(self, side: Side | None) -> str:
        return self.scenario.side(side).name if side else "either"

    # Rounds and tables

    @property
    def open_round(self) -> Round | None:
        return next((each for each in self.book.rounds[-1:] if each.verdicts is None), None)

    @property
    def round_number(self) -> int:
        """Of the round being played or prepared; 0 in open play."""
        return len(self.book.rounds) + (self.open_round is None) if self.in_rounds else 0

    def round(self, number: int) -> Round:
        return self.book.rounds[number - 1]

    def tables_of(self, number: int) -> list[Table]:
        return sorted((table for table in self.book.tables if table.round == number), key=lambda table: table.number)

    def is_live(self, table: Table) -> bool:
        """Whether the map has yet to hear of its result."""
        return table.on_map and table.applied is None and table.round == self.round_number

    @cached_property
    def live_tables(self) -> list[Table]:
        return [table for table in self.tables_of(self.round_number) if self.is_live(table)]

    def table(self, table_id: int) -> Table:
        for table in self.book.tables:
            if table.id == table_id:
                return table
        raise MaproomError("that table has been removed")

    @property
    def all_seats(self) -> list[Seats]:
        """Of every game, played or not."""
        starting = self.book.starting
        return [
            *(table.seats for table in (*self.book.tables, *self.book.suspended)),
            *([starting.seats] if starting else []),
        ]

    def table_name(self, table: Table) -> str:
        return f"Round {table.round}, table {table.number}" if table.round else f"Pin {table.number}"

    # Players

    @cached_property
    def players(self) -> dict[PlayerId, Player]:
        return {player.id: player for player in self.book.players}

    def player(self, player_id: PlayerId) -> Player:
        if player_id not in self.players:
            raise MaproomError("that player has been deleted")
        return self.players[player_id]

    def logged_in(self, login: str) -> Player | None:
        return next((player for player in self.book.players if player.login == login), None)

    @cached_property
    def names(self) -> dict[PlayerId, str]:
        """Namesakes are told apart by their club or, failing that, by a number."""
        players = self.book.players
        namesakes = Counter(folded(p.name) for p in players)
        clubbed = {
            p.id: f"{p.name} ({p.club})" if p.club and namesakes[folded(p.name)] > 1 else p.name for p in players
        }
        alike = Counter(map(folded, clubbed.values()))
        return {p.id: f"{p.name} #{p.id}" if alike[folded(clubbed[p.id])] > 1 else clubbed[p.id] for p in players}

    def loans(self, seats: Seats) -> tuple[Side, ...]:
        return tuple(side for side, player in seats.items() if self.players[player].side not in (side, None))

    def versus(self, seats: Seats) -> str:
        return " v ".join(self.names[seats[side]] for side in self.match.game.sides)

    @cached_property
    def waiting(self) -> list[Player]:
        """Those present who have no game now."""
        seated = {player for table in self.live_tables for player in table.seats.values()}
        return [player for player in self.book.players if not player.dropped and player.id not in seated]


Change = Callable[[Tournament], Tournament]
