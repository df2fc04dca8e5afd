"""The contract for setting up a position by hand. A game may do without one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from maproom.core.engine.game import StateT


class Setting(NamedTuple):
    """Something that can't be pointed at on the map."""

    id: str
    label: str
    options: Mapping[str, str]
    """Each value, and how it reads."""
    value: str


class Editor(ABC, Generic[StateT]):
    """Works on drafts: states that can always be shown, though they may be impossible to play from."""

    @abstractmethod
    def draft(self, state: StateT) -> StateT:
        """The nearest position in which nothing is half done."""

    @abstractmethod
    def flip(self, draft: StateT, space: str) -> StateT:
        """With the space handed to the next side."""

    def put(self, draft: StateT, counter: str, space: str | None) -> StateT:
        """With a counter moved or, for None, off the map."""
        return draft

    @abstractmethod
    def settings(self, draft: StateT) -> Sequence[Setting]: ...

    @abstractmethod
    def settle(self, draft: StateT, values: Mapping[str, str]) -> StateT:
        """With a value for each setting, by its id. Raises if they contradict each other."""

    @abstractmethod
    def faults(self, draft: StateT) -> Iterator[str]:
        """What must be put right before play, in a player's words."""

    def ready(self, draft: StateT) -> StateT:
        """The state to play from, given a draft with no faults."""
        return draft


AnyEditor = Editor[Any]


def numbers(least: int, most: int) -> dict[str, str]:
    """The options of a setting that is a whole number."""
    return {str(number): str(number) for number in range(least, most + 1)}
