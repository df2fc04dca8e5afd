"""The mappings in a position. They are replaced and never altered, so states share them, and answers are kept."""

from collections.abc import Callable, Mapping
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
IndexT = TypeVar("IndexT")
Answer = TypeVar("Answer")


def without_key(mapping: Mapping[Key, Value], key: Key) -> Mapping[Key, Value]:
    """A mapping less one entry, if it has it."""
    if key not in mapping:
        return mapping
    rest = {**mapping}
    del rest[key]
    return rest


def with_added(counts: Mapping[Key, int], key: Key, amount: int) -> Mapping[Key, int]:
    """Some counts, with an amount added to one of them. A count that is missing is 0."""
    return {**counts, key: counts.get(key, 0) + amount}


def keep_last(
    function: Callable[[IndexT, Mapping[Key, Value]], Answer],
) -> Callable[[IndexT, Mapping[Key, Value]], Answer]:
    """Makes a function of one of a position's mappings repeat its last answer for as long as that is not replaced."""
    last: tuple[IndexT, Mapping[Key, Value], Answer] | None = None

    def answer(index: IndexT, mapping: Mapping[Key, Value]) -> Answer:
        nonlocal last
        kept = last  # read once, since another thread may replace it
        if kept is None or kept[1] is not mapping or kept[0] is not index:
            kept = (index, mapping, function(index, mapping))
            last = kept
        return kept[2]

    return answer
