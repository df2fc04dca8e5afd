"""Red Storm Rising, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Block, Card, Figure, Note, Overlay, Progress, Scene, Story
from maproom.core.engine.english import series
from maproom.core.engine.game import FINISH, Event, Move
from maproom.core.games.red_storm.display import narration, previews, prompts, rulebook, scene
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.rules import combat, victory
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.view import View


class RedStormPresenter(Presenter[View]):
    marks = scene.MARKS
    faces = scene.FACES

    def __init__(self, game: RedStorm) -> None:
        self._game, self._index = game, game.index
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
        return prompts.label(view.seen, words)

    def describe(self, view: View, name: str) -> Card:
        return (previews.unit_card if name in self._index.units else previews.area_card)(self._index, view.seen, name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, view.seen, move)

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self._index, view.seen, move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        """So that Enter alone does something sensible: the best attack, or half the air units as fighters."""
        position = view.seen

        def rank(move: Move) -> float:
            match move.split():
                case ["attack", unit, area]:
                    return -combat.odds_of(self._index, position, unit, area).rating
                case ["fighters", number]:
                    return int(number) < position.air[position.agenda[0].side] // 2
            return 0

        return sorted(moves, key=rank)

    def caution(self, view: View, move: Move) -> str | None:
        position, step = view.seen, view.seen.agenda[0]
        if move.startswith("declare"):
            return previews.cost_of_declaring(self._index, position, move.split()[1])
        idle = {
            "movement": not position.moved and "No unit has moved.",
            "strikes": len(self._game.moves(position)) > 2 and "Strikers that don't fly now are idle this turn.",
            "attacks": "An attack risks nothing, and you have more to make.",
        }
        return idle.get(step.name) or None if move == FINISH else None

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        index, position, scenario = self._index, view.seen, self._index.scenario
        result, blocks = victory.result(index, position), list[Block]()
        for side in ENEMY:
            name, cities = scenario.side(side).name, victory.conquests(index, position, side)
            blocks.append(Figure(f"Cities taken by {name}", (str(len(cities)),), side=side))
            blocks += [Note(f"{series(index.areas[city].name for city in cities)}.", "quiet")] * bool(cities)
            blocks += [Figure(f"{name} penalties", (f"-{position.penalties[side]}",), side=side)] * bool(
                position.penalties[side]
            )
        blocks.append(Figure("The Pact's lead", (str(victory.lead(index, position)),), "strong"))
        blocks.append(
            Note(f"The Pact wins with {scenario.victory.pact} or more, NATO with {scenario.victory.nato} or less.")
        )
        return Card(f"{scenario.side(result.winner).name} victory" if result.winner else "A draw", tuple(blocks))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
