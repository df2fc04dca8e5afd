"""Offering the guided starts: in a menu, and to someone who begins a game that is new to them."""

from itertools import islice

from maproom.core.engine.scenario import Scenario
from maproom.core.registry import definition_for
from maproom.saves.storage.library import Library
from maproom.scenarios import guided

_SAVES_LOOKED_AT = 20  # each is read before a new game's first frame


def guided_titles() -> dict[str, str]:
    """For a menu: the game that each guided start teaches, by the start's id."""
    return {start.id: definition_for(start.game).name for start in guided.starts()}


def start_to_suggest(scenario: Scenario, library: Library | None) -> str | None:
    """The id of the guided start of a scenario's game, if none of the library's latest saves is of that game.

    Without a library, as on a club server, the player counts as a newcomer. The first game's is never suggested,
    since the home screen opens on it.
    """
    start_id = guided.start_named_for(scenario.game)
    if scenario.lessons or start_id is None:
        return None
    saves = islice(library.games(), _SAVES_LOOKED_AT) if library else ()
    if any(save.summary and save.summary.scenario.game == scenario.game for save in saves):
        return None
    return start_id
