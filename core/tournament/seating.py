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
from maproom.core.tournament.tournament import Event


def proposed_shares(event: Event) -> dict[str, int]:
    """The tables that each battle would have, once those who are waiting were seated."""
    kept = Counter(table.fixture.key for table in event.live_tables)
    return share_out(fixtures(event), len(event.waiting) // 2, orders.priorities(event), kept)


def fixtures(event: Event) -> Sequence[Fixture]:
    if not event.in_rounds or event.stage not in ("pairing", "playing"):
        raise MaproomError("there is no round to seat: the map has no battles ready")
    return event.campaign.fixtures(event.match.state)


def seat_waiting(event: Event, shares: Mapping[str, int] | None = None, *, afresh: bool = False) -> Event:
    """Pairs everyone who has no game, and opens the round if need be. No game already seated is touched.

    Whoever is left over gets a bye only if the round is being paired for the first time, or `afresh`.
    """
    afresh = afresh or event.open_round is None
    shares = proposed_shares(event) if shares is None else shares
    kept, battles = Counter(table.fixture.key for table in event.live_tables), fixtures(event)
    slots = [fixture for fixture in battles for _ in range(shares.get(fixture.key, 0) - kept[fixture.key])]
    if len(slots) != (games := len(event.waiting) // 2):
        raise MaproomError(f"there are players for {counted(games, 'more table')}, not {len(slots)}")
    if not games and not afresh and event.waiting:
        alone = event.names[event.waiting[0].id]
        raise MaproomError(f"only {alone} is free: give a bye or a second game, with e on the name or a table")
    scene, number = event.scene, event.round_number
    round_ = event.open_round or Round(
        number=number, turn=scene.turns[scene.turn], at=event.match.length, fixtures=tuple(battles)
    )
    history, random = pairing.History(event), event.random(f"pairing/{event.book.serial}")
    pairs, left_over = pairing.pair(history, event.waiting, random)
    numbers = _free_numbers(event, games)
    seated = pairing.place(history, pairs, numbers, random)
    tables = [set_table(event, n, slots[index], seated[n], index + 1) for index, n in enumerate(numbers)]
    byes = [player for player in left_over if afresh or player in round_.byes]
    notes = [_described(event, table) for table in tables] + [f"{event.names[p]} has a bye." for p in byes]
    event = event.with_round(replace(round_, byes=tuple(byes))).with_tables(*tables)
    return event.noted(*notes, f"Round {number}: {counted(games, 'table')} paired.")


def unseat(event: Event) -> Event:
    """Frees the players of every table that is neither pinned nor finished, to be paired again."""
    loose = [table for table in event.live_tables if not (table.pinned or table.outcome or table.claim)]
    return event.without_tables(loose).noted(f"Round {current(event).number}: {counted(len(loose), 'table')} cleared.")


def unpair(event: Event) -> Event:
    """Takes the whole round back, so that the plans on the map can be changed."""
    round_ = current(event)
    if any(table.outcome for table in event.live_tables):
        raise MaproomError("this round has results: clear them first")
    event = event.without_tables(event.live_tables).changed(rounds=event.book.rounds[:-1], clock=None)
    return event.noted(f"Round {round_.number} is unpaired.")


def add_table(event: Event, key: str, seats: Seats) -> Event:
    """By hand. A commander may play more than one game in a round."""
    fixture = _battle(event, key)
    table = replace(set_table(event, _free_numbers(event, 1)[0], fixture, checked(event, seats)), pinned=True)
    return _without_byes_for_the_seated(event.with_tables(table)).noted(f"Added by hand. {_described(event, table)}")


def remove_table(event: Event, table_id: int) -> Event:
    """A player whose opponent has dropped out gets a bye."""
    table = unplayed(event, table_id)
    event = event.without_tables([table]).noted(f"Removed. {_described(event, table)}")
    if any(event.players[player].dropped for player in table.seats.values()):
        for player in (each.id for each in event.waiting if each.id in table.seats.values()):
            event = set_bye(event, player, True)
    return event


def swap(event: Event, table_id: int, side: Side, newcomer: PlayerId) -> Event:
    """The newcomer takes this seat, and whoever had it takes the newcomer's seat or bye."""
    table = unplayed(event, table_id)
    leaver = table.seats[side]
    trade = {leaver: event.player(newcomer).id, newcomer: leaver}
    theirs = [each for each in event.live_tables if newcomer in each.seats.values() and each.outcome is None]
    tables = [table] if table in theirs else [table, *theirs[:1]]
    swapped = [
        replace(t, claim=None, seats=checked(event, {s: trade.get(p, p) for s, p in t.seats.items()})) for t in tables
    ]
    event = event.with_tables(*(replace(each, lent=event.loans(each.seats)) for each in swapped))
    if round_ := event.open_round:
        byes = (trade.get(player, player) for player in round_.byes)
        event = event.with_round(replace(round_, byes=tuple(p for p in byes if not event.players[p].dropped)))
        event = _without_byes_for_the_seated(event)
    return event.noted(f"{event.names[leaver]} and {event.names[newcomer]} change places.")


def move_table(event: Event, table_id: int, key: str) -> Event:
    """To another battle, with the same players."""
    table = event.table(table_id)
    if not event.is_live(table):
        raise MaproomError("that table's round is closed")
    moved = replace(table, fixture=_battle(event, key))
    moved = moved if table.outcome else briefed(event, moved, table.answers)
    return event.with_tables(moved).noted(f"{event.table_name(table)} moves to {moved.fixture.title}.")


def set_pinned(event: Event, table_id: int, pinned: bool) -> Event:
    table = replace(unplayed(event, table_id), pinned=pinned)
    return event.with_tables(table).noted(f"{event.table_name(table)} is {'pinned' if pinned else 'unpinned'}.")


def set_bye(event: Event, player_id: PlayerId, bye: bool) -> Event:
    round_, player = current(event), event.player(player_id)
    if bye and player not in event.waiting:
        raise MaproomError(f"{event.names[player_id]} {'has dropped out' if player.dropped else 'has a game'}")
    byes = (*(each for each in round_.byes if each != player_id), *[player_id] * bye)
    return event.with_round(replace(round_, byes=byes)).noted(
        f"{event.names[player_id]} has {'a' if bye else 'no'} bye."
    )


def current(event: Event) -> Round:
    if event.open_round is None:
        raise MaproomError("no round is being played")
    return event.open_round


def unplayed(event: Event, table_id: int) -> Table:
    table = event.table(table_id)
    if table.outcome or not event.is_live(table):
        raise MaproomError(f"{event.table_name(table).lower()} has a result")
    return table


def checked(event: Event, seats: Seats) -> Seats:
    if len({event.player(player).id for player in seats.values()}) < len(seats):
        raise MaproomError("a game needs two different players")
    return seats


def _battle(event: Event, key: str) -> Fixture:
    for fixture in current(event).fixtures:
        if fixture.key == key:
            return fixture
    raise MaproomError("this round has no such battle")


def _free_numbers(event: Event, wanted: int) -> list[int]:
    taken = {table.number for table in event.live_tables}
    return list(islice((number for number in count(1) if number not in taken), wanted))


def _without_byes_for_the_seated(event: Event) -> Event:
    round_, seated = current(event), {player for table in event.live_tables for player in table.seats.values()}
    return event.with_round(replace(round_, byes=tuple(player for player in round_.byes if player not in seated)))


def _described(event: Event, table: Table) -> str:
    return f"{event.table_name(table)}, {table.fixture.area}: {event.versus(table.seats)}."
