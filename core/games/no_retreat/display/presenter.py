"""No Retreat!, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Card, Overlay, Progress, Scene, Story
from maproom.core.engine.game import Event, Move
from maproom.core.games.no_retreat.display import (
    battle_previews,
    cautions,
    descriptions,
    markers,
    narration,
    panels,
    previews,
    prompts,
    rulebook,
    scene,
    suggestions,
)
from maproom.core.games.no_retreat.display.questions import NoRetreatQuestions
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.view import View


class NoRetreatPresenter(Presenter[View]):
    """Turns the views and events of No Retreat! into scenes, cards and stories."""

    has_long_turns = True
    marks = markers.MARKS
    cut_off_mark = markers.UNSUPPLIED
    counter_kinds = markers.COUNTER_KINDS
    counter_figure = "its strength"

    def __init__(self, game: NoRetreat) -> None:
        self._game = game
        self._index = game.index
        self.nations = tuple(markers.lesser_nations(game.index).values())
        self.questions = NoRetreatQuestions(game.index)
        self.map = game.index.scenario.map

    def progress(self, view: View) -> Progress:
        return scene.progress(self._index, view.seen)

    def scene(self, view: View) -> Scene:
        is_viewers_turn = view.side is not None and view.side == self._game.to_move(view.seen)
        moves = self._game.moves(view.seen) if is_viewers_turn else ()
        return scene.scene(self._index, view, moves)

    def overlays(self, view: View) -> Sequence[Overlay]:
        return scene.overlays(self._index, view)

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        return prompts.prompt(self._index, view.seen, chosen)

    def guide(self, view: View) -> Card:
        return prompts.guide(self._index, view.seen)

    def label(self, view: View, words: Sequence[str]) -> str:
        return prompts.label(self._index, view.seen, words)

    def describe(self, view: View, name: str) -> Card:
        if name in self._index.units:
            return descriptions.unit_card(self._index, view.seen, name)
        return descriptions.hex_card(self._index, view.seen, name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, view.seen, move)

    def badge(self, view: View, move: Move) -> str:
        return battle_previews.badge(self._index, view.seen, move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        return suggestions.likeliest_first(self._index, view.seen, moves)

    def is_usually_passed(self, view: View) -> bool:
        return prompts.is_usually_passed(view.seen)

    def is_safe_default(self, view: View, move: Move) -> bool:
        return suggestions.is_planned_and_good(self._index, view.seen, move)

    def caution(self, view: View, move: Move) -> str | None:
        return cautions.caution(self._index, view.seen, move)

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        return panels.verdict(self._index, view.seen)

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
