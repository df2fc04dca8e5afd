"""The rows that every form for setting up a game or an event shares, and how to read them back."""

from collections.abc import Mapping

from maproom.core.engine.game import Options
from maproom.core.engine.match import Dice
from maproom.core.engine.scenario import Option, Scenario
from maproom.tui.screens.dialogs.form import Row, Values
from maproom.tui.session.catalogue import titles
from maproom.tui.session.new_match import DICE, option_values, side_choices

SCENARIO = "scenario"
SIDE = "side"

DICE_ROW = Row("dice", "Dice", {str(dice): label for dice, label in DICE.items()})


def scenario_row(label: str, scenarios: Mapping[str, Scenario]) -> Row:
    return Row(SCENARIO, label, titles(scenarios))


def side_row(scenario: Scenario, *, pairs: bool = False) -> Row:
    return Row(SIDE, "Your side", side_choices(scenario, pairs=pairs))


def option_rows(scenario: Scenario) -> list[Row]:
    return [option_row(scenario, option) for option in scenario.options]


def chosen_dice(values: Values) -> Dice:
    return "typed" if values[DICE_ROW.id] == "typed" else "seeded"


def chosen_options(scenario: Scenario, values: Values) -> Options:
    return {option.id: option_values(option)[values[_row_id(option)]] for option in scenario.options}


def option_row(scenario: Scenario, option: Option) -> Row:
    values = option_values(option)

    def explain(word: str) -> str:
        return scenario.explain(option.id, values[word])

    words = {word: word for word in values}
    return Row(_row_id(option), option.name, words, note=option.about, explain=explain, is_number=option.is_number)


def _row_id(option: Option) -> str:
    return f"option/{option.id}"
