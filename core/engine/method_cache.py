"""Keeps one object's answers for as long as that object lives."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import TypeVar
from weakref import WeakMethod

T = TypeVar("T")


def cached_method(method: Callable[..., T]) -> Callable[..., T]:
    """As `cache`, but the object can hold it without a cycle, which only a slow pass of the collector would free.

    The result doesn't keep the object alive, so whoever calls it must.
    """
    reference = WeakMethod(method)

    def answer(*arguments: Hashable) -> T:
        live_method = reference()
        assert live_method is not None
        return live_method(*arguments)

    return cache(answer)
