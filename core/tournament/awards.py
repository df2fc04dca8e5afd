"""Points that the organiser gives or takes away, as for painting or sportsmanship."""

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament.book import Award, PlayerId
from maproom.core.tournament.reasons import clean_reason, logged
from maproom.core.tournament.standings import standings
from maproom.core.tournament.tournament import Tournament

MOST_POINTS = 99
RULE = "Wins come first, so points order only players with equal wins. Awards don't affect pairing or best commanders."


def describe(award: Award) -> str:
    """Returns an award as in "+3 Best painted"."""
    return f"{award.points:+d} {award.reason}"


def give(tournament: Tournament, player_id: PlayerId, points: int, reason: str) -> Tournament:
    """Raises MaproomError for a deleted player, a bad reason, or points that are 0 or out of range."""
    player = tournament.player(player_id)
    if not 1 <= abs(points) <= MOST_POINTS:
        raise MaproomError(f"the points must be a number from 1 to {MOST_POINTS}, with a minus to take them away")
    award = Award(id=tournament.book.serial + 1, player=player.id, points=points, reason=clean_reason(reason))
    tournament = tournament.with_changes(awards=(*tournament.book.awards, award), serial=award.id)
    return logged(tournament, f"{tournament.names[player.id]} gets {points:+d} in the standings", reason)


def remove(tournament: Tournament, award: Award, reason: str) -> Tournament:
    """Raises MaproomError if the award has been removed already, or for a bad reason."""
    player = tournament.player(award.player)
    if award not in tournament.book.awards:
        raise MaproomError("that award has been removed already")
    tournament = tournament.with_changes(awards=tuple(other for other in tournament.book.awards if other != award))
    return logged(tournament, f"{tournament.names[player.id]} no longer has {describe(award)}", reason)


def preview(before: Tournament, after: Tournament, player_id: PlayerId) -> list[str]:
    """Returns what giving or removing an award does to the player's standing."""
    old, new = (next(row for row in standings(each) if row.player.id == player_id) for each in (before, after))
    place = f"place {old.place} to {new.place}" if old.place != new.place else f"still in place {old.place}"
    return [f"{before.names[player_id]}: points {old.points} to {new.points}, {place}.", RULE]
