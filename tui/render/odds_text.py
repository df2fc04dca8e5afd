"""A battle's odds as lines of text."""

from collections.abc import Iterator

from maproom.core.engine.english import percent
from maproom.core.extensions.calculator import Attack, AttackOdds, Outcome


def lines(attack: Attack, odds: AttackOdds) -> Iterator[str]:
    """The working, from the strengths through each shift to the final column, and then each possible result."""
    yield _working_row(f"{attack.attack} v {attack.defence}", odds.base)
    for reason, amount in odds.shifts:
        yield _working_row(reason, f"{amount:+d}")
    yield _working_row(f"{odds.table_name} table", odds.column)
    yield from odds.notes
    yield ""
    for outcome in odds.outcomes:
        yield _outcome_row(outcome)


def _working_row(label: str, figure: str) -> str:
    return f"{label:<20} {figure:>3}"


def _outcome_row(outcome: Outcome) -> str:
    faces = ",".join(str(face) for face in outcome.dice)
    return f"{outcome.result:<2} {percent(outcome.chance):>4}  die {faces:<7} {outcome.meaning}"
