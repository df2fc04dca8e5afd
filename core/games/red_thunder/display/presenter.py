"""Red Thunder, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.prospects import Prospect
from maproom.core.display.scene import Card, Progress, Scene, Story
from maproom.core.engine.game import FINISH, Event, Move
from maproom.core.games.red_thunder.display import narration, previews, prompts, prospects, rulebook, scene
from maproom.core.games.red_thunder.display.questions import RedThunderQuestions
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.view import View, state_of


class RedThunderPresenter(Presenter[View]):
    """Hands each question to the module of `display` that answers it."""

    marks = (scene.SURROUNDED,)

    def __init__(self, game: RedThunder) -> None:
        self._index = game.index
        self.has_odds = not game.index.at_tables
        self.map = game.index.scenario.map
        self.questions = RedThunderQuestions(game.index)

    def progress(self, view: View) -> Progress:
        return scene.progress(self._index, view)

    def scene(self, view: View) -> Scene:
        return scene.scene(self._index, view)

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        return prompts.prompt(self._index, state_of(view), chosen)

    def guide(self, view: View) -> Card:
        return prompts.guide(self._index, view.step)

    def describe(self, view: View, name: str) -> Card:
        return previews.area_card(self._index, state_of(view), name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, state_of(view), move)

    def prospects(self, view: View, plan: Sequence[Move]) -> Sequence[Prospect]:
        return list(prospects.prospects(self._index, state_of(view), plan[0]))

    def label(self, view: View, words: Sequence[str]) -> str:
        match words:
            case ["stance", stance]:
                return self._index.stances[stance].name
        return super().label(view, words)

    def caution(self, view: View, move: Move) -> str | None:
        return "The extra area is free." if move == FINISH else None

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        return narration.verdict(self._index, state_of(view))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
