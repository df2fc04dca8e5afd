"""A list of things to do, each with a key of its own."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.widgets import OptionList

from maproom.core.engine.user_text import printable

Action = Callable[[], Awaitable[None]]
"""What a choice does."""


class Choice(NamedTuple):
    key: str
    label: str
    action: Action | None = None
    detail: str = ""


class Menu(OptionList):
    def __init__(self, choices: Sequence[Choice] = (), at: int | None = 0) -> None:
        super().__init__(markup=False, compact=True)
        self.choices = choices
        self._first = at

    def on_mount(self) -> None:
        self.offer(self.choices, self._first)

    def offer(self, choices: Sequence[Choice], at: int | None = 0) -> None:
        """Shows these choices, with the one at that place highlighted; with None, none."""
        self.choices = choices
        self.set_options(_prompt(choice) for choice in choices)
        self.highlighted = min(at, len(choices) - 1) if choices and at is not None else None

    def chosen(self, key: str | None = None) -> Choice | None:
        """The choice with that key or, without one, the highlighted choice."""
        if key is None:
            return None if self.highlighted is None else self.choices[self.highlighted]
        return next((choice for choice in self.choices if choice.key == key), None)


def _prompt(choice: Choice) -> Text:
    text = Text()
    if choice.key:
        text.append(choice.key, "bold underline")
        text.append("  ")
    indent = "   " if choice.key else ""
    text.append(printable(choice.label), "bold")
    for line in choice.detail.splitlines():
        text.append(f"\n{indent}{printable(line)}", "italic")
    return text
