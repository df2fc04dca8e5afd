"""Finds the scenario, save or tournament that a command's argument names."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import quoted
from maproom.core.registry import game_for
from maproom.saves.storage import disk, file_names
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import TOURNAMENT_FORMAT
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.session import catalogue

# Tournaments are imported late, to keep start-up quick for `play`, which has no use for them.
if TYPE_CHECKING:
    from maproom.core.tournament.tournament import Tournament


class UnknownName(MaproomError):
    """A name that no scenario, save or file has."""


def find(name: str | None) -> Scenario | Path:
    """The scenario or the path of the save that a SCENARIO_OR_SAVE names. With no name, the default scenario.

    A name that looks like a path is returned even if there is no such file, so that reading it gives the error.
    Any other unknown name raises UnknownName.
    """
    if name is None:
        return loader.load_builtin(loader.DEFAULT)
    scenario = catalogue.find(name)
    if scenario:
        return scenario
    save = find_save(name)
    if save:
        return save
    path = Path(name)
    if path.suffix or len(path.parts) > 1:
        return path
    scenarios = series(catalogue.Catalogue().scenarios)
    raise UnknownName(f"there is no scenario, save or file called {quoted(name)}; the scenarios are: {scenarios}")


def find_save(name: str) -> Path | None:
    """The file at that path or, failing that, the player's save of that name. None if there is neither."""
    if name and not file_names.refusal(Path(name)) and disk.has_any_copy(Path(name)):
        return Path(name)
    try:
        path = Library(default_home()).checkpoint_path(name)
        return path if disk.has_any_copy(path) else None
    except (MaproomError, OSError):  # no save can have such a name
        return None


def scenario_of(name: str | None) -> Scenario:
    """The scenario that is named, or the one that the named save is a game of."""
    source = find(name)
    if isinstance(source, Scenario):
        return source
    tournament = tournament_in(source)
    match = tournament.match if tournament else SaveFile(source).read()
    return match.game.scenario


def position_in(path: Path) -> Match:
    """A new match that starts where a save or a tournament stands. Raises if dice can't play on from there.

    Of a tournament, the games that have no result yet are left out.
    """
    tournament = tournament_in(path)
    match = tournament.match if tournament else SaveFile(path).read()
    if match.result:
        raise MaproomError("that game is over, so it has no position to play on from")
    state = _dice_game_state(tournament) if tournament else match.state
    game = game_for(match.game.scenario, match.game.options)
    fault = next(iter(game.faults(state)), None)
    if fault is not None:
        raise MaproomError(f"that event's map can't be played on with dice: {fault}")
    return Match.begin(game, seed=0, dice="typed", origin=Origin(state))


def tournament_in(path: Path) -> "Tournament | None":
    """The tournament in a file, or None if the file is not a tournament's."""
    from maproom.saves.storage.tournament_file import TournamentFile

    try:
        is_tournament = TournamentFile(path).summary().format == TOURNAMENT_FORMAT
    except SaveError:
        is_tournament = TournamentFile(path).has_good_backup()
    return TournamentFile(path).read() if is_tournament else None


def _dice_game_state(tournament: "Tournament") -> Any:
    from maproom.core.tournament.open_play import release_waiting_results

    return tournament.campaign.to_dice_game_state(release_waiting_results(tournament).match.state)
