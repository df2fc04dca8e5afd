"""A list of things to do, each with a key of its own."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.widgets import OptionList

Deed = Callable[[], Awaitable[None]]


class Choice(NamedTuple):
    key: str
    label: str
    deed: Deed | None = None
    detail: str = ""


class Menu(OptionList):
    def __init__(self, choices: Sequence[Choice] = ()) -> None:
        super().__init__(markup=False, compact=True)
        self.choices = choices

    def on_mount(self) -> None:
        self.offer(self.choices)

    def offer(self, choices: Sequence[Choice], at: int = 0) -> None:
        self.choices = choices
        self.set_options(_prompt(choice) for choice in choices)
        self.highlighted = min(at, len(choices) - 1) if choices else None

    def chosen(self, key: str | None = None) -> Choice | None:
        """The choice with that key or, without one, the highlighted choice."""
        if key is None:
            return None if self.highlighted is None else self.choices[self.highlighted]
        return next((choice for choice in self.choices if choice.key == key), None)


def _prompt(choice: Choice) -> Text:
    text = Text.assemble((choice.key, "bold underline"), "  " * bool(choice.key), (choice.label, "bold"))
    for line in choice.detail.splitlines():
        text.append(f"\n{'   ' * bool(choice.key)}{line}", "italic")
    return text
