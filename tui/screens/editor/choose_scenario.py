"""The form that leads from home to the position editor."""

from functools import partial

from maproom.core.registry import definition_for, game_for
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, chosen_options, option_rows, scenario_row
from maproom.tui.screens.editor.screen import EditorScreen
from maproom.tui.screens.navigation import Navigator
from maproom.tui.widgets.menu import Action

_NOTE = "Set control, troops and the turn to match a map of your own, then play from there."


def choose_scenario(navigator: Navigator) -> Form:
    """Offers the built-in scenarios whose games have an editor, and opens it on the one chosen."""
    scenarios = {key: scenario for key, scenario in loader.builtins().items() if definition_for(scenario.game).editor}

    def rows(values: Values) -> list[Row]:
        return [scenario_row("Scenario", scenarios), *option_rows(scenarios[values[SCENARIO]])]

    def edit(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        game = game_for(scenario, chosen_options(scenario, values))
        return partial(navigator.show, EditorScreen(game, game.start(), navigator.user.display_options))

    return Form("Set up a position", rows, edit, values={SCENARIO: loader.DEFAULT}, note=_NOTE, verb="edit")
