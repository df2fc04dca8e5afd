"""The map of a tournament. Its battles are fought at the tables, so it shows forces where the dice game has odds."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Gauge, Note, Scene, Story
from maproom.core.engine.game import FINISH, Event, Move
from maproom.core.games.blitzkrieg.display import marks
from maproom.core.games.blitzkrieg.display.presenter import BlitzkriegPresenter
from maproom.core.games.blitzkrieg.extensions.miniatures import map_cards
from maproom.core.games.blitzkrieg.extensions.miniatures.game import MiniaturesGame
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.rules.events import LeftFortification
from maproom.core.games.blitzkrieg.view import View, state_of

_STEPS_AFTER_BATTLES = ("retreat", "march", "over")
_HOW_BATTLES_WORK = (
    "One troop a side reinforces every table of a battle. The attacker needs more wins than losses and draws together."
)


def presenter_for(game: GeneralsWargame) -> BlitzkriegPresenter:
    """Returns the presenter that suits a game, with dice or with miniatures."""
    return MiniaturesPresenter(game) if isinstance(game, MiniaturesGame) else BlitzkriegPresenter(game)


class MiniaturesPresenter(BlitzkriegPresenter):
    has_odds = False

    def __init__(self, game: MiniaturesGame) -> None:
        super().__init__(game)
        air_support = f"{self.index.words.stukas} come more readily"
        self.marks = tuple(
            replace(mark, effect=air_support) if mark.symbol == marks.SCHWERPUNKT_SYMBOL else mark
            for mark in self.marks
        )

    def scene(self, view: View) -> Scene:
        scene = super().scene(view)
        panels = tuple(card for card in scene.panels if not any(isinstance(block, Gauge) for block in card.blocks))
        scene = replace(scene, panels=panels, spotlight=None)
        if view.side is None or view.step in _STEPS_AFTER_BATTLES:
            return scene
        return replace(scene, warnings=tuple(map_cards.dangers(self.index, state_of(view), view.side)))

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        if view.step == "roll":
            return "the battles are fought at the tables."
        if view.step == "schwerpunkt":
            return f"choose a battle for the {self.index.words.schwerpunkt}."
        return super().prompt(view, chosen)

    def guide(self, view: View) -> Card:
        usual = super().guide(view)
        words = self.index.words
        title = usual.title
        match view.step:
            case "arrows":
                text = (
                    "An arrow attacks a bordering enemy area. Its troop moves there at once, and no longer defends the "
                    f"area it left. {_HOW_BATTLES_WORK} A failed attacker goes back, if you still hold that area."
                )
            case "schwerpunkt":
                text = f"{words.stukas} come more readily at every table of one battle, attacking or defending."
            case "commit":
                text = f"{_HOW_BATTLES_WORK} The troop that you don't commit may march, if you hold the area."
            case "roll":
                title = "Battle: at the tables"
                text = f"{_HOW_BATTLES_WORK} The map moves on when the organiser closes the round."
            case "march":
                text = (
                    "A troop that didn't fight or fall back may move to a bordering area that you hold, if there is "
                    "room. Stand where next turn's battles will be: an empty area's players get no reinforcement."
                )
            case _:
                return usual
        goal = usual.blocks[-1]
        return Card(title, (Note(text), goal))

    def describe(self, view: View, name: str) -> Card:
        if name in self.index.areas:
            return map_cards.area_card(self.index, state_of(view), name)
        return map_cards.troop_card(self.index, state_of(view), name)

    def preview(self, view: View, move: Move) -> Card:
        return map_cards.preview(self.index, state_of(view), move)

    def reasons(self, view: View, plan: Sequence[Move], other: Sequence[Move] = ()) -> Sequence[Block]:
        orders = [move for move in plan if move != FINISH]
        if len(orders) > 1:
            return [Note(order, "strong") for order in orders]
        return self.preview(view, plan[0]).blocks

    def prospects(self, view: View, plan: Sequence[Move]) -> None:
        return None

    def narrate(self, event: Event) -> Story:
        story = super().narrate(event)
        if not isinstance(event, LeftFortification):
            return story
        text = f"{event.troop} has left the {self.index.words.maginot}: it is now infantry."
        return replace(story, line=Note(text, side=self.index.side_of[event.troop]))

    def badge(self, view: View, move: Move) -> str:
        return ""
