"""The General's Wargame, fitted to the presenter contract."""

from collections.abc import Sequence

from maproom.core.game import Event, Move
from maproom.core.games.blitzkrieg.display import (
    advice,
    cards,
    coaching,
    narration,
    previews,
    rulebook,
    table,
    verdict,
)
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.view import View, state_of
from maproom.core.presenter import Presenter
from maproom.core.scene import Block, Card, Scene, Story


class BlitzkriegPresenter(Presenter[View]):
    marks = table.MARKS

    def __init__(self, game: GeneralsWargame) -> None:
        self.theatre = game.theatre
        self.map = game.theatre.scenario.map

    def scene(self, view: View) -> Scene:
        return table.scene(self.theatre, state_of(view), view.side)

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        return coaching.prompt(self.theatre, state_of(view), chosen)

    def guide(self, view: View) -> Card:
        return coaching.guide(self.theatre, state_of(view))

    def describe(self, view: View, name: str) -> Card:
        card = cards.area_card if name in self.theatre.areas else cards.troop_card
        return card(self.theatre, state_of(view), name)

    def preview(self, view: View, move: Move) -> Card:
        return previews.preview(self.theatre, state_of(view), move)

    def reasons(self, view: View, plan: Sequence[Move]) -> Sequence[Block]:
        return advice.reasons(self.theatre, state_of(view), plan)

    def badge(self, view: View, move: Move) -> str:
        return previews.badge(self.theatre, state_of(view), move)

    def ordered(self, view: View, moves: Sequence[Move]) -> Sequence[Move]:
        return coaching.ordered(self.theatre, state_of(view), moves)

    def caution(self, view: View, move: Move) -> str | None:
        return coaching.caution(self.theatre, state_of(view), move)

    def narrate(self, event: Event) -> Story:
        return narration.narrate(self.theatre, event)

    def verdict(self, view: View) -> Card:
        return verdict.verdict(self.theatre, state_of(view))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self.theatre)
