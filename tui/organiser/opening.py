"""The ways into the console: the list of events, and the form for a new one."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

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
from maproom.tui.screens.load import Load
from maproom.tui.screens.new_game import chosen_options, option_rows, scenario_row
from maproom.tui.session.catalogue import Catalogue, tournament_refusal
from maproom.tui.session.new_match import new_seed
from maproom.tui.widgets.menu import Action, Choice

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp


async def choose_tournament(app: "MaproomApp") -> None:
    async def open_path(path: Path) -> None:
        try:
            await open_console(app, app.library.open_tournament(path))
        except MaproomError as error:
            await app.complain(error)

    if next(app.library.events(), None):
        await app.push_screen(
            Load("Events", app.library.events, open_path, [Choice("n", "New event", partial(new_tournament, app))])
        )
    else:
        await new_tournament(app)


async def open_console(app: "MaproomApp", file: TournamentFile) -> None:
    await app.show_only(Console(OpenTournament(app, file)))


async def new_tournament(app: "MaproomApp", path: Path | None = None, only: Scenario | None = None) -> None:
    scenarios = (
        {only.id: only} if only else {key: s for key, s in Catalogue().scenarios.items() if not tournament_refusal(s)}
    )

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values["Campaign"]]
        name, *rest = controls.settings_rows(in_rounds=isinstance(campaign_for(scenario), TurnCampaign))
        return [name, scenario_row("Campaign", scenarios), *option_rows(scenario), *rest]

    def submit(values: Values) -> Action:
        scenario = scenarios[values["Campaign"]]
        settings = controls.settings_from(values | {"Name": values["Name"].strip() or scenario.name})
        tournament = Tournament.begin(scenario, settings, seed=new_seed(), options=chosen_options(scenario, values))
        return partial(open_console, app, app.library.start_tournament(tournament, path))

    def note(values: Values) -> str:
        if isinstance(campaign_for(scenarios[values["Campaign"]]), TurnCampaign):
            return (
                "A tournament: everyone plays at once, a round for each turn of the map. Settings can be changed later."
            )
        return "A club campaign: two players start a game whenever they meet. One board suits 6 to 12 players."

    values = controls.settings_values(Settings(name="")) | {"Campaign": next(iter(scenarios))}
    await app.push_screen(Form("New event", rows, submit, values=values, note=note, verb="begin"))
