"""The map on which the organiser drafts a ruling. Nothing is saved until it has been previewed."""

from typing import ClassVar

from textual.binding import BindingType

from maproom.core.display.ruling_story import describe_placings
from maproom.core.display.scene import Block, Card, Note
from maproom.core.engine import rulings
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.rulings import CAPTURED, MARKER_SEPARATOR, RESERVE, Placings
from maproom.core.tournament import overrule
from maproom.core.tournament.tournament import Tournament
from maproom.tui.maps.highlights import Highlights
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.reason import PREVIEW_REASON, confirm_with_reason
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.editor.carrying import CARRYING_KEYS, CarryingScreen, Hand
from maproom.tui.screens.editor.draft import match_at
from maproom.tui.screens.game.cursor_state import Mode
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.read_only import ReadOnlySession
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Choice

_KEYS = (
    *CARRYING_KEYS,
    Key("r", "Put the troop in the reserve: off the map, and worth no VP", {"r": f"take_off('{RESERVE}')"}),
    Key("x", "Have the troop captured, for VP to the enemy", {"x,delete": f"take_off('{CAPTURED}')"}),
    Key("m", "Turn the area's marker over, as from a breached line to an intact one", {"m": "marker"}),
    Key("u", "Undo a change", {"u": "undo"}),
    Key("n", "Next: preview the changes, and give your reason", {"n": "preview"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("esc, q", "Let go of the troop, or leave the map as it was", {"escape,backspace,q": "back"}),
)


class _DraftSession(ReadOnlySession):
    @property
    def viewer(self) -> Side | None:
        return None


class _RulingSelection(Selection):
    """Shows the map with the placings made, what they change, and what stands in their way."""

    def __init__(self, tournament: Tournament, placings: Placings, hand: Hand) -> None:
        match = tournament.match
        super().__init__(_DraftSession(match_at(match.game, tournament.campaign.placed(match.state, placings))))
        self._tournament = tournament
        self._placings = placings
        self._hand = hand
        self._refusal = match.game.ruling_refusal(match.state, rulings.ruling_for(placings)) if placings else None

    @property
    def mode(self) -> Mode:
        """The sidebar is laid out as for a report, which gives the card the most room."""
        return "report"

    def card(self) -> Card:
        tournament = self._tournament
        cursor = self._hand.cursor
        owner = overrule.places_in(tournament, self.match.state)[cursor]
        blocks: list[Block] = [Note(f"{tournament.side_name(owner)}-held", side=owner)]
        if self._placings:
            blocks.append(Note(f"Changes: {describe_placings(tournament.scenario, self._placings)}.", "strong"))
            blocks.append(Note(overrule.describe_score(tournament, self.scene)))
        off_map = [f"{counter.id} ({counter.status})" for counter in self.scene.counters if not counter.space]
        if off_map:
            blocks.append(Note(f"Off the map, by Tab: {', '.join(off_map)}", "quiet"))
        return Card(f"{cursor} {self.spaces[cursor]}", tuple(blocks))

    def prompt(self) -> Prompt:
        if self._hand.held:
            return Prompt("Overrule", f"take {self._hand.held} to its area, and press Enter.")
        if self._refusal:
            return Prompt("Overrule", f"{self._refusal}.")
        if self._placings:
            return Prompt("Overrule", "change more, or press n to preview it.")
        return Prompt("Overrule", "make the map what it should be. Nothing is saved yet.")

    def highlights(self) -> Highlights:
        held = [self._hand.held] if self._hand.held else []
        return Highlights(self._hand.cursor, held=frozenset(held))


class OverruleMapScreen(CarryingScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(_KEYS)
    KEYS = _KEYS

    def __init__(self, opened: OpenTournament, placings: Placings, area: str | None) -> None:
        self._opened = opened
        self._tournament = opened.tournament
        self._places = overrule.places_in(opened.tournament)
        self._drafts = [placings]
        """The placings after each change, for undo."""
        hand = Hand(area or opened.tournament.scene.spaces[0].id)
        super().__init__(_RulingSelection(opened.tournament, placings, hand), opened.user.display_options, hand)

    def key_hints(self) -> Keys:
        if self.hand.held:
            return [("←↑↓→", "carry"), ("enter", "put down"), ("r", "reserve"), ("x", "captured"), ("esc", "let go")]
        keys = [("space", "give")]
        if self.selection.scene.counters:
            keys.append(("enter", "pick up"))
        if self._marker_here():
            keys.append(("m", "marker"))
        return [*keys, ("n", "preview"), ("u", "undo"), ("?", "help"), ("q", "back")]

    def put(self, counter: str, space: str) -> None:
        self._place(counter, space)

    def _place(self, name: str, place: str) -> None:
        """A thing that is put back where it was drops out of the ruling."""
        placings = {**self._drafts[-1], name: place}
        if place == self._places[name]:
            del placings[name]
        self.hand.held = None
        self._drafts.append(placings)
        self._show_draft()

    def _show_draft(self) -> None:
        self.selection = _RulingSelection(self._tournament, self._drafts[-1], self.hand)
        self.show()

    def action_flip(self) -> None:
        area = self.hand.cursor
        owner = overrule.places_in(self._tournament, self.selection.match.state)[area]
        self._place(area, self._tournament.sides_from(owner)[-1])

    def _marker_here(self) -> tuple[str, str] | None:
        """Returns the name of the marker under the cursor, and the value that it doesn't have."""
        for name, (_, other_value) in self._tournament.campaign.markers(self.selection.match.state).items():
            if name.startswith(f"{self.hand.cursor}{MARKER_SEPARATOR}"):
                return name, other_value
        return None

    def action_marker(self) -> None:
        marker = self._marker_here()
        if marker:
            self._place(*marker)
        else:
            self.show("There is no marker here.")

    def action_take_off(self, place: str) -> None:
        counter = self.counter_to_take_off()
        if counter:
            self._place(counter, place)

    def action_undo(self) -> None:
        if len(self._drafts) > 1:
            self._drafts.pop()
            self._show_draft()
        else:
            self.show("There is no change to undo.")

    async def action_preview(self) -> None:
        placings = self._drafts[-1]

        def change(tournament: Tournament, reason: str) -> Tournament:
            return overrule.overrule_map(tournament, placings, reason)

        def preview(tournament: Tournament) -> list[str]:
            return overrule.preview(tournament, change(tournament, PREVIEW_REASON))

        self._opened.reload()
        try:
            await confirm_with_reason(self._opened, "Overrule the map?", preview, change, then=self.action_close)
        except MaproomError as error:
            self.show(self.error_notice(error))

    async def action_back(self) -> None:
        if self.hand.held:
            self.hand.held = None
            self.show()
        elif self._drafts[-1]:
            choices = [Choice("k", "Keep going"), Choice("y", "Yes, leave", self.action_close)]
            await self.navigator.show(Dialog("Leave the map as it was?", choices, "These changes are not saved."))
        else:
            await self.action_close()


async def open_overrule_map(opened: OpenTournament, placings: Placings | None = None, area: str | None = None) -> None:
    """Opens the map with any `placings` drafted, and the cursor on `area`."""
    await opened.show(OverruleMapScreen(opened, placings or {}, area))
