"""A battle report as Markdown, with its maps drawn in text."""

import re
from collections.abc import Iterable, Iterator

from maproom.core.analysis.review import Review
from maproom.core.engine.user_text import printable
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewport import Viewport
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render.cell_grid import CellGrid, Size
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.review.chart import course_plot
from maproom.tui.screens.review.findings import Table
from maproom.tui.screens.review.report_parts import Bullets, Chart, Maps, Part, Title

_MAP_SIZE = Size(76, 26)  # with its indent, it fits a terminal of 80 columns
_PLOT_HEIGHT = 10
_CODE_INDENT = "    "  # unlike a fence, no text on a map can end it

# What Markdown would obey: anywhere in a line, at the start of one, and in a bare address.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~$@]|^[-+=](?!\d+%)|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def as_markdown(review: Review, parts: Iterable[Part], *, ascii_maps: bool) -> str:
    display_options = DisplayOptions(colour=False, ascii=ascii_maps)
    viewport = viewport_for(review.presenter.map, review.game.scenario, display_options)
    viewport.zoom(-1)  # to the plain grid, since a reader's font may not keep Braille in its columns
    paragraphs: list[str] = []
    for part in parts:
        paragraphs += _paragraphs(part, viewport, display_options)
    return "\n\n".join(paragraphs) + "\n"


def _paragraphs(part: Part, viewport: Viewport, display_options: DisplayOptions) -> Iterator[str]:
    match part:
        case Title(level, text):
            yield f"{'#' * level} {_escaped(text)}"
        case Bullets(items):
            yield "\n".join(f"- {_escaped(item)}" for item in items)
        case Table():
            yield _table(part)
        case Maps(figures):
            for figure in figures:
                yield _escaped(figure.caption)
                yield _as_code(viewport.draw(figure.marked_scene, Highlights(), *_MAP_SIZE))
        case Chart(analysis):
            yield _as_code(course_plot(analysis, display_options, _MAP_SIZE.width, _PLOT_HEIGHT))
        case str():
            yield _escaped(part)


def _as_code(grid: CellGrid) -> str:
    lines = []
    for row in grid.rows:
        text = printable("".join(character for character, _ in row)).rstrip()
        if text:
            lines.append(_CODE_INDENT + text)
    return "\n".join(lines)


def _table(table: Table) -> str:
    lines = [[_escaped(heading) for heading in table.headings], ["---"] * len(table.headings)]
    for row in table.rows:
        lines.append([_escaped(str(cell)) for cell in row])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escaped(text: str) -> str:
    """One line of plain text. A scenario's names are its author's, and must not become links, images or HTML."""
    one_line = printable(" ".join(text.split()))
    without_markup = _MARKUP.sub(r"\\\g<0>", one_line)
    return _LIST_NUMBER.sub(r"\1\\\2", without_markup)
