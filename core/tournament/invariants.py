"""What holds in every event. A file that breaks it is damaged."""

from collections.abc import Iterator

from maproom.core.extensions.campaign import Fixture
from maproom.core.tournament.book import Round, Table
from maproom.core.tournament.entrant import PLAYER_LIMIT
from maproom.core.tournament.tournament import Tournament


def faults(tournament: Tournament) -> Iterator[str]:
    """Each check may rely on those before it, so stop at the first fault."""
    book, sides = tournament.book, set(tournament.match.game.sides)
    ids = [each.id for each in book.players] + [each.id for each in book.tables]
    if len(book.players) > PLAYER_LIMIT:
        yield f"it has more than {PLAYER_LIMIT} players"
    if len(set(ids)) < len(ids) or max(ids, default=0) > book.serial:
        yield "its players and tables don't each have an id of their own"
    if not {side for player in book.players for side in (player.side, player.commands)} | {
        orders.side for orders in book.orders
    } <= {*sides, None}:
        yield "it names a side that the game doesn't have"
    if (
        tournament.match.dice != "typed"
        or (book.rounds and not tournament.in_rounds)
        or (book.starting and tournament.in_rounds)
    ):
        yield "its book is for another kind of campaign"
    for seats in tournament.all_seats:
        if set(seats) != sides or len(tournament.players.keys() & seats.values()) != len(sides):
            yield "a game lacks a player"
    for number, round_ in enumerate(book.rounds, 1):
        if round_.number != number or not _round_fits(tournament, round_):
            yield f"round {number} doesn't fit the map or the roster"
    yield from (
        f"table {table.number} doesn't fit its round or the map"
        for table in book.tables
        if not _table_fits(tournament, table)
    )
    if not tournament.in_rounds:
        on_map = tournament.campaign.fixtures(tournament.match.state)
        if sorted(table.fixture.key for table in tournament.live_tables) != sorted(fixture.key for fixture in on_map):
            yield "its open games are not those on the map"
        if book.starting and (tournament.stage != "map" or book.starting.at >= tournament.match.length):
            yield "a game is being started, but not on the map"


def _was_on_map(tournament: Tournament, at: int, fixture: Fixture) -> bool:
    state = tournament.match.state_at(at)
    if state is None:
        return at < len(tournament.match.origin.moves)
    return tournament.campaign.at_rest(state) and any(
        each.key == fixture.key for each in tournament.campaign.fixtures(state)
    )


def _round_fits(tournament: Tournament, round_: Round) -> bool:
    sides = tournament.match.game.sides
    if not tournament.players.keys() >= set(round_.byes):
        return False
    if any({fixture.attacker, fixture.defender} != set(sides) for fixture in round_.fixtures):
        return False
    if not round_.on_map:
        return round_.verdicts is not None
    if round_.verdicts is None:
        stands = round_ is tournament.open_round and round_.at == tournament.match.length
    else:
        stands = all(round_.verdicts.get(fixture.key) in sides for fixture in round_.fixtures)
    return stands and all(_was_on_map(tournament, round_.at, fixture) for fixture in round_.fixtures)


def _table_fits(tournament: Tournament, table: Table) -> bool:
    outcome = table.claim.outcome if table.claim else table.outcome
    if (table.claim and table.outcome) or (outcome and not {outcome.winner, *outcome.losses} <= {*table.seats, None}):
        return False
    if tournament.in_rounds:
        fits = table.applied is None and 1 <= table.round <= len(tournament.book.rounds)
        fits = fits and table.fixture in tournament.round(table.round).fixtures
    else:
        fits = table.round == 0 and (not table.on_map or (table.applied or 0) < tournament.match.length)
        fits = fits and {table.fixture.attacker, table.fixture.defender} == set(table.seats)
    has_result = tournament.is_live(table) or table.outcome is not None
    return fits and has_result and (not table.on_map or _was_on_map(tournament, table.at, table.fixture))
