"""The base of the screens on which areas are handed over and troops carried about, free of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.base import Key
from maproom.tui.screens.game.read_only_screen import ReadOnlyScreen
from maproom.tui.screens.game.selection import Selection

_NO_TROOP = "There is no troop here."

CARRYING_KEYS = (
    Key(
        "arrows",
        "Move over the map",
        {"left": "move(-1, 0)", "right": "move(1, 0)", "up": "move(0, -1)", "down": "move(0, 1)"},
    ),
    Key("space", "Hand the area to the other side", {"space": "flip"}),
    Key("enter", "Pick up a troop, or put it down. Again in the same area: the next troop there", {"enter": "lift"}),
    Key(
        "tab, shift+tab",
        "Pick up each troop in turn, on the map or off it",
        {"tab": "step(1)", "shift+tab": "step(-1)"},
    ),
)


@dataclass
class Hand:
    cursor: str
    held: str | None = None
    """The counter that has been picked up."""


class CarryingScreen(ReadOnlyScreen):
    def __init__(self, selection: Selection, display_options: DisplayOptions, hand: Hand) -> None:
        super().__init__(selection, display_options)
        self.hand = hand

    def put(self, counter: str, space: str) -> None:
        """Puts a counter down in a space, and lets go of it."""
        raise NotImplementedError

    def counter_to_take_off(self) -> str | None:
        """The counter in hand, or else the first under the cursor. With neither, it says so."""
        counter = self.hand.held or next(iter(self.selection.counters_in(self.hand.cursor)), None)
        if counter is None:
            self.show(_NO_TROOP)
        return counter

    def action_move(self, dx: int, dy: int) -> None:
        selection = self.selection
        space = self.game_layout.viewport.toward(selection.scene, self.hand.cursor, selection.spaces, (dx, dy))
        if space:
            self.hand.cursor = space
        self.show()

    def action_lift(self) -> None:
        """Puts down a troop that has been carried here, or else picks up the next one that is here."""
        hand = self.hand
        counters_here = self.selection.counters_in(hand.cursor)
        if hand.held and hand.held not in counters_here:
            self.put(hand.held, hand.cursor)
        else:
            hand.held = _next_to_hold(hand.held, counters_here, 1)
            self.show(None if counters_here else _NO_TROOP)

    def action_step(self, by: int) -> None:
        hand = self.hand
        every_counter = [counter.id for counter in self.selection.scene.counters]
        hand.held = _next_to_hold(hand.held, every_counter, by)
        if hand.held in self.selection.counters:
            hand.cursor = self.selection.counters[hand.held]
        self.show()


def _next_to_hold(held: str | None, counters: Sequence[str], by: int) -> str | None:
    """Steps round the counters, with None, for holding nothing, between the last and the first."""
    ring = [None, *counters]
    return ring[(ring.index(held) + by) % len(ring)]
