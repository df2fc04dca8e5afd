"""A battle's odds as lines of text."""

from collections.abc import Iterator

from maproom.core.engine.english import percent
from maproom.core.extensions.calculator import Attack, AttackOdds


def lines(asked: Attack, found: AttackOdds) -> Iterator[str]:
    yield f"{f'{asked.attack} v {asked.defence}':<20} {found.base:>3}"
    yield from (f"{why:<20} {amount:>+3d}" for why, amount in found.shifts)
    yield f"{f'{found.table_name} table':<20} {found.column:>3}"
    yield from found.notes
    yield ""
    for each in found.outcomes:
        yield f"{each.result:<2} {percent(each.chance):>4}  die {','.join(map(str, each.dice)):<7} {each.meaning}"
