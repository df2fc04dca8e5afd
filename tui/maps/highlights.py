"""What is picked out on top of a scene, on either kind of map: the cursor, the choices and the move being built."""

from collections.abc import Callable

from msgspec import Struct

from maproom.core.display.scene import Arrow, Counter, Mark, Overlay, Trail
from maproom.core.display.sketch import Sketch
from maproom.core.engine.scenario import Scenario
from maproom.tui.render import palette
from maproom.tui.render.palette import CellStyle

# Without colour, these characters replace the backgrounds of lit and shaded spaces.
LIT = "*"
SHADED = "░"

CHANGED = Mark("°", "`", "changed", "it changed hands in the last turn, or a counter was lost there")


class Highlights(Struct, frozen=True):
    """What to pick out in one frame. Spaces and counters alike are named by their ids."""

    cursor: str | None = None
    lit: frozenset[str] = frozenset()
    """What the player can pick."""
    held: frozenset[str] = frozenset()
    """Already picked for the move being built."""
    badge: Callable[[str], str] = lambda space: ""
    """Gives a few characters for a space, such as the odds. It may be slow, so only drawn spaces are asked about."""
    arrow: tuple[str, str] | None = None
    """From one space to another, for the move being built."""
    reported: frozenset[str] = frozenset()
    """The spaces that the report being read is about."""
    plan_arrows: tuple[tuple[str, str], ...] = ()
    """Those of a whole plan, on an area map."""
    trails: tuple[Trail, ...] = ()
    """What the other side did in its last turn, or in the step of it that is being replayed."""
    changed: frozenset[str] = frozenset()
    """The spaces that changed hands in the last turn, and those where a counter was lost."""
    numbered: bool = False
    """Whether every space is to show its id, on a map that doesn't always."""
    overlay: Overlay | None = None
    """The spaces to shade."""
    overview: bool = False
    """Whether a map that scrolls is to be shrunk until it is whole."""


def plan_highlights(sketch: Sketch) -> Highlights:
    """A whole plan: its arrows, its counters picked up, and its targets lit."""
    targets = frozenset(sketch.targets)
    return Highlights(lit=targets, held=sketch.counters, plan_arrows=sketch.arrows, reported=targets)


def counter_style(scenario: Scenario, counter: Counter, highlights: Highlights, *, below: bool = False) -> CellStyle:
    """The style of a counter. With `below`, it is a shade apart from the counter that touches it from above."""
    if counter.id == highlights.cursor or counter.id in highlights.held:
        return palette.CURSOR
    side_number = [side.id for side in scenario.sides].index(counter.side)
    monochrome = palette.COUNTER_MONOCHROME[side_number % len(palette.COUNTER_MONOCHROME)]
    colours = palette.SIDE_COLOURS[counter.colour]
    background = colours.counter_below if below else colours.counter
    is_lit = counter.id in highlights.lit
    foreground = palette.LIT_COUNTER_TEXT if is_lit else palette.COUNTER_TEXT
    return CellStyle(foreground, background, is_lit, monochrome)


def arrow_style(arrow: Arrow) -> CellStyle:
    """The style of one of a scene's arrows, in the attacker's colour."""
    return palette.ARROW.on(palette.SIDE_COLOURS[arrow.colour].counter_below)
