"""A table's briefing, and the form for the choices and rolls that it leaves open."""

from functools import partial

from maproom.core.tournament import briefings
from maproom.core.tournament.book import Table
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.document import Document
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.widgets.menu import Action, Choice


async def show_briefing(opened: OpenTournament, table_id: int) -> None:
    """Raises MaproomError if the table has been removed."""
    tournament = opened.tournament
    table = tournament.table(table_id)
    card = briefings.briefing(tournament, table)
    choices = []
    if briefings.questions(tournament, table):
        ask = opened.showing_errors(partial(_ask_questions, opened, table_id))
        choices.append(Choice("enter", "choices and rolls", ask))
    choices += _neighbour_choices(opened, table)
    opened.cursor_target = table_id
    page = partial(Typesetter(tournament.scenario).blocks, card.blocks)
    await opened.show(Document(f"{card.title}: briefing", page, choices))


def _neighbour_choices(opened: OpenTournament, table: Table) -> list[Choice]:
    """Returns the choices that go round the briefings of the other games being played."""
    tables = opened.tournament.live_tables
    if table not in tables or len(tables) == 1:
        return []
    place = tables.index(table)
    previous = tables[place - 1]
    following = tables[(place + 1) % len(tables)]
    return [
        Choice("left", "previous", _briefing_action(opened, previous.id)),
        Choice("right", "next", _briefing_action(opened, following.id)),
    ]


def _briefing_action(opened: OpenTournament, table_id: int) -> Action:
    return opened.showing_errors(partial(show_briefing, opened, table_id))


async def _ask_questions(opened: OpenTournament, table_id: int) -> None:
    tournament = opened.tournament
    table = tournament.table(table_id)

    def rows(values: Values) -> list[Row]:
        answered = briefings.table_with_answers(tournament, table, _answers_in(values))
        values.update(answered.answers)
        found = []
        for question in briefings.questions(tournament, answered):
            options = {"": "at the table"} | {option: option for option in question.options}
            # The label is the row's id too, as a table stores its answers by their questions' labels.
            found.append(Row(question.label, question.label, options))
        return found

    def submit(values: Values) -> Action:
        opened.apply(lambda tournament: briefings.set_answers(tournament, table_id, _answers_in(values)))
        return _briefing_action(opened, table_id)

    note = "None of this is needed: the briefing tells the players how to settle whatever is left open."
    await opened.show(Form(tournament.table_name(table), rows, submit, values=table.answers, note=note))


def _answers_in(values: Values) -> dict[str, str]:
    """Leaves out the questions that are to be settled at the table."""
    return {label: answer for label, answer in values.items() if answer}
