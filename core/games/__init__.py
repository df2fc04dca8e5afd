"""The registry of games. Each is a package here that offers a `KIT`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from maproom.core.calculator import Attack, Reckoning
from maproom.core.campaign import Campaign
from maproom.core.editor import AnyEditor
from maproom.core.errors import MaproomError
from maproom.core.game import AnyGame, Options
from maproom.core.presenter import AnyPresenter
from maproom.core.scenario import Scenario
from maproom.core.staff import Bot, Staff
from maproom.core.words import quoted, series

# Named, not imported, so that starting one game doesn't load the rest.
GAMES = {
    "blitzkrieg": "maproom.core.games.blitzkrieg",
    "red-thunder": "maproom.core.games.red_thunder",
    "no-retreat": "maproom.core.games.no_retreat",
    "red-storm": "maproom.core.games.red_storm",
    "cataclysm": "maproom.core.games.cataclysm",
    "cataclysm-companion": "maproom.core.games.cataclysm.companion",
}


@dataclass(frozen=True)
class Kit:
    """All that comes in a game's box."""

    scenario_type: type[Scenario]
    game: Callable[[Any, Options], AnyGame]
    presenter: Callable[[Any], AnyPresenter]
    bots: Mapping[str, Bot]
    """By level, the weakest first."""
    staff: Callable[[Any, Bot, Bot], Staff] = Staff
    campaign: Callable[[Any, Options], Campaign] | None = None
    """For a game whose battles can be fought with miniatures."""
    editor: Callable[[Any], AnyEditor] | None = None
    calculator: Callable[[Any, Attack], Reckoning] | None = None
    """The odds of a battle by a scenario's tables, with no game in progress."""
    is_contest: bool = True
    """False for a companion to a boxed game, which keeps its records and has no winner."""


def kit_for(game: str) -> Kit:
    if game not in GAMES:
        raise MaproomError(f"there is no game {quoted(game)}: this Maproom has {series(GAMES)}")
    kit: Kit = import_module(GAMES[game]).KIT
    return kit


def game_for(scenario: Scenario, options: Options | None = None) -> AnyGame:
    return kit_for(scenario.game).game(scenario, options or {})


def presenter_for(game: AnyGame) -> AnyPresenter:
    return kit_for(game.scenario.game).presenter(game)


def has_campaign(scenario: Scenario) -> bool:
    return kit_for(scenario.game).campaign is not None


def campaign_for(scenario: Scenario, options: Options | None = None) -> Campaign:
    campaign = kit_for(scenario.game).campaign
    if campaign is None:
        raise MaproomError(f"{scenario.name} can't be run as a miniatures campaign")
    return campaign(scenario, options or {})
