"""The form for a new game."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from maproom.core.engine.game import Options
from maproom.core.engine.scenario import Scenario
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.session.catalogue import Catalogue, titles
from maproom.tui.session.new_match import DICE, new_match, opponents, option_values, side_choices
from maproom.tui.widgets.menu import Action

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp

DICE_ROW = Row("Dice", {str(dice): label for dice, label in DICE.items()})


def new_game(app: "MaproomApp") -> Form:
    scenarios = Catalogue().scenarios

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values["Scenario"]]
        players = [Row("Your side", side_choices(scenario, pairs=True)), Row("Opponent", opponents(scenario))]
        return [scenario_row("Scenario", scenarios), *players, DICE_ROW, *option_rows(scenario)]

    def start(values: Values) -> Action:
        scenario = scenarios[values["Scenario"]]
        match = new_match(
            scenario,
            side=values["Your side"],
            opponent=values["Opponent"],
            dice="typed" if values["Dice"] == "typed" else "seeded",
            options=chosen_options(scenario, values),
        )
        return partial(app.start, match)

    def about(values: Values) -> str:
        return scenarios[values["Scenario"]].about

    last = app.session.match.game.scenario.id if app.session else ""
    return Form(
        "New game",
        rows,
        start,
        values={"Scenario": last if last in scenarios else loader.DEFAULT},
        note=about,
        verb="start",
    )


def scenario_row(label: str, scenarios: Mapping[str, Scenario]) -> Row:
    return Row(label, titles(scenarios))


def side_row(scenario: Scenario) -> Row:
    return Row("Your side", side_choices(scenario))


def option_rows(scenario: Scenario) -> list[Row]:
    return [
        Row(option.name, {word: word for word in option_values(option)}, note=option.about)
        for option in scenario.options
    ]


def chosen_options(scenario: Scenario, values: Values) -> Options:
    return {option.id: option_values(option)[values[option.name]] for option in scenario.options}
