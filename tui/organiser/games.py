"""One game from the keyboard: starting it in open play, and its briefing."""

from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import briefings, open_play
from maproom.core.tournament.book import Seats
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.seating import pick_two
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.document import Document
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice


async def start_game(opened: OpenTournament) -> None:
    if refusal := open_play.start_refusal(opened.tournament):
        raise MaproomError(refusal)
    await pick_two(opened, ("Who is playing?", "Who does {} play?"), partial(_take_sides, opened))


async def _take_sides(opened: OpenTournament, one: int, other: int) -> None:
    def start(seats: Seats) -> Action:
        return opened.action(
            lambda tournament: open_play.start(tournament, seats), partial(open_map_if_waiting, opened)
        )

    tournament = opened.tournament
    seats, side = open_play.sides_for(tournament, one, other), tournament.player(one).side
    if side != tournament.player(other).side:
        await start(seats)()
        return
    turned = dict(zip(seats, reversed(seats.values()), strict=True))
    enemy = next(each for each in reversed(tournament.match.game.sides) if each != side)
    rolled = side and tournament.book.settings.dice == "seeded"
    question = (
        f"Both are {tournament.side_name(side)}, so they roll for who plays the enemy."
        if side
        else "Neither has a side."
    )
    choices = [
        Choice(
            "",
            f"{tournament.names[way[enemy]]} plays {tournament.side_name(enemy)}"
            f"{' (as rolled)' * bool(rolled and way is seats)}",
            start(way),
        )
        for way in (seats, turned)
    ]
    await opened.show(Dialog("Sides", choices, question, classes="wide"))


async def show_briefing(opened: OpenTournament, table_id: int) -> None:
    tournament, table = opened.tournament, opened.tournament.table(table_id)
    card = briefings.briefing(tournament, table)
    choices = [Choice("enter", "choices and rolls", opened.guarded(partial(_ask, opened, table_id)))]
    choices *= bool(briefings.questions(tournament, table))
    if table in (live := tournament.live_tables) and len(live) > 1:
        for key, label, by in (("left", "previous", -1), ("right", "next", 1)):
            other = live[(live.index(table) + by) % len(live)].id
            choices.append(Choice(key, label, opened.guarded(partial(show_briefing, opened, other))))
    opened.points_at = table_id
    await opened.show(
        Document(f"{card.title}: briefing", partial(Typesetter(tournament.scenario).blocks, card.blocks), choices)
    )


async def _ask(opened: OpenTournament, table_id: int) -> None:
    tournament, table = opened.tournament, opened.tournament.table(table_id)

    def rows(values: Values) -> list[Row]:
        answered = briefings.briefed(tournament, table, {label: value for label, value in values.items() if value})
        values.update(answered.answers)
        asked = briefings.questions(tournament, answered)
        return [
            Row(each.label, each.label, {"": "at the table", **{option: option for option in each.options}})
            for each in asked
        ]

    def submit(values: Values) -> Action:
        opened.enter(lambda tournament: briefings.answer(tournament, table_id, {k: v for k, v in values.items() if v}))
        return opened.guarded(partial(show_briefing, opened, table_id))

    note = "None of this is needed: the briefing tells the players how to settle whatever is left open."
    await opened.show(Form(tournament.table_name(table), rows, submit, values=table.answers, note=note))
