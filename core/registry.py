"""Finds a game by its id. Shared code reaches a game only through here."""

from importlib import import_module

from maproom.core.definition import GameDefinition
from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Options
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import quoted
from maproom.core.extensions.campaign import Campaign

GAMES = {
    "blitzkrieg": "maproom.core.games.blitzkrieg",
    "red-thunder": "maproom.core.games.red_thunder",
    "no-retreat": "maproom.core.games.no_retreat",
    "red-storm": "maproom.core.games.red_storm",
    "cataclysm": "maproom.core.games.cataclysm",
    "cataclysm-companion": "maproom.core.games.cataclysm.extensions.companion",
}


def definition_for(game: str) -> GameDefinition:
    if game not in GAMES:
        raise MaproomError(f"there is no game {quoted(game)}: this Maproom has {series(GAMES)}")
    definition: GameDefinition = import_module(GAMES[game]).DEFINITION
    return definition


def game_for(scenario: Scenario, options: Options | None = None) -> AnyGame:
    return definition_for(scenario.game).game(scenario, options or {})


def presenter_for(game: AnyGame) -> AnyPresenter:
    return definition_for(game.scenario.game).presenter(game)


def has_campaign(scenario: Scenario) -> bool:
    return definition_for(scenario.game).campaign is not None


def campaign_for(scenario: Scenario, options: Options | None = None) -> Campaign:
    campaign = definition_for(scenario.game).campaign
    if campaign is None:
        raise MaproomError(f"{scenario.name} can't be run as a miniatures campaign")
    options = options or {}
    for option in scenario.options:
        if not option.in_events and options.get(option.id, option.default):
            raise MaproomError(f"the option {option.id} is for games with dice, so an event can't use it")
    return campaign(scenario, options)
