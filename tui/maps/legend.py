"""Lays out the legend of a map, for the help pages."""

from collections.abc import Iterator

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.scenario import Scenario
from maproom.tui.maps.counters import BATTLE, kind_symbol, mark_symbols
from maproom.tui.maps.legend_entry import SAMPLE_COUNTER, LegendEntry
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
    entries = list(_counter_entries(presenter, display_options))
    entries += viewport_for(presenter.map, scenario, display_options).legend_entries(presenter)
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


def _counter_entries(presenter: AnyPresenter, display_options: DisplayOptions) -> Iterator[LegendEntry]:
    """The kinds and the nations of a game whose counters show no ids."""
    infantry = kind_symbol("infantry", display_options)
    if presenter.counter_figure:
        yield LegendEntry(f"{infantry}3", SAMPLE_COUNTER, f"a unit's kind, and {presenter.counter_figure}")
    for kind, name in presenter.counter_kinds.items():
        yield LegendEntry(kind_symbol(kind, display_options), SAMPLE_COUNTER, name)
    for nation in presenter.nations:
        sign = "" if display_options.colour else nation.sign
        style = SAMPLE_COUNTER._replace(background=palette.SIDE_COLOURS[nation.colour].counter)
        yield LegendEntry(f"{infantry}3{sign}", style, nation.name)
