"""Seats a round: by the matchings, and by hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count, islice

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import Fixture
from maproom.core.tournament import orders, pairing
from maproom.core.tournament.book import PlayerId, Round, Seats, Table
from maproom.core.tournament.briefings import briefed, set_table
from maproom.core.tournament.shares import share_out
from maproom.core.tournament.tournament import Tournament


def proposed_shares(tournament: Tournament) -> dict[str, int]:
    """The tables that each battle would have, once those who are waiting were seated."""
    kept = Counter(table.fixture.key for table in tournament.live_tables)
    return share_out(fixtures(tournament), len(tournament.waiting) // 2, orders.priorities(tournament), kept)


def fixtures(tournament: Tournament) -> Sequence[Fixture]:
    if not tournament.in_rounds or tournament.stage not in ("pairing", "playing"):
        raise MaproomError("there is no round to seat: the map has no battles ready")
    return tournament.campaign.fixtures(tournament.match.state)


def seat_waiting(
    tournament: Tournament, shares: Mapping[str, int] | None = None, *, afresh: bool = False
) -> Tournament:
    """Pairs everyone who has no game, and opens the round if need be. No game already seated is touched.

    Whoever is left over gets a bye only if the round is being paired for the first time, or `afresh`.
    """
    afresh = afresh or tournament.open_round is None
    shares = proposed_shares(tournament) if shares is None else shares
    kept, battles = Counter(table.fixture.key for table in tournament.live_tables), fixtures(tournament)
    slots = [fixture for fixture in battles for _ in range(shares.get(fixture.key, 0) - kept[fixture.key])]
    if len(slots) != (games := len(tournament.waiting) // 2):
        raise MaproomError(f"there are players for {counted(games, 'more table')}, not {len(slots)}")
    if not games and not afresh and tournament.waiting:
        alone = tournament.names[tournament.waiting[0].id]
        raise MaproomError(f"only {alone} is free: give a bye or a second game, with e on the name or a table")
    scene, number = tournament.scene, tournament.round_number
    round_ = tournament.open_round or Round(
        number=number, turn=scene.progress.turn_label, at=tournament.match.length, fixtures=tuple(battles)
    )
    history, random = pairing.History(tournament), tournament.random(f"pairing/{tournament.book.serial}")
    pairs, left_over = pairing.pair(history, tournament.waiting, random)
    numbers = _free_numbers(tournament, games)
    seated = pairing.place(history, pairs, numbers, random)
    tables = [set_table(tournament, n, slots[index], seated[n], index + 1) for index, n in enumerate(numbers)]
    byes = [player for player in left_over if afresh or player in round_.byes]
    notes = [_described(tournament, table) for table in tables] + [f"{tournament.names[p]} has a bye." for p in byes]
    tournament = tournament.with_round(replace(round_, byes=tuple(byes))).with_tables(*tables)
    return tournament.noted(*notes, f"Round {number}: {counted(games, 'table')} paired.")


def unseat(tournament: Tournament) -> Tournament:
    """Frees the players of every table that is neither pinned nor finished, to be paired again."""
    loose = [table for table in tournament.live_tables if not (table.pinned or table.outcome or table.claim)]
    return tournament.without_tables(loose).noted(
        f"Round {current(tournament).number}: {counted(len(loose), 'table')} cleared."
    )


def unpair(tournament: Tournament) -> Tournament:
    """Takes the whole round back, so that the plans on the map can be changed."""
    round_ = current(tournament)
    if any(table.outcome for table in tournament.live_tables):
        raise MaproomError("this round has results: clear them first")
    tournament = tournament.without_tables(tournament.live_tables).changed(
        rounds=tournament.book.rounds[:-1], clock=None
    )
    return tournament.noted(f"Round {round_.number} is unpaired.")


def add_table(tournament: Tournament, key: str, seats: Seats) -> Tournament:
    """By hand. A commander may play more than one game in a round."""
    fixture = _battle(tournament, key)
    table = replace(
        set_table(tournament, _free_numbers(tournament, 1)[0], fixture, checked(tournament, seats)), pinned=True
    )
    return _without_byes_for_the_seated(tournament.with_tables(table)).noted(
        f"Added by hand. {_described(tournament, table)}"
    )


def remove_table(tournament: Tournament, table_id: int) -> Tournament:
    """A player whose opponent has dropped out gets a bye."""
    table = unplayed(tournament, table_id)
    tournament = tournament.without_tables([table]).noted(f"Removed. {_described(tournament, table)}")
    if any(tournament.players[player].dropped for player in table.seats.values()):
        for player in (each.id for each in tournament.waiting if each.id in table.seats.values()):
            tournament = set_bye(tournament, player, True)
    return tournament


def swap(tournament: Tournament, table_id: int, side: Side, newcomer: PlayerId) -> Tournament:
    """The newcomer takes this seat, and whoever had it takes the newcomer's seat or bye."""
    table = unplayed(tournament, table_id)
    leaver = table.seats[side]
    trade = {leaver: tournament.player(newcomer).id, newcomer: leaver}
    theirs = [each for each in tournament.live_tables if newcomer in each.seats.values() and each.outcome is None]
    tables = [table] if table in theirs else [table, *theirs[:1]]
    swapped = [
        replace(t, claim=None, seats=checked(tournament, {s: trade.get(p, p) for s, p in t.seats.items()}))
        for t in tables
    ]
    tournament = tournament.with_tables(*(replace(each, lent=tournament.loans(each.seats)) for each in swapped))
    if round_ := tournament.open_round:
        byes = (trade.get(player, player) for player in round_.byes)
        tournament = tournament.with_round(
            replace(round_, byes=tuple(p for p in byes if not tournament.players[p].dropped))
        )
        tournament = _without_byes_for_the_seated(tournament)
    return tournament.noted(f"{tournament.names[leaver]} and {tournament.names[newcomer]} change places.")


def move_table(tournament: Tournament, table_id: int, key: str) -> Tournament:
    """To another battle, with the same players."""
    table = tournament.table(table_id)
    if not tournament.is_live(table):
        raise MaproomError("that table's round is closed")
    moved = replace(table, fixture=_battle(tournament, key))
    moved = moved if table.outcome else briefed(tournament, moved, table.answers)
    return tournament.with_tables(moved).noted(f"{tournament.table_name(table)} moves to {moved.fixture.title}.")


def set_pinned(tournament: Tournament, table_id: int, pinned: bool) -> Tournament:
    table = replace(unplayed(tournament, table_id), pinned=pinned)
    return tournament.with_tables(table).noted(
        f"{tournament.table_name(table)} is {'pinned' if pinned else 'unpinned'}."
    )


def set_bye(tournament: Tournament, player_id: PlayerId, bye: bool) -> Tournament:
    round_, player = current(tournament), tournament.player(player_id)
    if bye and player not in tournament.waiting:
        raise MaproomError(f"{tournament.names[player_id]} {'has dropped out' if player.dropped else 'has a game'}")
    byes = (*(each for each in round_.byes if each != player_id), *[player_id] * bye)
    return tournament.with_round(replace(round_, byes=byes)).noted(
        f"{tournament.names[player_id]} has {'a' if bye else 'no'} bye."
    )


def current(tournament: Tournament) -> Round:
    if tournament.open_round is None:
        raise MaproomError("no round is being played")
    return tournament.open_round


def unplayed(tournament: Tournament, table_id: int) -> Table:
    table = tournament.table(table_id)
    if table.outcome or not tournament.is_live(table):
        raise MaproomError(f"{tournament.table_name(table).lower()} has a result")
    return table


def checked(tournament: Tournament, seats: Seats) -> Seats:
    if len({tournament.player(player).id for player in seats.values()}) < len(seats):
        raise MaproomError("a game needs two different players")
    return seats


def _battle(tournament: Tournament, key: str) -> Fixture:
    for fixture in current(tournament).fixtures:
        if fixture.key == key:
            return fixture
    raise MaproomError("this round has no such battle")


def _free_numbers(tournament: Tournament, wanted: int) -> list[int]:
    taken = {table.number for table in tournament.live_tables}
    return list(islice((number for number in count(1) if number not in taken), wanted))


def _without_byes_for_the_seated(tournament: Tournament) -> Tournament:
    round_, seated = (
        current(tournament),
        {player for table in tournament.live_tables for player in table.seats.values()},
    )
    return tournament.with_round(replace(round_, byes=tuple(player for player in round_.byes if player not in seated)))


def _described(tournament: Tournament, table: Table) -> str:
    return f"{tournament.table_name(table)}, {table.fixture.area}: {tournament.versus(table.seats)}."
