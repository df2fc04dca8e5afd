"""A match under review: what one viewer knows of it, and the games that may branch from it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from maproom.core.ai.strategy import AnyStrategy
from maproom.core.ai.strategy_advisor import StrategyAdvisor
from maproom.core.analysis.performance import Judge
from maproom.core.computer import advice_refusal, advisor_for
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Progress, Scene
from maproom.core.engine.game import AnyGame, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import SideInfo
from maproom.core.extensions.campaign import Campaign
from maproom.core.registry import game_for, presenter_for


class Milestone(NamedTuple):
    """The start, the end of a turn, or the latest position."""

    label: str
    plies: int
    score: dict[Side, int]


@dataclass(frozen=True)
class Review:
    match: Match
    viewer: Side | None
    mine: Sequence[Side]
    """The sides that are played at the viewer's keyboard."""
    campaign: Campaign | None = None
    """If the match is an event's map."""
    refusal: str | None = None
    """Why it may only be stepped through, and neither analysed nor forked."""
    judge: Judge | None = None
    """One that has judged some of the match already."""
    has_ended_early: bool = False
    """Whether the players ended the game before the rules did, as by resigning."""

    @classmethod
    def of_save(cls, match: Match) -> "Review":
        humans = [side for side, player in match.seats.items() if player == HUMAN]
        viewer = humans[0] if len(humans) == 1 else None
        return cls(match, viewer, humans, refusal=advice_refusal(match.game.scenario.game))

    @classmethod
    def for_players(cls, match: Match, viewer: Side | None, mine: Sequence[Side], refusal: str | None) -> "Review":
        return cls(match, viewer, mine, refusal=refusal).keeping_secrets()

    def keeping_secrets(self) -> "Review":
        """Refuses analysis that would show players at one keyboard the moves, and so the secrets, of each other."""
        if self.match.game.has_secrets and len(self.mine) > 1 and not self.is_over:
            return replace(self, refusal="there is no analysis until a game with secrets is over")
        return self

    @property
    def is_over(self) -> bool:
        return self.has_ended_early or self.match.result is not None

    @cached_property
    def presenter(self) -> AnyPresenter:
        return presenter_for(self.match.game)

    @cached_property
    def game(self) -> AnyGame:
        """The game that trials and forks are played in: for an event, the one with dice."""
        played = self.match.game
        return game_for(played.scenario, played.options) if self.campaign else played

    def scene(self, plies: int) -> Scene:
        return self.presenter.scene(self.match.view(self.viewer, plies))

    def progress(self, plies: int) -> Progress:
        return self.presenter.progress(self.match.view(self.viewer, plies))

    @property
    def scoring_sides(self) -> list[SideInfo]:
        """Those whose score is their own, and no mere threshold for another's."""
        return [side for side in self.game.scenario.sides if side.id != self.progress(0).threshold_side]

    def fork(self, plies: int, random: Random) -> Any:
        """A state of `game` that the viewer can't tell from the true one after that many plies."""
        return self.to_dice_game_state(self.match.game.resample(self.match.view(self.viewer, plies), random))

    @property
    def knows_all(self) -> bool:
        """Whether an analysis may look at the true states: nothing is hidden, or it can no longer matter."""
        return not self.match.game.has_secrets or self.is_over

    def known_state(self, plies: int, random: Random) -> Any:
        """The state after that many plies, with any secrets that must still be kept drawn afresh."""
        if not self.knows_all:
            return self.fork(plies, random)
        return self.match.plies[plies - 1].state if plies else self.match.origin.state

    def to_dice_game_state(self, state: Any) -> Any:
        """A state of the match as a state of `game`."""
        return self.campaign.to_dice_game_state(state) if self.campaign else state

    @cached_property
    def milestones(self) -> list[Milestone]:
        """The start, the end of each turn, and the latest position."""
        end = len(self.match.plies)
        progress = self.progress(0)
        found = [Milestone("Start", 0, progress.score)]
        while found[-1].plies < end:
            # By bisection, as a view for each of thousands of plies would be slow.
            next_turn = bisect_right(range(end + 1), progress.turn, found[-1].plies, key=self._turn_after)
            turn_has_ended = next_turn <= end or self.match.result is not None
            label = progress.turn_label if turn_has_ended else "Now"
            plies = min(next_turn, end)
            progress = self.progress(plies)
            found.append(Milestone(label, plies, progress.score))
        return found

    def _turn_after(self, plies: int) -> int:
        return self.progress(plies).turn


def strategy_of(game: AnyGame) -> AnyStrategy | None:
    """The strategy that values a long game's positions; None for any other game."""
    advisor = advisor_for(game)
    return advisor.strategy if isinstance(advisor, StrategyAdvisor) else None


def every_nth_to_last(milestones: Sequence[Milestone], n: int) -> list[Milestone]:
    """Thins milestones out, counting back from the last so that it is always kept."""
    first = (len(milestones) - 1) % n
    return list(milestones[first::n])
