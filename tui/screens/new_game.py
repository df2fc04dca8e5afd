"""The form for a new game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from maproom.scenarios import loader
from maproom.tui import palette
from maproom.tui.screens.base import bind
from maproom.tui.screens.menus import MenuScreen, paragraph
from maproom.tui.starting import DICE, new_match, opponents
from maproom.tui.widgets.keyline import KeyLine
from maproom.tui.widgets.menu import Choice, Menu
from maproom.tui.widgets.page import Page


class NewGame(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            ("right,space", "change(1)"),
            ("left", "change(-1)"),
            ("enter", "start"),
            ("escape,backspace,q", "close"),
        ]
    )

    def __init__(self) -> None:
        super().__init__()
        self._scenarios = {each: loader.load_builtin(each) for each in loader.builtin_ids()}
        self._picked = {"Scenario": loader.DEFAULT}

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "New game"
            yield Menu()
            yield Page(paragraph(""))
        yield KeyLine([("↑↓", "setting"), ("←→", "change"), ("enter", "start"), ("esc", "back")])

    def on_mount(self) -> None:
        self._show(at=1)

    def _settings(self) -> dict[str, dict[str, str]]:
        """Each setting's values, and how they read."""
        scenario = self._scenarios[self._picked["Scenario"]]
        return {
            "Scenario": {each: scenario.name for each, scenario in self._scenarios.items()},
            "Your side": {side.id: f"The {side.people}" for side in scenario.sides},
            "Opponent": opponents(scenario),
            "Dice": {str(dice): label for dice, label in DICE.items()},
        }

    def _show(self, at: int) -> None:
        rows = []
        for name, values in self._settings().items():
            if self._picked.get(name) not in values:
                self._picked[name] = next(iter(values))
            value = values[self._picked[name]]
            rows.append(Choice("", f"{name:<11}" + (f"◄ {value} ►" if len(values) > 1 else f"  {value}")))
        self.menu.offer(rows, at)
        self.query_one(Page).show(paragraph(self._scenarios[self._picked["Scenario"]].about, palette.QUIET))

    def action_change(self, by: int) -> None:
        row = self.menu.highlighted or 0
        name, offered = list(self._settings().items())[row]
        values = list(offered)
        self._picked[name] = values[(values.index(self._picked[name]) + by) % len(values)]
        self._show(row)

    async def take(self, choice: Choice) -> None:
        self.action_change(1)

    async def action_start(self) -> None:
        picked = self._picked
        match = new_match(
            self._scenarios[picked["Scenario"]],
            side=picked["Your side"],
            opponent=picked["Opponent"],
            dice="typed" if picked["Dice"] == "typed" else "seeded",
        )
        await self.maproom.start(match)
