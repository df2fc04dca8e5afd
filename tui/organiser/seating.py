"""The dialogs that pair a round, and that change its tables by hand."""

from functools import partial

from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import armies, briefings, open_play, orders, seating
from maproom.core.tournament.book import PlayerId, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.open_tournament import OpenTournament, check_same_round
from maproom.tui.organiser.pickers import pick_battle, pick_player, pick_two_players
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Choice

# Pairing


async def pair_round(opened: OpenTournament, *, again: bool = False) -> None:
    """Asks how many tables each battle gets, and pairs whoever has no game.

    With `again`, the tables that are neither pinned nor finished are cleared first.
    """
    tournament_when_asked = opened.tournament

    def ready_to_pair(tournament: Tournament) -> Tournament:
        return seating.clear_unpinned_tables(tournament) if again else tournament

    def submit(values: Values) -> None:
        chosen = {fixture_key: int(count) for fixture_key, count in values.items()}

        def pair(tournament: Tournament) -> Tournament:
            check_same_round(tournament, tournament_when_asked)
            return seating.pair_round(ready_to_pair(tournament), chosen, afresh=True)

        opened.apply(pair)
        tables = opened.tournament.live_tables
        opened.cursor_target = tables[0].id if tables else None

    unpaired = ready_to_pair(tournament_when_asked)
    fixtures = seating.battles_to_seat(unpaired)
    shares = seating.proposed_shares(unpaired)
    total = sum(shares.values())
    rows = [
        Row(fixture.key, f"{fixture.title} ({fixture.vp} VP)", _table_counts(unpaired, fixture.key, total))
        for fixture in fixtures
    ]
    values = {fixture.key: str(shares[fixture.key]) for fixture in fixtures}
    title = f"Round {unpaired.round_number}: tables for each battle"
    note = partial(_pairing_note, unpaired, total)
    await opened.show(Form(title, rows, submit, values=values, note=note, verb="pair"))


def _table_counts(tournament: Tournament, fixture_key: str, total: int) -> dict[str, str]:
    """Returns the options for a battle's number of tables. It keeps those that it already has."""
    fewest = sum(table.fixture.key == fixture_key for table in tournament.live_tables)
    options = {}
    for count in range(fewest, total + 1):
        options[str(count)] = counted(count, "table") if count else "0: rolled with dice"
    return options


def _pairing_note(tournament: Tournament, total: int, values: Values) -> str:
    shared_out = sum(int(count) for count in values.values())
    if shared_out < total:
        return f"{counted(total - shared_out, 'table')} still to share out."
    if shared_out > total:
        return f"{counted(shared_out - total, 'table')} too many."
    marked = orders.priority_areas(tournament)
    areas = dict.fromkeys(fixture.area for fixture in seating.battles_to_seat(tournament) if fixture.area in marked)
    priority = series(areas) or "none marked"
    bye = ", and one bye" if len(tournament.players_to_pair) % 2 == 1 else ""
    note = f"{counted(total, 'table')}{bye}. Priority: {priority}. Odd numbers are best, as a tie is a failed attack."
    shares = {fixture_key: int(count) for fixture_key, count in values.items()}
    return " ".join([note, *armies.room_with_troops(tournament, shares)])


# The round's seating


async def show_seating_menu(opened: OpenTournament) -> None:
    """Raises MaproomError if no round is open."""
    tournament = opened.tournament
    seating.require_open_round(tournament)  # raises if there is none
    seat_waiting = opened.action_for(seating.pair_round)
    pair_again = opened.showing_errors(partial(pair_round, opened, again=True))
    unpair = opened.confirmed_action_for(
        seating.unpair,
        question="Unpair the round?",
        warning="Every table is cleared, pinned ones too, and the plans on the map can be undone again.",
        label="Unpair it",
    )
    choices = [
        Choice(
            "s", f"Seat those with no game ({len(tournament.players_to_pair)})", seat_waiting, "No other table changes"
        ),
        Choice("a", "Pair again", pair_again, "But for finished tables, pins, agreed points and given byes"),
        Choice("t", "Add a table by hand", opened.showing_errors(partial(_add_table, opened))),
        Choice("u", "Unpair the round", unpair),
    ]
    await opened.show(Dialog("Seating", choices))


async def _add_table(opened: OpenTournament) -> None:
    first_side, second_side = opened.tournament.match.game.sides

    async def choose_battle(first: PlayerId, second: PlayerId) -> None:
        seats = {first_side: first, second_side: second}
        await pick_battle(opened, lambda tournament, battle: seating.add_table(tournament, battle, seats))

    first_title = f"Who plays {opened.tournament.side_name(first_side)}?"
    second_title = f"Who plays {opened.tournament.side_name(second_side)}?"
    await pick_two_players(opened, first_title, lambda _: second_title, choose_battle)


# One table


async def show_table_menu(opened: OpenTournament, table_id: int) -> None:
    """Raises MaproomError if the table's game is over."""
    tournament = opened.tournament
    table = tournament.table(table_id)
    if not tournament.is_live(table) or (table.outcome and not tournament.in_rounds):
        raise MaproomError("that game is over: Enter corrects its result")
    agree_points = Choice("z", "Size of the game: agreed points", partial(_ask_points, opened, table))
    if tournament.in_rounds:
        pin = opened.action_for(lambda tournament: seating.set_pinned(tournament, table_id, not table.pinned))
        move = partial(pick_battle, opened, lambda tournament, battle: seating.move_table(tournament, table_id, battle))
        remove = opened.action_for(lambda tournament: seating.remove_table(tournament, table_id))
        choices = [
            Choice("i", "Unpin" if table.pinned else "Pin, to keep it when pairing again", pin),
            *_swap_choices(opened, table),
            Choice("m", "Move to another battle", move),
            agree_points,
            Choice("x", "Remove the table", remove),
        ]
    else:
        call_off = opened.action_for(lambda tournament: open_play.call_off(tournament, table_id))
        choices = [*_swap_choices(opened, table), agree_points, Choice("x", "Call the game off", call_off)]
    await opened.show(Dialog(tournament.table_name(table), choices, default=False))


async def _ask_points(opened: OpenTournament, table: Table) -> None:
    def submit(values: Values) -> None:
        text = values["points"].strip()
        points = None
        if text:
            points = int(text) if text.isdecimal() else 0  # out of range, so the refusal gives the range
        opened.apply(lambda tournament: briefings.set_points(tournament, table.id, points))

    tournament = opened.tournament
    rows = [Row("points", "Points a side", limit=len(str(briefings.MOST_POINTS)))]
    note = f"The size that both players agree on. Leave it blank for the event's {tournament.book.settings.points}."
    values = {"points": str(table.points or "")}
    await opened.show(Form(tournament.table_name(table), rows, submit, values=values, note=note))


def _swap_choices(opened: OpenTournament, table: Table) -> list[Choice]:
    first_side, second_side = opened.tournament.match.game.sides
    choices = []
    for side in (first_side, second_side):
        name = opened.tournament.names[table.seats[side]]
        choices.append(Choice(side[0], f"Swap {name} for…", partial(_swap_player, opened, table, side)))
    trade = opened.action_for(
        lambda tournament: seating.swap(tournament, table.id, first_side, table.seats[second_side])
    )
    return [*choices, Choice("t", "Trade sides", trade)]


async def _swap_player(opened: OpenTournament, table: Table, side: Side) -> None:
    async def swap(newcomer: PlayerId) -> None:
        opened.apply(lambda tournament: seating.swap(tournament, table.id, side, newcomer))

    seated = table.seats[side]
    await pick_player(opened, f"Who takes the place of {opened.tournament.names[seated]}?", swap, excluding=seated)
