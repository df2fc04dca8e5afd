"""Lays out the legend of a map, for the help pages."""

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.scenario import Scenario
from maproom.tui.maps.counters import BATTLE, mark_symbols
from maproom.tui.maps.legend_entry import LegendEntry
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, justified
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.typeset import wrap

_TERM_WIDTH = 17


def definition_lines(term: Line, meaning: str, width: int) -> list[Line]:
    """A term, with its meaning wrapped in a column to its right."""
    lines: list[Line] = []
    for text in wrap(meaning, width - _TERM_WIDTH):
        margin = [] if lines else term
        lines.append([*justified(margin, [], _TERM_WIDTH), (text, palette.TEXT)])
    return lines


def legend(scenario: Scenario, presenter: AnyPresenter, display_options: DisplayOptions, width: int) -> list[Line]:
    """Explains all that a game draws on its map."""
    entries = viewport_for(presenter.map, scenario, display_options).legend_entries(presenter.faces)
    entries.append(LegendEntry("[  ]", palette.CURSOR, "the cursor"))
    for mark in (BATTLE, *presenter.marks):
        entries.append(LegendEntry(mark_symbols([mark], display_options), palette.KEY, f"{mark.name}: {mark.effect}"))

    lines: list[Line] = []
    for entry in entries:
        lines += definition_lines([(entry.sample, entry.style)], entry.meaning, width)
    lines.append([])
    look_key = display_options.keys.shown("i")
    note = f"In a crowd, a counter may show only its name or its value. Press {look_key} to look closer."
    lines += [[(text, palette.QUIET)] for text in wrap(note, width)]
    return lines
