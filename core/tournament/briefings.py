"""A table's briefing, and what is chosen or rolled for it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Card, Note
from maproom.core.extensions.campaign import DIE, MISSION_DIE, Fixture, Question, Terms
from maproom.core.tournament.book import Seats, Table
from maproom.core.tournament.tournament import Event


def set_table(event: Event, number: int, fixture: Fixture, seats: Seats, nth: int = 1) -> Table:
    """A new game on the map as it stands. `nth` counts those that are set together."""
    table_id, at = event.book.serial + nth, event.match.length
    return briefed(
        event,
        Table(
            id=table_id,
            round=event.round_number,
            number=number,
            fixture=fixture,
            seats=seats,
            lent=event.loans(seats),
            at=at,
        ),
        {},
    )


def briefed(event: Event, table: Table, answers: Mapping[str, str]) -> Table:
    """With those of the answers that still apply, and with the mission rolled if Maproom has the dice."""
    if not has_briefing(event, table):
        return table
    answers = dict(answers)
    if event.book.settings.dice == "seeded" and MISSION_DIE not in answers:
        answers[MISSION_DIE] = event.random(f"mission/{table.at}/{table.number}").choice(DIE)
    asked = questions(event, replace(table, answers=answers))
    table = replace(table, answers={q.label: answers[q.label] for q in asked if answers.get(q.label) in q.options})
    return replace(table, mission=event.campaign.mission(*_particulars(event, table)))


def answer(event: Event, table_id: int, answers: Mapping[str, str]) -> Event:
    old = event.table(table_id)
    new = briefed(event, old, answers)
    given = "; ".join(f"{label}: {value}" for label, value in new.answers.items()) or "nothing is settled"
    return event if new == old else event.with_tables(new).noted(f"{event.table_name(new)}, briefing. {given}.")


def has_briefing(event: Event, table: Table) -> bool:
    return table.on_map and event.match.state_at(table.at) is not None


def questions(event: Event, table: Table) -> Sequence[Question]:
    return event.campaign.questions(*_particulars(event, table)) if has_briefing(event, table) else ()


def briefing(event: Event, table: Table) -> Card:
    seats = (Note(f"{event.side_name(s)}: {event.names[table.seats[s]]}", "strong", s) for s in event.match.game.sides)
    gone = [Note(f"{table.fixture.title}. This battle is no longer on the map.", "quiet")]
    rest = event.campaign.briefing(*_particulars(event, table)) if has_briefing(event, table) else gone
    return Card(event.table_name(table), (*seats, *rest))


def _particulars(event: Event, table: Table) -> tuple[object, Fixture, Terms]:
    settings = event.book.settings
    return event.match.state_at(table.at), table.fixture, Terms(settings.points, settings.missions, table.answers)
