"""Red Storm Rising, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Card, Overlay, Progress, Scene, Story
from maproom.core.engine.game import Event, Move, verb_of
from maproom.core.games.red_storm.display import cards, narration, previews, prompts, rulebook, scene
from maproom.core.games.red_storm.display.marks import COUNTER_KINDS, EAST_GERMAN, ISOLATED, MARKS
from maproom.core.games.red_storm.display.questions import RedStormQuestions
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.view import View


class RedStormPresenter(Presenter[View]):
    """Hands each question to the module of `display` that answers it."""

    has_long_turns = True
    marks = MARKS
    cut_off_mark = ISOLATED
    counter_kinds = COUNTER_KINDS
    counter_figure = "its rating now. The first of a pair is the front unit"
    nations = (EAST_GERMAN,)

    def __init__(self, game: RedStorm) -> None:
        self._game = game
        self._index = game.index
        self.questions = RedStormQuestions(game.index)
        self.map = game.index.scenario.map

    def progress(self, view: View) -> Progress:
        return scene.progress(self._index, view.seen)

    def scene(self, view: View) -> Scene:
        return scene.scene(self._index, view)

    def overlays(self, view: View) -> Sequence[Overlay]:
        return scene.overlays(self._index, view)

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        return prompts.prompt(self._index, view.seen, chosen)

    def guide(self, view: View) -> Card:
        return prompts.guide(self._index, view.seen)

    def label(self, view: View, words: Sequence[str]) -> str:
        return prompts.label(self._index, view.seen, words)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        return prompts.ordered(self._index, view.seen, moves)

    def is_safe_default(self, view: View, move: Move) -> bool:
        return verb_of(move) in ("attack", "fighters")

    def describe(self, view: View, name: str) -> Card:
        if name in self._index.units:
            return cards.unit_card(self._index, view.seen, name)
        return cards.area_card(self._index, view.seen, name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, view.seen, move)

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self._index, view.seen, move)

    def caution(self, view: View, move: Move) -> str | None:
        return previews.caution(self._game, view.seen, move)

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        return narration.verdict(self._index, view.seen)

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
