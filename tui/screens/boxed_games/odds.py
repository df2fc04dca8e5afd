"""A game's combat calculator, as a form."""

from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.extensions.calculator import Attack
from maproom.core.registry import definition_for
from maproom.tui.render import odds_text, palette
from maproom.tui.render.cell_grid import Line
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, scenario_row
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.widgets.menu import Action, Choice

_NO_OR_YES = {"": "No", "yes": "Yes"}


async def show_odds_form(navigator: Navigator, game: str, values: Values | None = None) -> None:
    """`values` are those of the last battle, to start from."""
    calculator = definition_for(game).calculator
    assert calculator is not None
    scenarios = {key: scenario for key, scenario in Catalogue().scenarios.items() if scenario.game == game}

    def rows(values: Values) -> list[Row]:
        return [*_battle_rows(scenarios[values[SCENARIO]]), scenario_row("Tables of", scenarios)]

    def work_out(values: Values) -> Action:
        attack = _attack_from(values)
        odds = calculator.odds(scenarios[values[SCENARIO]], attack)
        lines: list[Line] = [[(text, palette.TEXT)] for text in odds_text.lines(attack, odds)]
        another = Choice("a", "Another battle", partial(show_odds_form, navigator, game, values))
        dialog = Dialog("Battle odds", [another, Choice("c", "Close")], lambda width: lines, "wide")
        return partial(navigator.show, dialog)

    def note(values: Values) -> str:
        names = calculator.names(scenarios[values[SCENARIO]])
        return (
            f"Only the two strengths are needed. Tables: {', '.join(names.tables)}. "
            f"Terrain, with commas between: {', '.join(names.terrain)}."
        )

    values = values or {SCENARIO: next(iter(scenarios))}
    await navigator.show(Form("Battle odds", rows, work_out, values=values, note=note, verb="work out"))


def _battle_rows(scenario: Scenario) -> list[Row]:
    return [
        Row("attack", "Attack", limit=4),
        Row("defence", "Defence", limit=4),
        Row("table", "Table"),
        Row("terrain", "Terrain"),
        Row("shift", "Shift", limit=3),
        Row("armour", "Armour", _NO_OR_YES),
        Row("unsupplied", "Unsupplied", _NO_OR_YES),
        Row("attacker", "Attacker", {side.id: side.name for side in scenario.sides}),
    ]


def _attack_from(values: Values) -> Attack:
    return Attack(
        attack=_number(values["attack"], "attack"),
        defence=_number(values["defence"], "defence"),
        table=values["table"].strip() or None,
        side=values["attacker"],
        terrain=tuple(values["terrain"].replace(",", " ").split()),
        armour=bool(values["armour"]),
        unsupplied=bool(values["unsupplied"]),
        shift=_number(values["shift"] or "0", "shift"),
    )


def _number(text: str, what: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise MaproomError(f"the {what} must be a whole number") from None
