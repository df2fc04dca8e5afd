"""Cataclysm, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Block, Card, Figure, Note, Overlay, Progress, Scene, Story
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import FINISH, Event, Move
from maproom.core.games.cataclysm.display import narration, previews, prompts, rulebook, scene
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.rules import specials, stability, territory
from maproom.core.games.cataclysm.scenario import IDEOLOGIES, POWERS
from maproom.core.games.cataclysm.view import View


class CataclysmPresenter(Presenter[View]):
    marks = scene.MARKS
    faces = scene.FACES

    def __init__(self, game: Cataclysm) -> None:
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
        return prompts.label(self._index, view.seen, words)

    def describe(self, view: View, name: str) -> Card:
        return (previews.place_card if name in self._index.borders else previews.counter_card)(
            self._index, view.seen, name
        )

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self._index, view.seen, move)

    def reasons(self, view: View, plan: Sequence[Move]) -> Sequence[Block]:
        card, why = self.preview(view, plan[0]), prompts.WHY.get(plan[0].split()[0])
        return [Note(card.title, "strong"), *([Note(why)] if why else []), *card.blocks]

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self._index, view.seen, move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        """Attacks on land come before other operations."""
        return sorted(moves, key=lambda move: not move.startswith("attack"))

    def is_usually_passed(self, view: View) -> bool:
        return view.seen.agenda[0].name in ("interrupt", "risk-flag", "free-posture", "lend")

    def caution(self, view: View, move: Move) -> str | None:
        step = view.seen.agenda[0]
        if move == FINISH and step.name in ("actions", "build") and len(self._game.moves(view.seen)) > 2:
            return f"{counted(step.count, 'action' if step.name == 'actions' else 'build')} will be lost."
        if move.startswith("declare"):
            return "A war ends only with a surrender."
        return "This provokes Britain and America." if move == specials.RENOUNCE else None

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self._index, event)

    def verdict(self, view: View) -> Card:
        index, position, blocks = self._index, view.seen, list[Block]()
        score, points = territory.score(index, position), territory.points(index, position)
        for side in IDEOLOGIES:
            parts = [f"{power} {points[power]}" for power in POWERS if index.ideology[power] == side]
            parts += [counted(position.surrenders.count(side), "Surrender marker")] * (side in position.surrenders)
            blocks.append(
                Figure(f"{index.scenario.side(side).name}: {', '.join(parts)}", (str(score[side]),), side=side)
            )
        fallen = [index.names[power] for power in POWERS if power not in territory.in_play(position)]
        early = stability.ends_the_game(index, position)
        why = "That ended the game" if early else f"The game ran to {index.years(position.turn)}"
        blocks.append(Note(f"{series(fallen) or 'Nobody'} surrendered. {why}."))
        leaders = [index.scenario.side(side).name for side in IDEOLOGIES if score[side] == max(score.values())]
        return Card(f"{series(leaders)} {'share the victory' if leaders[1:] else 'wins'}", tuple(blocks))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)
