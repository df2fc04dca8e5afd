"""How a long job on the club's folder says how far it has got."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, stage: str, items: Sequence[T], /) -> Iterable[T]:
        """Yields the items, and takes each as done when the next is asked for."""


def unreported(_stage: str, items: Sequence[T], /) -> Iterable[T]:
    return items
