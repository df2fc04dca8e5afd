"""No Retreat!, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Block, Card, Figure, Note, Overlay, Progress, Scene, Story
from maproom.core.engine.english import series
from maproom.core.engine.game import Event, Move
from maproom.core.games.no_retreat.display import narration, previews, prompts, rulebook, scene
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.rules import forecast, victory
from maproom.core.games.no_retreat.scenario import GERMAN
from maproom.core.games.no_retreat.view import View

_SPENDING = ("strategy", "commit", "withdraw", "counterblows", "swap-card", "swap-marker", "after-movement", "declare")


class NoRetreatPresenter(Presenter[View]):
    marks = scene.MARKS

    def __init__(self, game: NoRetreat) -> None:
        self._game, self._index = game, game.index
        self.map = game.index.scenario.map

    def progress(self, view: View) -> Progress:
        return scene.progress(self._index, view.seen)

    def scene(self, view: View) -> Scene:
        mine = view.side and view.side == self._game.to_move(view.seen)
        return scene.scene(self._index, view, self._game.moves(view.seen) if mine else ())

    def overlays(self, view: View) -> Sequence[Overlay]:
        return scene.overlays(self._index, view)

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        return prompts.prompt(self._index, view.seen, chosen)

    def guide(self, view: View) -> Card:
        return prompts.guide(self._index, view.seen)

    def label(self, view: View, words: Sequence[str]) -> str:
        return prompts.label(self._index, view.seen, words)

    def describe(self, view: View, name: str) -> Card:
        return (previews.unit_card if name in self._index.units else previews.hex_card)(self._index, view.seen, name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, view.seen, move)

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self._index, view.seen, move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        """The best odds first, so that Enter alone fights a sensible battle."""
        if not view.seen.agenda or view.seen.agenda[0].name not in ("targets", "battles", "assemble"):
            return moves

        def rank(move: Move) -> tuple[bool, float]:
            odds = forecast.odds_after(self._index, view.seen, move) if move != "done" else None
            return move.startswith(("target", "attack", "assault")), odds.chance(*narration.SUCCESSES) if odds else 0

        return sorted(moves, key=rank, reverse=True)

    def is_usually_passed(self, view: View) -> bool:
        return view.seen.agenda[0].name in _SPENDING

    def caution(self, view: View, move: Move) -> str | None:
        position = view.seen
        idle = {
            "movement": None if position.acted else "No unit has moved.",
            "targets": None if position.targets else "You have placed no Target.",
            "battles": "There are Targets still to attack.",
        }
        return idle.get(position.agenda[0].name) if move == "done" else None

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        index, position = self._index, view.seen
        result, levels = victory.result(index, position), index.scenario.victory.levels
        items = victory.ledger(index, position, final=not position.decided)
        scale = series(
            f"{level.vp} or more for {index.scenario.side(level.side).name} {level.name} victory"
            for level in levels[1:]
        )
        why = (
            "The game ended early, by an automatic victory or sudden death."
            if position.decided
            else f"It takes a total of {scale}."
        )
        blocks: list[Block] = [Figure(label, (f"{points:+d}",)) for label, points in items.items() if points]
        blocks += (Figure("Total", (str(result.score[GERMAN]),), "strong"), Note(why))
        blocks += [Note("In this setup, any total above 0 rises a level for Germany.")] * index.special.comintern
        blocks += (
            Note(scene.plan_text(index, plan), side=side) for side, plans in position.plans.items() for plan in plans
        )
        return Card(f"{index.scenario.side(result.winner or GERMAN).name} {result.level} victory", tuple(blocks))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
