"""One game from the keyboard: starting it in open play, and its briefing."""

from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import briefings, open_play
from maproom.core.tournament.book import Seats
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import Office
from maproom.tui.organiser.seating import pick_two
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.document import Document
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Choice, Deed


async def start_game(office: Office) -> None:
    if refusal := open_play.start_refusal(office.event):
        raise MaproomError(refusal)
    await pick_two(office, ("Who is playing?", "Who does {} play?"), partial(_take_sides, office))


async def _take_sides(office: Office, one: int, other: int) -> None:
    def start(seats: Seats) -> Deed:
        return office.deed(lambda event: open_play.start(event, seats), partial(open_map_if_waiting, office))

    event = office.event
    seats, side = open_play.sides_for(event, one, other), event.player(one).side
    if side != event.player(other).side:
        await start(seats)()
        return
    turned = dict(zip(seats, reversed(seats.values()), strict=True))
    enemy = next(each for each in reversed(event.match.game.sides) if each != side)
    rolled = side and event.book.settings.dice == "seeded"
    question = (
        f"Both are {event.side_name(side)}, so they roll for who plays the enemy." if side else "Neither has a side."
    )
    choices = [
        Choice(
            "",
            f"{event.names[way[enemy]]} plays {event.side_name(enemy)}{' (as rolled)' * bool(rolled and way is seats)}",
            start(way),
        )
        for way in (seats, turned)
    ]
    await office.show(Dialog("Sides", choices, question, classes="wide"))


async def show_briefing(office: Office, table_id: int) -> None:
    event, table = office.event, office.event.table(table_id)
    card = briefings.briefing(event, table)
    choices = [Choice("enter", "choices and rolls", office.guarded(partial(_ask, office, table_id)))]
    choices *= bool(briefings.questions(event, table))
    if table in (live := event.live_tables) and len(live) > 1:
        for key, label, by in (("left", "previous", -1), ("right", "next", 1)):
            other = live[(live.index(table) + by) % len(live)].id
            choices.append(Choice(key, label, office.guarded(partial(show_briefing, office, other))))
    office.points_at = table_id
    await office.show(
        Document(f"{card.title}: briefing", partial(Typesetter(event.scenario).blocks, card.blocks), choices)
    )


async def _ask(office: Office, table_id: int) -> None:
    event, table = office.event, office.event.table(table_id)

    def rows(values: Values) -> list[Row]:
        answered = briefings.briefed(event, table, {label: value for label, value in values.items() if value})
        values.update(answered.answers)
        asked = briefings.questions(event, answered)
        return [Row(each.label, {"": "at the table", **{option: option for option in each.options}}) for each in asked]

    def submit(values: Values) -> Deed:
        office.enter(lambda event: briefings.answer(event, table_id, {k: v for k, v in values.items() if v}))
        return office.guarded(partial(show_briefing, office, table_id))

    note = "None of this is needed: the briefing tells the players how to settle whatever is left open."
    await office.show(Form(event.table_name(table), rows, submit, values=table.answers, note=note))
