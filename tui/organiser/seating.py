"""Seating from the keyboard: sharing out the tables, and changing them by hand."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.tournament import open_play, orders, seating
from maproom.core.tournament.book import Player, Table
from maproom.core.tournament.tournament import Change, Tournament
from maproom.tui.organiser import tabs
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice

Picked = Callable[[int], Awaitable[None]]


async def share_out(opened: OpenTournament, first: Change = lambda tournament: tournament) -> None:
    """Pairs whoever has no game, once `first` has been done."""
    tournament = first(opened.tournament)
    battles = {f"{f.title} ({f.vp} VP)": f for f in seating.fixtures(tournament)}
    shares, marked = seating.proposed_shares(tournament), orders.priorities(tournament)
    kept = [table.fixture.key for table in tournament.live_tables]
    total, in_this_round = sum(shares.values()), opened.in_this_round()

    def counts(key: str) -> dict[str, str]:
        return {str(n): counted(n, "table") if n else "0: rolled with dice" for n in range(kept.count(key), total + 1)}

    def note(values: Values) -> str:
        gap = total - sum(map(int, values.values()))
        if gap:
            return f"{counted(abs(gap), 'table')} {'still to share out' if gap > 0 else 'too many'}."
        priority = series(dict.fromkeys(f.area for f in battles.values() if f.area in marked)) or "none marked"
        bye = ", and one bye" * (len(tournament.waiting) % 2)
        return (
            f"{counted(total, 'table')}{bye}. Priority: {priority}. Odd numbers are best, as a tie is a failed attack."
        )

    def submit(values: Values) -> None:
        chosen = {key: int(count) for key, count in values.items()}
        opened.enter(in_this_round(lambda tournament: seating.seat_waiting(first(tournament), chosen, afresh=True)))
        opened.points_at = next((table.id for table in opened.tournament.live_tables), None)

    rows = [Row(fixture.key, label, counts(fixture.key)) for label, fixture in battles.items()]
    values = {fixture.key: str(shares[fixture.key]) for fixture in battles.values()}
    await opened.show(
        Form(
            f"Round {tournament.round_number}: tables for each battle",
            rows,
            submit,
            values=values,
            note=note,
            verb="pair",
        )
    )


async def seating_menu(opened: OpenTournament) -> None:
    tournament = opened.tournament
    seating.current(tournament)
    choices = [
        Choice(
            "s",
            f"Seat those with no game ({len(tournament.waiting)})",
            opened.action(seating.seat_waiting),
            "No other table changes",
        ),
        Choice(
            "p",
            "Pair again",
            opened.guarded(partial(share_out, opened, seating.unseat)),
            "But for pinned and finished tables",
        ),
        Choice("t", "Add a table by hand", partial(_add_table, opened)),
        Choice(
            "u",
            "Unpair the round",
            opened.confirmed(
                "Unpair the round?",
                "Every table is cleared, pinned ones too, and the plans on the map can be undone again.",
                "Unpair it",
                seating.unpair,
            ),
        ),
    ]
    await opened.show(Dialog("Seating", choices))


async def table_menu(opened: OpenTournament, table_id: int) -> None:
    tournament, table = opened.tournament, opened.tournament.table(table_id)
    if not tournament.is_live(table) or (table.outcome and not tournament.in_rounds):
        raise MaproomError("that game is over: Enter corrects its result")
    one, other = tournament.match.game.sides
    choices = [
        Choice(side[0], f"Swap {tournament.names[table.seats[side]]} for…", partial(_swap, opened, table, side))
        for side in (one, other)
    ]
    choices.append(
        Choice("t", "Trade sides", opened.action(lambda e: seating.swap(e, table_id, one, table.seats[other])))
    )
    if tournament.in_rounds:
        pin = opened.action(lambda tournament: seating.set_pinned(tournament, table_id, not table.pinned))
        choices.insert(0, Choice("i", "Unpin" if table.pinned else "Pin, to keep it when pairing again", pin))
        move = partial(
            _pick_battle, opened, lambda key: lambda tournament: seating.move_table(tournament, table_id, key)
        )
        choices.append(Choice("m", "Move to another battle", move))
    remove = seating.remove_table if tournament.in_rounds else open_play.call_off
    choices.append(
        Choice(
            "x",
            "Remove the table" if tournament.in_rounds else "Call the game off",
            opened.action(lambda e: remove(e, table_id)),
        )
    )
    await opened.show(Dialog(tournament.table_name(table), choices, default=False))


async def pick_player(opened: OpenTournament, title: str, among: Iterable[Player], picked: Picked) -> None:
    """Those with no game come first."""
    tournament = opened.tournament
    free = {player.id for player in tournament.waiting}
    order = sorted((p for p in among if not p.dropped), key=lambda p: (p.id not in free, folded(p.name)))
    await opened.show(
        Finder(title, *tabs.players(tournament, order), lambda key: opened.guarded(partial(picked, key))())
    )


async def pick_two(
    opened: OpenTournament, titles: tuple[str, str], picked: Callable[[int, int], Awaitable[None]]
) -> None:
    players = opened.tournament.book.players
    if sum(not player.dropped for player in players) < 2:
        raise MaproomError("a game needs two players: a adds one")

    async def second(first: int) -> None:
        title = titles[1].format(opened.tournament.names[first])
        await pick_player(opened, title, (player for player in players if player.id != first), partial(picked, first))

    await pick_player(opened, titles[0], players, second)


async def _swap(opened: OpenTournament, table: Table, side: Side) -> None:
    async def swap(newcomer: int) -> None:
        opened.enter(lambda tournament: seating.swap(tournament, table.id, side, newcomer))

    others = (player for player in opened.tournament.book.players if player.id != table.seats[side])
    await pick_player(opened, f"Who takes the place of {opened.tournament.names[table.seats[side]]}?", others, swap)


async def _add_table(opened: OpenTournament) -> None:
    sides = opened.tournament.match.game.sides

    async def place(*players: int) -> None:
        seats = dict(zip(sides, players, strict=True))
        await _pick_battle(opened, lambda key: lambda tournament: seating.add_table(tournament, key, seats))

    one, other = (f"Who plays {opened.tournament.side_name(side)}?" for side in sides)
    await opened.guarded(partial(pick_two, opened, (one, other), place))()


async def _pick_battle(opened: OpenTournament, change: Callable[[str], Callable[[Tournament], Tournament]]) -> None:
    fixtures = opened.tournament.open_round.fixtures if opened.tournament.open_round else ()
    items = [Item((fixture.title, fixture.vp), index) for index, fixture in enumerate(fixtures)]
    await opened.show(
        Finder("Which battle?", ("Battle", "VP"), items, lambda i: opened.action(change(fixtures[i].key))())
    )
