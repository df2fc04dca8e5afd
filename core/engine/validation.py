"""What is wrong with a scenario, where, and what to do about it."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from maproom.core.engine.english import series

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value: ("troops", 4, "cv")."""

_MOST_LISTED = 8
_LONGEST_COMPARED = 99  # characters; comparing is slow


class Fault(NamedTuple):
    place: KeyPath
    problem: str
    advice: str


def nearest(word: str, among: Collection[str]) -> str | None:
    """The known word that this one is most likely a misspelling of, if any is close."""
    from difflib import get_close_matches  # only a faulty file needs it, so start-up doesn't pay

    known = {candidate.casefold(): candidate for candidate in among}
    close = get_close_matches(word[:_LONGEST_COMPARED].casefold(), known, n=1)
    return known[close[0]] if close else None


def suggestion(word: str, among: Collection[str]) -> str:
    """Advice for a word that should be one of these."""
    guess = nearest(word, among)
    if guess:
        return f"did you mean {guess}?"
    if not among:
        return "remove it"
    if len(among) <= _MOST_LISTED:
        return f"write {series(among, 'or')}"
    return f"write one of {', '.join(list(among)[:_MOST_LISTED])}..."


def values_at(table: Any, path: str, place: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each value that a path such as "troops.start" leads to, through any lists. Of a mapping, the keys."""
    if isinstance(table, tuple):
        for index, item in enumerate(table):
            yield from values_at(item, path, (*place, index))
    elif isinstance(table, dict):
        for key in table:
            yield (*place, key), key
    elif table is not None and path:
        key, _, rest = path.partition(".")
        yield from values_at(getattr(table, key), rest, (*place, key))
    elif table is not None:
        yield place, table


def unknown_ids(table: Any, kind: str, known: Collection[str], *paths: str) -> Iterator[Fault]:
    """A fault for each id at these paths that is not among those known."""
    for path in paths:
        for place, name in values_at(table, path):
            if name not in known:
                yield Fault(place, f"there is no {kind} {name}", suggestion(name, known))


def repeated_ids(table: Any, kind: str, path: str) -> Iterator[Fault]:
    """A fault for each id that is listed twice. Ids are typed in any case, so they must differ by more than case."""
    places: dict[str, list[KeyPath]] = {}
    for place, value in values_at(table, path):
        places.setdefault(str(value).upper(), []).append(place)
    for name, found in places.items():
        if len(found) > 1:
            yield Fault(found[1], f"{kind} {name} is listed {len(found)} times", "change or remove all but one")


def nested_under(key: str | int, faults: Iterator[Fault]) -> Iterator[Fault]:
    """A table's own faults, as its parent reports them."""
    return (fault._replace(place=(key, *fault.place)) for fault in faults)
