"""Game points, each player's results so far, and the ranking."""

from dataclasses import dataclass, field

from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Scoring
from maproom.core.tournament.book import Award, Outcome, Player, PlayerId, Table
from maproom.core.tournament.tournament import Tournament

_UNSCORED_DRAW_POINTS = 1
"""What a draw earns in a campaign that has no game points, so that it still ranks above a loss."""


@dataclass
class Standing:
    """One player's results so far, and their place in the ranking."""

    player: Player
    place: int = 0
    wins: int = 0
    """A bye counts as a win."""
    draws: int = 0
    losses: int = 0
    byes: int = 0
    points: int = 0
    """With those of the awards."""
    awards: list[Award] = field(default_factory=list)
    opponents_wins: int = 0
    opponents: list[PlayerId] = field(default_factory=list)

    @property
    def record(self) -> tuple[int, int]:
        """What players are paired by: wins, then the points of their games."""
        return self.wins, self.points - sum(award.points for award in self.awards)

    @property
    def ranking_key(self) -> tuple[int, int, int]:
        """What players are ranked by. The greater is the better."""
        return self.wins, self.points, self.opponents_wins


def game_points(scoring: Scoring | None, table: Table, outcome: Outcome) -> dict[Side, int]:
    """Returns what each side scores for a result; an empty dict if the campaign has no game points."""
    if scoring is None:
        return {}

    if outcome.forfeited:
        return {side: scoring.bye if side == outcome.winner else 0 for side in table.seats}

    if outcome.winner is None:
        least, most = scoring.draw
        points = {}
        for side in table.seats:
            units_destroyed = outcome.losses.get(table.other_side(side), 0)
            points[side] = min(most, max(least, units_destroyed))
        return points

    winners_losses = outcome.losses.get(outcome.winner, 0)
    last_row = len(scoring.by_losses) - 1
    winners_points, losers_points = scoring.by_losses[min(winners_losses, last_row)]
    return {side: winners_points if side == outcome.winner else losers_points for side in table.seats}


def describe_score(tournament: Tournament, table: Table, outcome: Outcome) -> str:
    """Returns the game points with the winner's first, as in "8-1"; "" if the campaign has none."""
    points = game_points(tournament.campaign.scoring, table, outcome)
    if not points:
        return ""
    return "-".join(str(points[side]) for side in tournament.sides_from(outcome.winner))


def standings(tournament: Tournament, side: Side | None = None) -> list[Standing]:
    """Returns every player's standing, best first. Players who tie share a place.

    With `side`, only the games that a player played for that side count, though their opponents' wins all do.
    Awards then count for nothing.
    """
    overall = _count_results(tournament, None)
    counted = _count_results(tournament, side) if side else overall
    for standing in counted.values():
        standing.opponents_wins = sum(overall[opponent].wins for opponent in standing.opponents)

    ranked = sorted(counted.values(), key=lambda standing: standing.ranking_key, reverse=True)
    previous = None
    for place, standing in enumerate(ranked, 1):
        if previous and previous.ranking_key == standing.ranking_key:
            standing.place = previous.place
        else:
            standing.place = place
        previous = standing
    return ranked


def best_commanders(tournament: Tournament, side: Side) -> list[Standing]:
    """Returns the best player for a side: more than one if they tie, and none until someone has scored for it."""
    scorers = []
    for standing in standings(tournament, side):
        if standing.opponents and (standing.wins or standing.points):
            scorers.append(standing)
    return [standing for standing in scorers if standing.ranking_key == scorers[0].ranking_key]


def _count_results(tournament: Tournament, only_side: Side | None) -> dict[PlayerId, Standing]:
    """Returns each player's standing, as yet without their place or their opponents' wins."""
    by_player = {player.id: Standing(player) for player in tournament.book.players}
    scoring = tournament.campaign.scoring

    for table in tournament.book.tables:
        if table.outcome is None:
            continue
        points = game_points(scoring, table, table.outcome)
        for side, player_id in table.seats.items():
            if only_side in (None, side):
                standing = by_player[player_id]
                standing.opponents.append(table.opponent_of(side))
                _count_game(standing, side, table.outcome, points)

    # A bye counts once its round is closed: until then a late arrival may yet give the player a game.
    for round_ in tournament.closed_rounds:
        for player_id in round_.byes:
            standing = by_player[player_id]
            if only_side is None or standing.player.side in (None, only_side):
                _count_bye(standing, scoring)

    if only_side is None:
        for award in tournament.book.awards:
            if award.player in by_player:  # one who has no game can be deleted
                by_player[award.player].awards.append(award)
                by_player[award.player].points += award.points
    return by_player


def _count_game(standing: Standing, side: Side, outcome: Outcome, points: dict[Side, int]) -> None:
    is_draw = outcome.winner is None and not outcome.forfeited
    if is_draw:
        standing.draws += 1
    elif outcome.winner == side:
        standing.wins += 1
    else:
        standing.losses += 1

    if points:
        standing.points += points[side]
    elif is_draw:
        standing.points += _UNSCORED_DRAW_POINTS


def _count_bye(standing: Standing, scoring: Scoring | None) -> None:
    standing.byes += 1
    standing.wins += 1
    if scoring:
        standing.points += scoring.bye
