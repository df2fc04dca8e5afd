"""Quick game: a contest that is fitted to the player's record."""

from random import Random
from typing import NamedTuple

from maproom.core.analysis import matchmaking
from maproom.core.analysis.matchmaking import DEPLOYMENT, GRADE, Contest
from maproom.core.analysis.record import Record
from maproom.core.engine.game import Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.library import Library
from maproom.saves.storage.record_keeper import IsStopped
from maproom.saves.storage.settings import SIDES_IN_TURN, Settings
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_seed, seed_for

_RECENT_GAMES = 200  # how long a deployment rests


class QuickGame(NamedTuple):
    scenario: Scenario
    contest: Contest
    is_side_kept: bool
    """Whether the side is one that the player insists on."""
    recent_deployments: frozenset[int]

    @property
    def pairing(self) -> str:
        return f"{self.scenario.side(self.contest.side).people} v {self.contest.level}"

    @property
    def terms(self) -> str:
        grade = f"grade {self.contest.grade}"
        return f"{grade}, your side" if self.is_side_kept else grade

    def begin(self) -> Match:
        """A match with new dice, and a deployment that is not among the recent ones."""
        deployment = matchmaking.fresh_deployment(self.scenario, self.recent_deployments, Random(new_seed()))
        game = game_for(self.scenario, {GRADE: self.contest.grade, DEPLOYMENT: deployment})
        return Match.begin(game, seed=seed_for(game), seats=self.contest.seats(self.scenario)).marked("quick")


def next_quick_game(library: Library, is_stopped: IsStopped = lambda: False) -> QuickGame:
    """The game that suits the player now. A damaged record or settings file doesn't stop it."""
    scenario = loader.load_builtin(loader.DEFAULT)
    keeper = library.record_keeper()
    record = Record(keeper.games_despite_damage(is_stopped))
    kept_side = _kept_side(scenario, record, _settings(library).quick_side)
    side = kept_side or matchmaking.side_in_turn(scenario, record)
    contest = matchmaking.even_contest(scenario, side, record.standing(scenario.game).form.points)

    recent_options = [row.game.options for row in record.rows[-_RECENT_GAMES:]]
    recent_options += [save.options for save in keeper.saves[-_RECENT_GAMES:]]
    recent_deployments = frozenset(options.get(DEPLOYMENT, 0) for options in recent_options)
    return QuickGame(scenario, contest, kept_side is not None, recent_deployments)


def _kept_side(scenario: Scenario, record: Record, setting: str) -> Side | None:
    if setting == SIDES_IN_TURN:
        return None
    if any(side.id == setting for side in scenario.sides):
        return setting
    return matchmaking.insisted_side(scenario, record)


def _settings(library: Library) -> Settings:
    try:
        return library.settings.read()
    except SaveError:
        return Settings()
