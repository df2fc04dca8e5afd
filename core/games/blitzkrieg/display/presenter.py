"""The presenter of the General's Wargame."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.prospects import Prospect
from maproom.core.display.scene import Block, Card, Progress, Scene, Story
from maproom.core.engine.game import FINISH, Event, Move, verb_of
from maproom.core.engine.scenario import SideInfo
from maproom.core.games.blitzkrieg.display import (
    advice,
    cards,
    guide,
    marks,
    narration,
    options,
    previews,
    prompts,
    rulebook,
    scene,
    verdict,
)
from maproom.core.games.blitzkrieg.display.prospects.plan import prospects
from maproom.core.games.blitzkrieg.display.questions import BlitzkriegQuestions
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.view import View, state_of


class BlitzkriegPresenter(Presenter[View]):
    """Turns each view back into a state, and passes it to the display module for the job."""

    def __init__(self, game: GeneralsWargame) -> None:
        self.index = game.index
        self._game = game
        self.marks = marks.legend(game.index)
        self.map = game.index.scenario.map
        self.questions = BlitzkriegQuestions(game.index)

    def progress(self, view: View) -> Progress:
        return scene.progress(self.index, state_of(view))

    def scene(self, view: View) -> Scene:
        return scene.scene(self.index, state_of(view), view.side)

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        return prompts.prompt(self.index, state_of(view), chosen)

    def briefing(self, side: SideInfo | None) -> Sequence[Block]:
        return list(options.briefing(self._game, side))

    def guide(self, view: View) -> Card:
        return guide.guide(self.index.scenario, state_of(view))

    def describe(self, view: View, name: str) -> Card:
        if name in self.index.areas:
            return cards.area_card(self.index, state_of(view), name)
        return cards.troop_card(self.index, state_of(view), name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self.index, state_of(view), move)

    def reasons(self, view: View, plan: Sequence[Move], other: Sequence[Move] = ()) -> Sequence[Block]:
        state = state_of(view)
        if plan[0] == FINISH or not advice.is_made_of_orders(state):
            return super().reasons(view, plan, other)
        return list(advice.reasons(self.index, state, plan))

    def prospects(self, view: View, plan: Sequence[Move]) -> Sequence[Prospect] | None:
        return prospects(self.index, state_of(view), plan)

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self.index, state_of(view), move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        return prompts.ordered(self.index, state_of(view), moves)

    def is_safe_default(self, view: View, move: Move) -> bool:
        return verb_of(move) == "commit"

    def is_needless(self, view: View) -> bool:
        return prompts.is_needless(self.index, state_of(view))

    def caution(self, view: View, move: Move) -> str | None:
        return prompts.caution(self.index, state_of(view), move)

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self.index, event)

    def verdict(self, view: View) -> Card:
        return verdict.verdict(self.index, state_of(view))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self.index, self._game.unvaried, self._game.options)
