"""The menu of aids for boxed games: each game's combat calculator and companion."""

from functools import partial

from maproom.core.engine.scenario import Scenario
from maproom.core.registry import GAMES, definition_for
from maproom.tui.screens import navigation
from maproom.tui.screens.boxed_games.odds import show_odds_form
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.new_match import companion_scenarios, new_companion
from maproom.tui.widgets.menu import Choice


def boxed_games_menu(navigator: Navigator) -> Dialog:
    choices = []
    for game in GAMES:
        definition = definition_for(game)
        if definition.calculator is not None:
            label = f"{definition.name} battle odds"
            choices.append(Choice(_key_for(label), label, partial(show_odds_form, navigator, game)))
    for scenario in companion_scenarios():
        choices.append(Choice(_key_for(scenario.name), scenario.name, partial(_start_companion, navigator, scenario)))
    return Dialog("For boxed games", choices)


def _key_for(label: str) -> str:
    return label[0].lower()


async def _start_companion(navigator: Navigator, scenario: Scenario) -> None:
    await navigator.go(navigation.StartGame(new_companion(scenario)))
