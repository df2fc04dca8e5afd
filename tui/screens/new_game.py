"""The form for a new game."""

from functools import partial

from maproom.scenarios import loader
from maproom.tui.screens import navigation
from maproom.tui.screens.dialogs import game_rows
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import DICE_ROW, SCENARIO, SIDE
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.session.new_match import new_match, opponents
from maproom.tui.widgets.menu import Action


def new_game_form(navigator: Navigator) -> Form:
    """It starts on the scenario that is being played, if any is."""
    scenarios = Catalogue().scenarios

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values[SCENARIO]]
        return [
            game_rows.scenario_row("Scenario", scenarios),
            game_rows.side_row(scenario, pairs=True),
            Row("opponent", "Opponent", opponents(scenario)),
            DICE_ROW,
            *game_rows.option_rows(scenario),
        ]

    def start(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        match = new_match(
            scenario,
            side=values[SIDE],
            opponent=values["opponent"],
            dice=game_rows.chosen_dice(values),
            options=game_rows.chosen_options(scenario, values),
        )
        return partial(navigator.go, navigation.StartGame(match))

    def about(values: Values) -> str:
        return scenarios[values[SCENARIO]].about

    first = loader.DEFAULT
    session = navigator.user.session
    if session and session.match.game.scenario.id in scenarios:
        first = session.match.game.scenario.id
    return Form("New game", rows, start, values={SCENARIO: first}, note=about, verb="start")
