"""What the player's attention adds to a scene, on either kind of map."""

from collections.abc import Callable
from dataclasses import dataclass

from maproom.core.display.scene import Counter, Overlay
from maproom.core.engine.scenario import Scenario
from maproom.tui.render import palette
from maproom.tui.render.palette import Ink

LIT, SHADED = "*", "░"
"""What stands in for a tint, without colour."""


@dataclass(frozen=True)
class Highlights:
    """Each name is that of a space or a counter."""

    cursor: str | None = None
    lit: frozenset[str] = frozenset()
    held: frozenset[str] = frozenset()
    """Already picked for the move being built."""
    badge: Callable[[str], str] = lambda space: ""
    """Asked only of the spaces that are drawn, since it may be slow."""
    arrow: tuple[str, str] | None = None
    """From one space to another, for the move being built."""
    reported: frozenset[str] = frozenset()
    """The spaces that the report being read tells of."""
    overlay: Overlay | None = None
    overview: bool = False
    """Whether a map that scrolls is to be shrunk until it is whole."""


def counter_ink(scenario: Scenario, counter: Counter, highlights: Highlights, *, below: bool = False) -> Ink:
    if counter.id == highlights.cursor or counter.id in highlights.held:
        return palette.CURSOR
    place = [side.id for side in scenario.sides].index(counter.side)
    mono = palette.COUNTER_MONO[place % len(palette.COUNTER_MONO)]
    lit = counter.id in highlights.lit
    livery = palette.SIDE_COLOURS[counter.colour]
    return Ink(palette.LIT_COUNTER if lit else 255, livery.counter_below if below else livery.counter, lit, mono)
