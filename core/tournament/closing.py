"""The tally of each battle's games, and closing a round so that its verdicts reach the map."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.dice import FACES
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Fixture, TurnCampaign
from maproom.core.tournament import seating
from maproom.core.tournament.book import Round, Table
from maproom.core.tournament.tournament import Tournament


class Tally(Struct, frozen=True):
    """How one battle's games stand. The wins and losses are the attacker's."""

    fixture: Fixture
    wins: int
    losses: int
    draws: int
    to_come: int
    """How many of its games have no result yet."""
    winner: Side | None
    """None while the games to come could still change it, and if the battle has no game."""

    @property
    def games(self) -> int:
        """How many games the battle has, finished or not."""
        return self.wins + self.losses + self.draws + self.to_come

    @property
    def score(self) -> str:
        """The wins, losses and draws, as in "4-2-1"."""
        return f"{self.wins}-{self.losses}-{self.draws}"


def tallies(tournament: Tournament, round_: Round) -> list[Tally]:
    """Returns the tally of each of a round's battles."""
    tables = tournament.tables_of(round_.number)
    return [_tally(tournament, fixture, tables) for fixture in round_.fixtures]


def tally_for(tournament: Tournament, table: Table) -> Tally:
    """Returns the tally of the battle that a table is part of."""
    return _tally(tournament, table.fixture, tournament.tables_of(table.round))


def _tally(tournament: Tournament, fixture: Fixture, round_tables: Sequence[Table]) -> Tally:
    tables = [table for table in round_tables if table.fixture.key == fixture.key]
    winners = [table.outcome.winner for table in tables if table.outcome]
    to_come = len(tables) - len(winners)

    campaign = _campaign(tournament)
    if_attacker_wins_rest = campaign.battle_winner(fixture, winners + [fixture.attacker] * to_come)
    if_defender_wins_rest = campaign.battle_winner(fixture, winners + [fixture.defender] * to_come)
    is_decided = bool(tables) and if_attacker_wins_rest == if_defender_wins_rest
    return Tally(
        fixture,
        wins=winners.count(fixture.attacker),
        losses=winners.count(fixture.defender),
        draws=winners.count(None),
        to_come=to_come,
        winner=if_attacker_wins_rest if is_decided else None,
    )


def describe_consequence(tournament: Tournament, round_: Round, fixture: Fixture, winner: Side) -> str:
    """Returns what this side's win does to the area, as in "taken"; or just "German win" if the map can't say."""
    state = tournament.match.state_at(round_.at) if round_.on_map else None
    if state is None:
        return f"{tournament.side_name(winner)} win"
    return _campaign(tournament).consequence(state, fixture, winner)


def battles_to_roll(tournament: Tournament) -> list[Fixture]:
    """Returns the open round's battles that have no finished game. Raises MaproomError if no round is open."""
    round_ = seating.require_open_round(tournament)
    return [tally.fixture for tally in tallies(tournament, round_) if tally.games == tally.to_come]


def close(
    tournament: Tournament, dice: Mapping[str, tuple[int, int]] | None = None, *, abandon: bool = False
) -> Tournament:
    """Closes the open round, and gives the map the winner of each battle.

    A battle that has no game is rolled. `dice` may give the attacker's and the defender's die, by the fixture's key;
    otherwise Maproom rolls them.

    Raises MaproomError if no round is open, or if a table has no result. With `abandon`, such tables are removed.
    """
    round_ = seating.require_open_round(tournament)
    unfinished = [table for table in tournament.live_tables if table.outcome is None]
    if unfinished:
        numbers = _describe_numbers(unfinished)
        if not abandon:
            raise MaproomError(f"there is no result yet from {numbers}")
        tournament = tournament.without_tables(unfinished).with_log(f"Round {round_.number}: {numbers} not played.")

    typed_dice = dice or {}
    verdicts = {}
    rolls = {}
    log_lines = []
    for tally in tallies(tournament, round_):
        fixture = tally.fixture
        if tally.winner is None:
            rolls[fixture.key] = typed_dice.get(fixture.key) or _roll_dice(tournament, round_, fixture)
            winner, sums = _campaign(tournament).roll_off(tournament.match.state, fixture, rolls[fixture.key])
            explanation = f"rolled, {sums}"
        else:
            winner = tally.winner
            explanation = tally.score
        verdicts[fixture.key] = winner
        log_lines.append(
            f"{fixture.title} is {describe_consequence(tournament, round_, fixture, winner)} ({explanation})."
        )

    closed = replace(round_.with_byes(seating.byes_of(tournament, round_)), verdicts=verdicts, rolls=rolls)
    tournament = send_verdicts_to_map(tournament, closed).with_changes(clock=None)
    return tournament.with_log(*log_lines, f"Round {round_.number} is closed.")


def _describe_numbers(tables: Sequence[Table]) -> str:
    """Returns "table 2", or "tables 2 and 3"."""
    noun = "table" if len(tables) == 1 else "tables"
    return f"{noun} {series(str(table.number) for table in tables)}"


def _roll_dice(tournament: Tournament, round_: Round, fixture: Fixture) -> tuple[int, int]:
    random = tournament.random(f"battle/{round_.at}/{fixture.key}")
    return random.choice(FACES), random.choice(FACES)


def send_verdicts_to_map(tournament: Tournament, round_: Round) -> Tournament:
    """Stores a closed round and plays its verdicts. If the map has moved on from its battles, it goes back first."""
    assert round_.verdicts is not None
    match = tournament.match.back_to(round_.at)
    for fixture in round_.fixtures:
        match = match.play(tournament.campaign.result_move(fixture, round_.verdicts[fixture.key]))
    return tournament.with_changes(match).with_round(round_)


def can_reopen(tournament: Tournament) -> bool:
    """Whether the last round is closed, and has not been taken off the map by a rewind."""
    if not tournament.book.rounds:
        return False
    last = tournament.book.rounds[-1]
    return last.verdicts is not None and last.on_map


def reopen(tournament: Tournament) -> Tournament:
    """Takes back the closing of the last round, and the map's moves since. Raises MaproomError unless `can_reopen`."""
    if not can_reopen(tournament):
        raise MaproomError("only the last round can be reopened, and only until the next is paired or the map rewound")
    round_ = replace(tournament.book.rounds[-1], verdicts=None, rolls={}, reopened=True)
    tournament = tournament.with_changes(tournament.match.back_to(round_.at)).with_round(round_)
    return tournament.with_log(f"Round {round_.number} is reopened.")


def _campaign(tournament: Tournament) -> TurnCampaign:
    assert isinstance(tournament.campaign, TurnCampaign)
    return tournament.campaign
