"""The combat calculator, as a form."""

from functools import partial
from typing import TYPE_CHECKING

from maproom.core.engine.errors import MaproomError
from maproom.core.extensions.calculator import Attack
from maproom.core.registry import definition_for
from maproom.tui.render import palette
from maproom.tui.render.odds_text import lines
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.new_game import scenario_row
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.widgets.menu import Action, Choice

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp

_NOTE = (
    "Only the two strengths are needed. A table is a name such as mobile or prepared, and terrain such as "
    "forest, major-city or minor-river, with commas between."
)
_NO_OR_YES = {"": "No", "yes": "Yes"}


def odds_form(app: "MaproomApp", values: Values | None = None) -> Form:
    scenarios = {key: each for key, each in Catalogue().scenarios.items() if definition_for(each.game).calculator}

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values["Tables of"]]
        return [
            *(Row("Attack", limit=4), Row("Defence", limit=4), Row("Table"), Row("Terrain"), Row("Shift", limit=3)),
            *(Row("Armour", _NO_OR_YES), Row("Unsupplied", _NO_OR_YES)),
            Row("Attacker", {side.id: side.name for side in scenario.sides}),
            scenario_row("Tables of", scenarios),
        ]

    def work_out(values: Values) -> Action:
        scenario = scenarios[values["Tables of"]]
        calculate = definition_for(scenario.game).calculator
        assert calculate is not None
        asked = Attack(
            attack=_number(values["Attack"], "attack"),
            defence=_number(values["Defence"], "defence"),
            table=values["Table"].strip() or None,
            side=values["Attacker"],
            terrain=tuple(values["Terrain"].replace(",", " ").split()),
            armour=bool(values["Armour"]),
            unsupplied=bool(values["Unsupplied"]),
            shift=_number(values["Shift"] or "0", "shift"),
        )
        return partial(show, list(lines(asked, calculate(scenario, asked))), values)

    async def show(told: list[str], values: Values) -> None:
        async def again() -> None:
            await app.push_screen(odds_form(app, values))

        choices = [Choice("a", "Another battle", again), Choice("c", "Close", None)]
        await app.push_screen(
            Dialog("Battle odds", choices, lambda width: [[(line, palette.TEXT)] for line in told], "wide")
        )

    start = values or {"Tables of": next(iter(scenarios))}
    return Form("Battle odds", rows, work_out, values=start, note=_NOTE, verb="work out")


def _number(text: str, what: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise MaproomError(f"the {what} must be a whole number") from None
