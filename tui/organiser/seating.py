"""Seating from the keyboard: sharing out the tables, and changing them by hand."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.tournament import open_play, orders, seating
from maproom.core.tournament.book import Player, Table
from maproom.core.tournament.tournament import Change, Event
from maproom.tui.organiser import tabs
from maproom.tui.organiser.open_tournament import Office
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice

Picked = Callable[[int], Awaitable[None]]


async def share_out(office: Office, first: Change = lambda event: event) -> None:
    """Pairs whoever has no game, once `first` has been done."""
    event = first(office.event)
    battles = {f"{f.title} ({f.vp} VP)": f for f in seating.fixtures(event)}
    shares, marked = seating.proposed_shares(event), orders.priorities(event)
    kept = [table.fixture.key for table in event.live_tables]
    total, in_this_round = sum(shares.values()), office.in_this_round()

    def counts(key: str) -> dict[str, str]:
        return {str(n): counted(n, "table") if n else "0: rolled with dice" for n in range(kept.count(key), total + 1)}

    def note(values: Values) -> str:
        gap = total - sum(map(int, values.values()))
        if gap:
            return f"{counted(abs(gap), 'table')} {'still to share out' if gap > 0 else 'too many'}."
        priority = series(dict.fromkeys(f.area for f in battles.values() if f.area in marked)) or "none marked"
        bye = ", and one bye" * (len(event.waiting) % 2)
        return (
            f"{counted(total, 'table')}{bye}. Priority: {priority}. Odd numbers are best, as a tie is a failed attack."
        )

    def submit(values: Values) -> None:
        chosen = {battles[label].key: int(count) for label, count in values.items()}
        office.enter(in_this_round(lambda event: seating.seat_waiting(first(event), chosen, afresh=True)))
        office.points_at = next((table.id for table in office.event.live_tables), None)

    rows = [Row(label, counts(fixture.key)) for label, fixture in battles.items()]
    values = {label: str(shares[fixture.key]) for label, fixture in battles.items()}
    await office.show(
        Form(f"Round {event.round_number}: tables for each battle", rows, submit, values=values, note=note, verb="pair")
    )


async def seating_menu(office: Office) -> None:
    event = office.event
    seating.current(event)
    choices = [
        Choice(
            "s",
            f"Seat those with no game ({len(event.waiting)})",
            office.deed(seating.seat_waiting),
            "No other table changes",
        ),
        Choice(
            "p",
            "Pair again",
            office.guarded(partial(share_out, office, seating.unseat)),
            "But for pinned and finished tables",
        ),
        Choice("t", "Add a table by hand", partial(_add_table, office)),
        Choice(
            "u",
            "Unpair the round",
            office.confirmed(
                "Unpair the round?",
                "Every table is cleared, pinned ones too, and the plans on the map can be undone again.",
                "Unpair it",
                seating.unpair,
            ),
        ),
    ]
    await office.show(Dialog("Seating", choices))


async def table_menu(office: Office, table_id: int) -> None:
    event, table = office.event, office.event.table(table_id)
    if not event.is_live(table) or (table.outcome and not event.in_rounds):
        raise MaproomError("that game is over: Enter corrects its result")
    one, other = event.match.game.sides
    choices = [
        Choice(side[0], f"Swap {event.names[table.seats[side]]} for…", partial(_swap, office, table, side))
        for side in (one, other)
    ]
    choices.append(
        Choice("t", "Trade sides", office.deed(lambda e: seating.swap(e, table_id, one, table.seats[other])))
    )
    if event.in_rounds:
        pin = office.deed(lambda event: seating.set_pinned(event, table_id, not table.pinned))
        choices.insert(0, Choice("i", "Unpin" if table.pinned else "Pin, to keep it when pairing again", pin))
        move = partial(_pick_battle, office, lambda key: lambda event: seating.move_table(event, table_id, key))
        choices.append(Choice("m", "Move to another battle", move))
    remove = seating.remove_table if event.in_rounds else open_play.call_off
    choices.append(
        Choice(
            "x",
            "Remove the table" if event.in_rounds else "Call the game off",
            office.deed(lambda e: remove(e, table_id)),
        )
    )
    await office.show(Dialog(event.table_name(table), choices, default=False))


async def pick_player(office: Office, title: str, among: Iterable[Player], picked: Picked) -> None:
    """Those with no game come first."""
    event = office.event
    free = {player.id for player in event.waiting}
    order = sorted((p for p in among if not p.dropped), key=lambda p: (p.id not in free, folded(p.name)))
    await office.show(Finder(title, *tabs.players(event, order), lambda key: office.guarded(partial(picked, key))()))


async def pick_two(office: Office, titles: tuple[str, str], picked: Callable[[int, int], Awaitable[None]]) -> None:
    players = office.event.book.players
    if sum(not player.dropped for player in players) < 2:
        raise MaproomError("a game needs two players: a adds one")

    async def second(first: int) -> None:
        title = titles[1].format(office.event.names[first])
        await pick_player(office, title, (player for player in players if player.id != first), partial(picked, first))

    await pick_player(office, titles[0], players, second)


async def _swap(office: Office, table: Table, side: Side) -> None:
    async def swap(newcomer: int) -> None:
        office.enter(lambda event: seating.swap(event, table.id, side, newcomer))

    others = (player for player in office.event.book.players if player.id != table.seats[side])
    await pick_player(office, f"Who takes the place of {office.event.names[table.seats[side]]}?", others, swap)


async def _add_table(office: Office) -> None:
    sides = office.event.match.game.sides

    async def place(*players: int) -> None:
        seats = dict(zip(sides, players, strict=True))
        await _pick_battle(office, lambda key: lambda event: seating.add_table(event, key, seats))

    one, other = (f"Who plays {office.event.side_name(side)}?" for side in sides)
    await office.guarded(partial(pick_two, office, (one, other), place))()


async def _pick_battle(office: Office, change: Callable[[str], Callable[[Event], Event]]) -> None:
    fixtures = office.event.open_round.fixtures if office.event.open_round else ()
    items = [Item((fixture.title, fixture.vp), index) for index, fixture in enumerate(fixtures)]
    await office.show(
        Finder("Which battle?", ("Battle", "VP"), items, lambda i: office.deed(change(fixtures[i].key))())
    )
