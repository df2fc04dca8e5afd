"""Each area's tally, and closing a round onto the map."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.dice import FACES
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Fixture, TurnCampaign
from maproom.core.tournament.book import Round
from maproom.core.tournament.seating import current
from maproom.core.tournament.tournament import Tournament


class Tally(Struct, frozen=True):
    """One battle's games, from the attacker's side."""

    fixture: Fixture
    wins: int
    losses: int
    draws: int
    to_come: int
    winner: Side | None
    """None until the games to come can't change it, and where there is no game."""

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws + self.to_come

    @property
    def score(self) -> str:
        return f"{self.wins}-{self.losses}-{self.draws}"


def tallies(tournament: Tournament, round_: Round) -> list[Tally]:
    tables = tournament.tables_of(round_.number)
    found = []
    for fixture in round_.fixtures:
        games = [table.outcome for table in tables if table.fixture.key == fixture.key]
        winners = [outcome.winner for outcome in games if outcome]
        to_come, sides = len(games) - len(winners), (fixture.attacker, fixture.defender)
        best, worst = (_campaign(tournament).tally(fixture, [*winners, *[side] * to_come]) for side in sides)
        wins, losses, draws = map(winners.count, (*sides, None))
        found.append(Tally(fixture, wins, losses, draws, to_come, best if games and best == worst else None))
    return found


def consequence(tournament: Tournament, round_: Round, fixture: Fixture, winner: Side) -> str:
    state = tournament.match.state_at(round_.at) if round_.on_map else None
    return _campaign(tournament).consequence(state, fixture, winner) if state else f"{tournament.side_name(winner)} win"


def to_roll(tournament: Tournament) -> list[Fixture]:
    """The battles of the open round that have no finished game."""
    return [each.fixture for each in tallies(tournament, current(tournament)) if each.games == each.to_come]


def close(
    tournament: Tournament, dice: Mapping[str, tuple[int, int]] | None = None, *, abandon: bool = False
) -> Tournament:
    """Sends the verdicts to the map. With `abandon`, tables that have no result are struck out.

    A battle with no game is rolled: with the attacker's and the defender's `dice`, or else by Maproom.
    """
    round_ = current(tournament)
    if unfinished := [table for table in tournament.live_tables if table.outcome is None]:
        numbers = f"table{'s' * (len(unfinished) > 1)} {series(str(table.number) for table in unfinished)}"
        if not abandon:
            raise MaproomError(f"there is no result yet from {numbers}")
        tournament = tournament.without_tables(unfinished).noted(f"Round {round_.number}: {numbers} not played.")
    verdicts, rolls, notes = {}, {}, []
    for tally in tallies(tournament, round_):
        fixture, winner, how = tally.fixture, tally.winner, tally.score
        if winner is None:
            random = tournament.random(f"battle/{round_.at}/{fixture.key}")
            rolls[fixture.key] = (dice or {}).get(fixture.key) or (random.choice(FACES), random.choice(FACES))
            winner, sums = _campaign(tournament).roll_off(tournament.match.state, fixture, rolls[fixture.key])
            how = f"rolled, {sums}"
        verdicts[fixture.key] = winner
        notes.append(f"{fixture.title} is {consequence(tournament, round_, fixture, winner)} ({how}).")
    # One who dropped out during the round has no bye; but one that has been earned outlasts a reopening.
    byes = tuple(player for player in round_.byes if round_.reopened or not tournament.players[player].dropped)
    tournament = sent_to_map(tournament, replace(round_, verdicts=verdicts, rolls=rolls, byes=byes))
    return tournament.changed(clock=None).noted(*notes, f"Round {round_.number} is closed.")


def can_reopen(tournament: Tournament) -> bool:
    return any(last.verdicts is not None and last.on_map for last in tournament.book.rounds[-1:])


def reopen(tournament: Tournament) -> Tournament:
    """Takes back the closing of the last round, and the moves on the map since."""
    if not can_reopen(tournament):
        raise MaproomError("only the last round can be reopened, and only until the next is paired or the map rewound")
    round_ = replace(tournament.book.rounds[-1], verdicts=None, rolls={}, reopened=True)
    tournament = tournament.changed(tournament.match.back_to(round_.at)).with_round(round_)
    return tournament.noted(f"Round {round_.number} is reopened.")


def sent_to_map(tournament: Tournament, round_: Round) -> Tournament:
    """The map goes back to the round's battles, if it has moved on, and takes its verdicts."""
    match = tournament.match.back_to(round_.at)
    for fixture in round_.fixtures:
        match = match.play(tournament.campaign.verdict(fixture, (round_.verdicts or {})[fixture.key]))
    return tournament.changed(match).with_round(round_)


def _campaign(tournament: Tournament) -> TurnCampaign:
    assert isinstance(tournament.campaign, TurnCampaign)
    return tournament.campaign
