"""What is true of every tournament. A file that breaks any of it is damaged."""

from collections.abc import Iterator

from maproom.core.extensions.campaign import Fixture
from maproom.core.tournament.book import Challenge, Outcome, Round, Table
from maproom.core.tournament.entrant import PLAYER_LIMIT
from maproom.core.tournament.tournament import Tournament


def faults(tournament: Tournament) -> Iterator[str]:
    """Yields a phrase for each thing that is wrong.

    Each check may rely on those before it, so a caller should stop at the first fault.
    """
    book = tournament.book
    if len(book.players) > PLAYER_LIMIT:
        yield f"it has more than {PLAYER_LIMIT} players"
    if not _ids_are_valid(tournament):
        yield "its players and tables don't each have an id of their own"
    if not _sides_are_known(tournament):
        yield "it names a side that the game doesn't have"
    if not _book_fits_campaign(tournament):
        yield "its book is for another kind of campaign"

    sides = set(tournament.sides)
    for seats in tournament.all_seats:
        known_players = tournament.players.keys() & seats.values()
        if set(seats) != sides or len(known_players) != len(sides):
            yield "a game lacks a player"
    for number, round_ in enumerate(book.rounds, 1):
        if round_.number != number or not _round_fits(tournament, round_):
            yield f"round {number} doesn't fit the map or the roster"
    for table in book.tables:
        if not _table_fits(tournament, table):
            yield f"table {table.number} doesn't fit its round or the map"

    if not tournament.in_rounds:
        yield from _open_play_faults(tournament)


def _open_play_faults(tournament: Tournament) -> Iterator[str]:
    keys_on_map = [fixture.key for fixture in tournament.campaign.fixtures(tournament.match.state)]
    keys_in_book = [table.fixture.key for table in tournament.live_tables]
    if sorted(keys_in_book) != sorted(keys_on_map):
        yield "its open games are not those on the map"

    starting = tournament.book.starting
    if starting and (tournament.stage != "map" or starting.at >= tournament.match.length):
        yield "a game is being started, but not on the map"

    for challenge in tournament.book.challenges:
        if not _challenge_fits(tournament, challenge):
            yield "a challenge doesn't fit the roster"


def _challenge_fits(tournament: Tournament, challenge: Challenge) -> bool:
    players = set(challenge.players)
    if len(tournament.players.keys() & players) != len(challenge.players):
        return False
    if challenge.agreed is None:
        return not challenge.seats
    return set(challenge.seats) == set(tournament.sides) and set(challenge.seats.values()) == players


def _ids_are_valid(tournament: Tournament) -> bool:
    book = tournament.book
    ids = [player.id for player in book.players] + [table.id for table in book.tables]
    ids += [challenge.id for challenge in book.challenges]
    return len(set(ids)) == len(ids) and max(ids, default=0) <= book.serial


def _sides_are_known(tournament: Tournament) -> bool:
    named = [orders.side for orders in tournament.book.orders]
    named += [player.side for player in tournament.book.players if player.side is not None]
    named += [player.commands for player in tournament.book.players if player.commands is not None]
    return set(named) <= set(tournament.sides)


def _book_fits_campaign(tournament: Tournament) -> bool:
    if tournament.match.dice != "typed":
        return False
    if tournament.in_rounds:
        return tournament.book.starting is None and not tournament.book.challenges
    return not tournament.book.rounds


def _round_fits(tournament: Tournament, round_: Round) -> bool:
    sides = set(tournament.sides)
    if any(player_id not in tournament.players for player_id in round_.byes):
        return False
    if any(player_id not in round_.byes for player_id in round_.pinned_byes):
        return False
    if any({fixture.attacker, fixture.defender} != sides for fixture in round_.fixtures):
        return False
    if not round_.on_map:
        return round_.verdicts is not None

    if round_.verdicts is None:
        # Only the last round may be open, and the map stands still while it is.
        if round_ is not tournament.open_round or round_.at != tournament.match.length:
            return False
    elif any(round_.verdicts.get(fixture.key) not in sides for fixture in round_.fixtures):
        return False
    return all(_was_on_map(tournament, round_.at, fixture) for fixture in round_.fixtures)


def _table_fits(tournament: Tournament, table: Table) -> bool:
    if not _result_fits(table):
        return False
    if tournament.in_rounds and not _table_fits_round(tournament, table):
        return False
    if not tournament.in_rounds and not _table_fits_open_play(tournament, table):
        return False
    if table.outcome is None and not tournament.is_live(table):
        return False
    return not table.on_map or _was_on_map(tournament, table.at, table.fixture)


def _result_fits(table: Table) -> bool:
    """Whether the table has at most one of a result and a claim, and that names only the table's sides."""
    if table.claim and table.outcome:
        return False
    outcomes = [table.claim.outcome, table.claim.disputes] if table.claim else [table.outcome]
    return all(_outcome_fits(table, outcome) for outcome in outcomes if outcome)


def _outcome_fits(table: Table, outcome: Outcome) -> bool:
    if outcome.winner is not None and outcome.winner not in table.seats:
        return False
    return all(side in table.seats for side in (*outcome.losses, *outcome.forfeited))


def _table_fits_round(tournament: Tournament, table: Table) -> bool:
    if table.applied is not None or not 1 <= table.round <= len(tournament.book.rounds):
        return False
    round_ = tournament.round(table.round)
    return table.fixture in round_.fixtures + round_.overruled


def _table_fits_open_play(tournament: Tournament, table: Table) -> bool:
    if table.round != 0:
        return False
    if table.on_map and (table.applied or 0) >= tournament.match.length:
        return False
    return {table.fixture.attacker, table.fixture.defender} == set(table.seats)


def _was_on_map(tournament: Tournament, length: int, fixture: Fixture) -> bool:
    """Whether the map was waiting for this battle after `length` moves."""
    state = tournament.match.state_at(length)
    if state is None:
        # Moves that were made under an earlier version of the rules can't be replayed, so they are trusted.
        return length < len(tournament.match.origin.moves)
    if not tournament.campaign.waits_for_tables(state):
        return False
    return any(waiting.key == fixture.key for waiting in tournament.campaign.fixtures(state))
