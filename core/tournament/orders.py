"""What the High Commands tell their commanders: priority areas, and a battle plan."""

from collections.abc import Sequence

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import tidy
from maproom.core.tournament.book import Orders
from maproom.core.tournament.tournament import Event

PLAN_LIMIT = 2000


def orders_of(event: Event, side: Side) -> Orders:
    """For the round being played or prepared."""
    blank = Orders(round=event.round_number, side=side)
    return next((each for each in event.book.orders if (each.round, each.side) == (blank.round, side)), blank)


def priorities(event: Event) -> list[str]:
    return [area for side in event.match.game.sides for area in orders_of(event, side).priorities]


def mark_priorities(event: Event, side: Side, areas: Sequence[str]) -> Event:
    old = orders_of(event, side)
    new = Orders(round=old.round, side=side, priorities=tuple(areas), plan=old.plan)
    return _issued(event, old, new, f"{event.side_name(side)} priority: {series(areas) or 'none'}.")


def write_plan(event: Event, side: Side, plan: str) -> Event:
    if len(plan) > PLAN_LIMIT:
        raise MaproomError(f"a battle plan is at most {PLAN_LIMIT} characters long")
    plan = "\n".join(tidy(line, "a battle plan", PLAN_LIMIT) for line in plan.strip().splitlines())
    old = orders_of(event, side)
    new = Orders(round=old.round, side=side, priorities=old.priorities, plan=plan)
    # The log is no place for the plan itself, which is secret.
    return _issued(event, old, new, f"The {event.side_name(side)} battle plan is {'written' if plan else 'withdrawn'}.")


def _issued(event: Event, old: Orders, new: Orders, note: str) -> Event:
    others = (each for each in event.book.orders if each != old)
    return event if new == old else event.changed(orders=(*others, new)).noted(note)
