"""Finding the way over borders: for supply, ranges and distances."""

from collections.abc import Callable, Iterable, Mapping, Set

Borders = Mapping[str, tuple[str, ...]]


def steps_from(sources: Iterable[str], onward: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """The fewest steps to each place that can be reached, given where a step can lead from any."""
    found = dict.fromkeys(sources, 0)
    frontier = list(found)
    for place in frontier:
        for near in onward(place):
            if near not in found:
                found[near] = found[place] + 1
                frontier.append(near)
    return found


def distances(borders: Borders, sources: Iterable[str]) -> dict[str, int]:
    """The steps from each area to the nearest source, if it has a way there."""
    return steps_from(sources, borders.__getitem__)


def reach(borders: Borders, sources: Iterable[str], through: Set[str]) -> frozenset[str]:
    """The areas of `through` that a chain of them joins to a source among them."""
    inside = through.__contains__
    return frozenset(steps_from(filter(inside, sources), lambda area: filter(inside, borders[area])))
