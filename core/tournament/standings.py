"""Game points, each commander's record, and the ranking."""

from dataclasses import dataclass, field

from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Scoring
from maproom.core.tournament.book import Outcome, Player, PlayerId, Table
from maproom.core.tournament.tournament import Tournament


@dataclass
class Record:
    player: Player
    place: int = 0
    wins: int = 0
    """Byes too."""
    draws: int = 0
    losses: int = 0
    byes: int = 0
    points: int = 0
    opponents_wins: int = 0
    opponents: list[PlayerId] = field(default_factory=list)

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.wins, self.points, self.opponents_wins


def game_points(scoring: Scoring | None, table: Table, outcome: Outcome) -> dict[Side, int]:
    """Empty where the campaign has none."""
    if scoring is None:
        return {}
    one, other = table.seats
    if outcome.winner is None:
        least, most = scoring.draw
        return {a: min(most, max(least, outcome.losses.get(b, 0))) for a, b in ((one, other), (other, one))}
    won, lost = scoring.by_losses[min(outcome.losses.get(outcome.winner, 0), len(scoring.by_losses) - 1)]
    return {side: won if side == outcome.winner else lost for side in table.seats}


def standings(tournament: Tournament, side: Side | None = None) -> list[Record]:
    """The best first; equal records share a place. With `side`, only the games played for it count."""
    everyone = _records(tournament, None)
    records = list((_records(tournament, side) if side else everyone).values())
    for record in records:
        record.opponents_wins = sum(everyone[opponent].wins for opponent in record.opponents)
    records.sort(key=lambda record: record.merit, reverse=True)
    places: dict[tuple[int, int, int], int] = {}
    for place, record in enumerate(records, 1):
        record.place = places.setdefault(record.merit, place)
    return records


def best_commanders(tournament: Tournament, side: Side) -> list[Record]:
    """More than one if they tie; none until someone has scored for the side."""
    played = [record for record in standings(tournament, side) if record.opponents and (record.wins or record.points)]
    return [record for record in played if record.merit == played[0].merit]


def _records(tournament: Tournament, only: Side | None) -> dict[PlayerId, Record]:
    records = {player.id: Record(player) for player in tournament.book.players}
    scoring = tournament.campaign.scoring
    for table in tournament.book.tables:
        if (outcome := table.outcome) is None:
            continue
        points = game_points(scoring, table, outcome)
        for side, player in table.seats.items():
            if only in (None, side):
                record = records[player]
                record.wins += outcome.winner == side
                record.draws += outcome.winner is None
                record.losses += outcome.winner not in (side, None)
                record.points += points.get(side, outcome.winner is None)  # with no game points, a draw beats a loss
                record.opponents += (other for other in table.seats.values() if other != player)
    # A bye counts once its round is closed: until then a late arrival may yet give the player a game.
    for round_ in tournament.book.rounds:
        for record in (records[player] for player in round_.byes if round_.verdicts is not None):
            if only is None or record.player.side in (None, only):
                record.byes += 1
                record.wins += 1
                record.points += scoring.bye if scoring else 0
    return records
