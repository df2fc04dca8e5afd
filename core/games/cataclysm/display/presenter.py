"""Cataclysm, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.prospects import WHY
from maproom.core.display.scene import Block, Card, Note, Overlay, Progress, Scene, Story
from maproom.core.engine.game import Event, Move, verb_of
from maproom.core.games.cataclysm.display import (
    cautions,
    descriptions,
    labels,
    narration,
    previews,
    prompts,
    rulebook,
    scene,
    verdict,
)
from maproom.core.games.cataclysm.display.questions import CataclysmQuestions
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.view import View

_USUALLY_PASSED_STEPS = ("interrupt", "risk-flag", "free-posture", "lend")


class CataclysmPresenter(Presenter[View]):
    """Shows Cataclysm's positions, moves and events."""

    has_long_turns = True
    marks = scene.MARKS
    cut_off_mark = scene.UNSUPPLIED
    counter_kinds = scene.COUNTER_KINDS
    counter_figure = "the steps of all that it stands for. In a crowd, a 1 is left out"
    counters_keep_ids = False
    has_player_turns = False

    def __init__(self, game: Cataclysm) -> None:
        self._game = game
        self._index = game.index
        self.nations = scene.nations(game.index)
        self.questions = CataclysmQuestions(game.index)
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
        return labels.label(self._index, view.seen, words)

    def describe(self, view: View, name: str) -> Card:
        if name in self._index.borders:
            return descriptions.area_card(self._index, view.seen, name)
        return descriptions.counter_card(self._index, view.seen, name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, view.seen, move)

    def reasons(self, view: View, plan: Sequence[Move], other: Sequence[Move] = ()) -> Sequence[Block]:
        move = plan[0]
        verb = move.split()[0]
        card = self.preview(view, move)
        blocks: list[Block] = [Note(card.title, "strong"), *card.blocks]
        if verb in prompts.HINT_REASONS:
            blocks += [WHY, Note(prompts.HINT_REASONS[verb])]
        return blocks

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self._index, view.seen, move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        """Attacks on land come before other operations."""
        return sorted(moves, key=lambda move: not move.startswith("attack"))

    def is_usually_passed(self, view: View) -> bool:
        return view.seen.agenda[0].name in _USUALLY_PASSED_STEPS

    def is_safe_default(self, view: View, move: Move) -> bool:
        """Filling an empty reserve, and launching an offensive, are nearly always right."""
        return verb_of(move) in ("hold", "launch")

    def caution(self, view: View, move: Move) -> str | None:
        return cautions.caution(self._game, view.seen, move)

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        return verdict.final_card(self._index, view.seen)

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
