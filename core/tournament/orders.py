"""What the High Commands tell their players: priority areas, and a battle plan."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import clean_line
from maproom.core.tournament.book import Orders
from maproom.core.tournament.tournament import Tournament

PLAN_LIMIT = 2000
"""The most characters in a battle plan."""


def orders_of(tournament: Tournament, side: Side) -> Orders:
    """Returns a side's orders for the round that is being played or prepared. They are blank if none were given."""
    round_number = tournament.round_number
    for orders in tournament.book.orders:
        if orders.round == round_number and orders.side == side:
            return orders
    return Orders(round=round_number, side=side)


def priority_areas(tournament: Tournament) -> list[str]:
    """Returns this round's priority areas. An area that both sides have marked is listed twice."""
    areas: list[str] = []
    for side in tournament.sides:
        areas += orders_of(tournament, side).priorities
    return areas


def mark_priorities(tournament: Tournament, side: Side, areas: Sequence[str]) -> Tournament:
    """Replaces a side's priority areas for this round."""
    orders = replace(orders_of(tournament, side), priorities=tuple(areas))
    return _issue(tournament, orders, f"{tournament.side_name(side)} priority: {series(areas) or 'none'}.")


def write_plan(tournament: Tournament, side: Side, plan: str) -> Tournament:
    """Replaces a side's battle plan for this round. Raises MaproomError if it is too long or unprintable."""
    if len(plan) > PLAN_LIMIT:
        raise MaproomError(f"a battle plan is at most {PLAN_LIMIT} characters long")
    lines = [clean_line(line, "a battle plan", PLAN_LIMIT) for line in plan.strip().splitlines()]
    orders = replace(orders_of(tournament, side), plan="\n".join(lines))
    # The plan itself is secret, so it stays out of the log.
    status = "written" if orders.plan else "withdrawn"
    return _issue(tournament, orders, f"The {tournament.side_name(side)} battle plan is {status}.")


def _issue(tournament: Tournament, new: Orders, log_line: str) -> Tournament:
    """Puts these orders in place of their side's, unless they are the same."""
    old = orders_of(tournament, new.side)
    if new == old:
        return tournament
    others = [orders for orders in tournament.book.orders if orders != old]
    return tournament.with_changes(orders=(*others, new)).with_log(log_line)
