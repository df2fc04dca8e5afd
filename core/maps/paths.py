"""Finding the way over borders: for supply, ranges and distances.

A set of places is a frozenset of their ids or, where speed matters, an int with a bit for each.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

Borders = Mapping[str, tuple[str, ...]]
"""Each place's neighbours."""

Places = TypeVar("Places", frozenset[str], frozenset[tuple[int, int]], int)


def rings(sources: Places, through: Places, beside: Callable[[Places], Places]) -> Iterator[Places]:
    """The places of `through` that are sources, then those one step from a source, then two steps, and so on.

    `beside` gives every place that is one step from any of some places.
    """
    ring = sources & through
    unreached = through
    while ring:
        yield ring
        unreached = unreached ^ ring
        ring = beside(ring) & unreached


def reach(sources: Places, through: Places, beside: Callable[[Places], Places]) -> Places:
    """The places of `through` that a chain of them joins to a source among them."""
    ring = sources & through
    unreached = through
    while ring:
        unreached = unreached ^ ring
        ring = beside(ring) & unreached
    return through ^ unreached


def neighbours(borders: Borders, places: frozenset[str]) -> frozenset[str]:
    """Every place that borders any of these."""
    return frozenset().union(*map(borders.__getitem__, places))


def reach_over(borders: Borders, sources: Iterable[str], through: Iterable[str]) -> frozenset[str]:
    """As `reach`, where a step crosses any border. Going place by place is quicker here than ring by ring."""
    unreached = set(through)
    found = list(unreached.intersection(sources))
    unreached.difference_update(found)
    for place in found:  # it grows as places are found
        for near in borders[place]:
            if near in unreached:
                unreached.remove(near)
                found.append(near)
    return frozenset(found)


def distances(borders: Borders, sources: Iterable[str]) -> dict[str, int]:
    """The steps to each place from the nearest source. Places that can't be reached are left out.

    The nearest come first, and equals in the order of `borders`, which some rules use to settle ties.
    """
    found = dict.fromkeys(sources, 0)
    waiting = deque(found)
    while waiting:
        place = waiting.popleft()
        for near in borders[place]:
            if near not in found:
                found[near] = found[place] + 1
                waiting.append(near)
    return found
