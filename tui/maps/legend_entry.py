"""What the legend of either kind of map is made of."""

from typing import NamedTuple

from maproom.tui.render import palette
from maproom.tui.render.palette import CellStyle

SAMPLE_COUNTER = CellStyle(palette.COUNTER_TEXT, palette.SIDE_COLOURS["blue"].counter, monochrome="reverse")
"""The style of the counters in a legend."""


class LegendEntry(NamedTuple):
    """A sample of something that is drawn on the map, and what it means."""

    sample: str
    style: CellStyle
    meaning: str
