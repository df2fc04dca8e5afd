"""A table's briefing, and the questions that its players settle by choosing or rolling."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Note
from maproom.core.engine.errors import MaproomError
from maproom.core.extensions.campaign import DIE_OPTIONS, MISSION_DIE, Fixture, Question, TableTerms
from maproom.core.tournament import dates
from maproom.core.tournament.armies import describe_army
from maproom.core.tournament.book import Seats, Table
from maproom.core.tournament.tournament import Tournament

MOST_POINTS = 9999


def new_table(tournament: Tournament, number: int, fixture: Fixture, seats: Seats, *, ids_taken: int = 0) -> Table:
    """Returns a table for a new game on the map as it stands, without adding it to the book.

    `ids_taken` is how many other new tables have been made and are not in the book yet.
    """
    table = Table(
        id=tournament.book.serial + ids_taken + 1,
        round=tournament.round_number,
        number=number,
        fixture=fixture,
        seats=seats,
        lent=tournament.lent_sides(seats),
        at=tournament.match.length,
    )
    return table_with_answers(tournament, table, {})


def table_with_answers(tournament: Tournament, table: Table, answers: Mapping[str, str]) -> Table:
    """Returns the table with these answers in place of its own, and with the mission that follows from them.

    Answers that don't fit its questions are dropped. If Maproom has the dice, it rolls a missing mission die.
    """
    if not _has_briefing(tournament, table):
        return table

    answers = dict(answers)
    if tournament.book.settings.dice == "seeded" and MISSION_DIE not in answers:
        answers[MISSION_DIE] = tournament.random(f"mission/{table.at}/{table.number}").choice(DIE_OPTIONS)

    valid_answers = {}
    for question in questions(tournament, replace(table, answers=answers)):
        if answers.get(question.label) in question.options:
            valid_answers[question.label] = answers[question.label]
    table = replace(table, answers=valid_answers)

    state = tournament.match.state_at(table.at)
    mission = tournament.campaign.mission(state, table.fixture, _terms(tournament, table))
    return replace(table, mission=mission)


def set_answers(tournament: Tournament, table_id: int, answers: Mapping[str, str]) -> Tournament:
    """Replaces a table's answers. Raises MaproomError if the table has been removed."""
    old = tournament.table(table_id)
    new = table_with_answers(tournament, old, answers)
    if new == old:
        return tournament
    summary = "; ".join(f"{label}: {value}" for label, value in new.answers.items()) or "nothing is settled"
    return tournament.with_tables(new).with_log(f"{tournament.table_name(new)}, briefing. {summary}.")


def set_points(tournament: Tournament, table_id: int, points: int | None) -> Tournament:
    """Records the size of force that a table's players have agreed. With None, they play the event's.

    Raises MaproomError if the table has a result, or for a size that is out of range.
    """
    table = tournament.unplayed_table(table_id)
    if points is not None and not 1 <= points <= MOST_POINTS:
        raise MaproomError(f"the size of a game must be a number from 1 to {MOST_POINTS}")
    if points == table.points:
        return tournament
    size = (
        f"{points} points, as its players agree" if points else f"the event's {tournament.book.settings.points} points"
    )
    return tournament.with_tables(replace(table, points=points)).with_log(
        f"{tournament.table_name(table)} plays {size}."
    )


def questions(tournament: Tournament, table: Table) -> Sequence[Question]:
    """Returns what is chosen or rolled at a table, given its answers so far; nothing if its battle has left the map."""
    if not _has_briefing(tournament, table):
        return ()
    state = tournament.match.state_at(table.at)
    return tournament.campaign.questions(state, table.fixture, _terms(tournament, table))


def briefing(tournament: Tournament, table: Table) -> Card:
    """Returns a table's briefing: who plays each side, and then what the campaign tells them."""
    blocks: list[Block] = []
    for side in tournament.sides:
        name = tournament.names[table.seats[side]]
        blocks.append(Note(f"{tournament.side_name(side)}: {name}", "strong", side))
        army = describe_army(tournament.players[table.seats[side]])
        if army and army != tournament.side_name(side):
            blocks.append(Note(f"Army: {army}", side=side))
    if tournament.is_overruled(table):
        blocks.append(Note("This battle has been overruled: the game counts in the standings only.", "warning"))
    if table.points:
        blocks.append(Note(f"The players have agreed on {table.points} points."))
    if _has_briefing(tournament, table):
        state = tournament.match.state_at(table.at)
        blocks += tournament.campaign.briefing(state, table.fixture, _terms(tournament, table))
    else:
        blocks.append(Note(f"{table.fixture.title}. This battle is no longer on the map.", "quiet"))
    when = dates.describe(table)
    if when:
        blocks.append(Note(when, "quiet"))
    return Card(tournament.table_name(table), tuple(blocks))


def _has_briefing(tournament: Tournament, table: Table) -> bool:
    """Whether the position that the game was set in is still known. A rewind or a change of rules can lose it."""
    return table.on_map and tournament.match.state_at(table.at) is not None


def _terms(tournament: Tournament, table: Table) -> TableTerms:
    settings = tournament.book.settings
    return TableTerms(table.points or settings.points, settings.missions, table.answers)
