"""The ways into the console: the list of events, and the form for a new one."""

from functools import partial
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.extensions.campaign import TurnCampaign
from maproom.core.registry import campaign_for
from maproom.core.tournament.book import Settings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.organiser import controls
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.screen import Console
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, chosen_options, option_rows, scenario_row
from maproom.tui.screens.dialogs.menus import error_dialog
from maproom.tui.screens.load import LoadScreen
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.catalogue import Catalogue, tournament_refusal
from maproom.tui.session.new_match import new_seed
from maproom.tui.widgets.menu import Action, Choice


async def choose_tournament(navigator: Navigator) -> None:
    async def open_path(path: Path) -> None:
        try:
            await open_console(navigator, navigator.user.library.open_tournament(path))
        except MaproomError as error:
            await navigator.show(error_dialog(error))

    if next(navigator.user.library.events(), None):
        await navigator.show(
            LoadScreen(
                "Events",
                navigator.user.library.events,
                open_path,
                [Choice("n", "New event", partial(new_tournament, navigator))],
            )
        )
    else:
        await new_tournament(navigator)


async def open_console(navigator: Navigator, file: TournamentFile) -> None:
    await navigator.show_only(Console(OpenTournament(navigator, file)))


async def new_tournament(navigator: Navigator, path: Path | None = None, only: Scenario | None = None) -> None:
    scenarios = (
        {only.id: only} if only else {key: s for key, s in Catalogue().scenarios.items() if not tournament_refusal(s)}
    )

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values[SCENARIO]]
        name, *rest = controls.settings_rows(in_rounds=isinstance(campaign_for(scenario), TurnCampaign))
        return [name, scenario_row("Campaign", scenarios), *option_rows(scenario), *rest]

    def submit(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        settings = controls.settings_from(values | {"name": values["name"].strip() or scenario.name})
        tournament = Tournament.begin(scenario, settings, seed=new_seed(), options=chosen_options(scenario, values))
        return partial(open_console, navigator, navigator.user.library.start_tournament(tournament, path))

    def note(values: Values) -> str:
        if isinstance(campaign_for(scenarios[values[SCENARIO]]), TurnCampaign):
            return (
                "A tournament: everyone plays at once, a round for each turn of the map. Settings can be changed later."
            )
        return "A club campaign: two players start a game whenever they meet. One board suits 6 to 12 players."

    values = controls.settings_values(Settings(name="")) | {SCENARIO: next(iter(scenarios))}
    await navigator.show(Form("New event", rows, submit, values=values, note=note, verb="begin"))
