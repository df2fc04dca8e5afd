"""What the High Commands tell their commanders: priority areas, and a battle plan."""

from collections.abc import Sequence

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import clean_line
from maproom.core.tournament.book import Orders
from maproom.core.tournament.tournament import Tournament

PLAN_LIMIT = 2000


def orders_of(tournament: Tournament, side: Side) -> Orders:
    """For the round being played or prepared."""
    blank = Orders(round=tournament.round_number, side=side)
    return next((each for each in tournament.book.orders if (each.round, each.side) == (blank.round, side)), blank)


def priorities(tournament: Tournament) -> list[str]:
    return [area for side in tournament.match.game.sides for area in orders_of(tournament, side).priorities]


def mark_priorities(tournament: Tournament, side: Side, areas: Sequence[str]) -> Tournament:
    old = orders_of(tournament, side)
    new = Orders(round=old.round, side=side, priorities=tuple(areas), plan=old.plan)
    return _issued(tournament, old, new, f"{tournament.side_name(side)} priority: {series(areas) or 'none'}.")


def write_plan(tournament: Tournament, side: Side, plan: str) -> Tournament:
    if len(plan) > PLAN_LIMIT:
        raise MaproomError(f"a battle plan is at most {PLAN_LIMIT} characters long")
    plan = "\n".join(clean_line(line, "a battle plan", PLAN_LIMIT) for line in plan.strip().splitlines())
    old = orders_of(tournament, side)
    new = Orders(round=old.round, side=side, priorities=old.priorities, plan=plan)
    # The log is no place for the plan itself, which is secret.
    return _issued(
        tournament, old, new, f"The {tournament.side_name(side)} battle plan is {'written' if plan else 'withdrawn'}."
    )


def _issued(tournament: Tournament, old: Orders, new: Orders, note: str) -> Tournament:
    others = (each for each in tournament.book.orders if each != old)
    return tournament if new == old else tournament.changed(orders=(*others, new)).noted(note)
