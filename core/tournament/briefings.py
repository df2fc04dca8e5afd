"""A table's briefing, and what is chosen or rolled for it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Card, Note
from maproom.core.extensions.campaign import DIE, MISSION_DIE, Fixture, Question, Terms
from maproom.core.tournament.book import Seats, Table
from maproom.core.tournament.tournament import Tournament


def set_table(tournament: Tournament, number: int, fixture: Fixture, seats: Seats, nth: int = 1) -> Table:
    """A new game on the map as it stands. `nth` counts those that are set together."""
    table_id, at = tournament.book.serial + nth, tournament.match.length
    return briefed(
        tournament,
        Table(
            id=table_id,
            round=tournament.round_number,
            number=number,
            fixture=fixture,
            seats=seats,
            lent=tournament.loans(seats),
            at=at,
        ),
        {},
    )


def briefed(tournament: Tournament, table: Table, answers: Mapping[str, str]) -> Table:
    """With those of the answers that still apply, and with the mission rolled if Maproom has the dice."""
    if not has_briefing(tournament, table):
        return table
    answers = dict(answers)
    if tournament.book.settings.dice == "seeded" and MISSION_DIE not in answers:
        answers[MISSION_DIE] = tournament.random(f"mission/{table.at}/{table.number}").choice(DIE)
    asked = questions(tournament, replace(table, answers=answers))
    table = replace(table, answers={q.label: answers[q.label] for q in asked if answers.get(q.label) in q.options})
    return replace(table, mission=tournament.campaign.mission(*_particulars(tournament, table)))


def answer(tournament: Tournament, table_id: int, answers: Mapping[str, str]) -> Tournament:
    old = tournament.table(table_id)
    new = briefed(tournament, old, answers)
    given = "; ".join(f"{label}: {value}" for label, value in new.answers.items()) or "nothing is settled"
    return (
        tournament
        if new == old
        else tournament.with_tables(new).noted(f"{tournament.table_name(new)}, briefing. {given}.")
    )


def has_briefing(tournament: Tournament, table: Table) -> bool:
    return table.on_map and tournament.match.state_at(table.at) is not None


def questions(tournament: Tournament, table: Table) -> Sequence[Question]:
    return tournament.campaign.questions(*_particulars(tournament, table)) if has_briefing(tournament, table) else ()


def briefing(tournament: Tournament, table: Table) -> Card:
    seats = (
        Note(f"{tournament.side_name(s)}: {tournament.names[table.seats[s]]}", "strong", s)
        for s in tournament.match.game.sides
    )
    gone = [Note(f"{table.fixture.title}. This battle is no longer on the map.", "quiet")]
    rest = tournament.campaign.briefing(*_particulars(tournament, table)) if has_briefing(tournament, table) else gone
    return Card(tournament.table_name(table), (*seats, *rest))


def _particulars(tournament: Tournament, table: Table) -> tuple[object, Fixture, Terms]:
    settings = tournament.book.settings
    return tournament.match.state_at(table.at), table.fixture, Terms(settings.points, settings.missions, table.answers)
