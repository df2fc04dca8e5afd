"""What a command's SCENARIO_OR_SAVE names."""

import os
from contextlib import suppress
from pathlib import Path

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import quoted
from maproom.core.registry import game_for
from maproom.saves.storage.format import TOURNAMENT_FORMAT
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.save_file import SaveError, SaveFile
from maproom.scenarios import loader
from maproom.tui.session import catalogue


def find(name: str | None) -> Scenario | Path:
    """A scenario, or the path of a save."""
    if name is None:
        return loader.load_builtin(loader.DEFAULT)
    if scenario := catalogue.find(name):
        return scenario
    path = Path(name)
    if name and os.path.lexists(path):
        return path
    with suppress(MaproomError, OSError):
        if (named := Library(default_home()).named(name)).exists():
            return named
    if path.suffix or len(path.parts) > 1:
        return path
    scenarios = series(catalogue.Catalogue().scenarios)
    raise MaproomError(f"there is no scenario, save or file called {quoted(name)}; the scenarios are: {scenarios}")


def scenario_of(name: str | None) -> Scenario:
    found = find(name)
    return found if isinstance(found, Scenario) else _read(found).game.scenario


def position_in(path: Path) -> Match:
    """Where a save or an event stands, as a match to be played on with dice."""
    match = _read(path)
    if match.result:
        raise MaproomError("that game is over, so it has no position to play on from")
    game = game_for(match.game.scenario, match.game.options)
    for fault in game.faults(match.state):
        raise MaproomError(f"that event's map can't be played on with dice: {fault}")
    return Match.begin(game, seed=0, dice="typed", origin=Origin(match.state))


def _read(path: Path) -> Match:
    from maproom.saves.storage.tournament_file import TournamentFile

    try:
        is_event = TournamentFile(path).listing().format == TOURNAMENT_FORMAT
    except SaveError:
        is_event = False
    return TournamentFile(path).read().match if is_event else SaveFile(path).read()
