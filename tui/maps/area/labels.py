"""Writes each area's title, counters and other words. What it has written once it keeps, so that a frame is quick."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from maproom.core.display.scene import Counter, Scene, Space
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import Area
from maproom.core.maps.geometry import Point, Rect, rect_around
from maproom.tui.maps.area.colours import highlighted
from maproom.tui.maps.area.layout import AreaLayout, CounterSize, lay_out
from maproom.tui.maps.area.outline import Outline
from maproom.tui.maps.area.overflow import with_overflow, with_wider_rows
from maproom.tui.maps.area.titles import TitleWriter
from maproom.tui.maps.counters import BATTLE, id_only, mark_symbols
from maproom.tui.maps.highlights import CHANGED, Highlights, counter_style
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Size, clipped, width_of
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle, SideColours

LINK = "»"
"""Comes before the names of the neighbours that an area doesn't touch."""

_BOX_FOR_LARGE_COUNTERS = Size(11, 3)  # half of the areas must have one so large
_BADGE_WIDTH = len(" 72%")


class _Words(NamedTuple):
    """A line, and the cell that it starts in."""

    x: int
    y: int
    line: Line

    @property
    def box(self) -> Rect:
        return Rect(self.x, self.y, width_of(self.line), 1)


class _Look(NamedTuple):
    """All that a frame's highlights can change of one area's label."""

    highlight: int | None = None
    badge: str = ""
    cursor: str | None = None
    """The area or one of its counters, if the cursor is there."""
    lit: frozenset[str] = frozenset()
    held: frozenset[str] = frozenset()
    is_changed: bool = False
    is_neighbour: bool = False
    links_to_neighbours: bool = False


class Labels:
    """The labels of one scene on one outline."""

    def __init__(
        self,
        outline: Outline,
        scenario: Scenario,
        scene: Scene,
        colours: Mapping[str, SideColours],
        display_options: DisplayOptions,
    ) -> None:
        self._outline = outline
        self._scenario = scenario
        self._colours = colours
        self._display_options = display_options
        self._areas = {area.id: area for area in outline.map.areas}
        self._spaces = {space.id: space for space in scene.spaces}
        self._links = _links(outline)
        self._counters: dict[str | None, list[Counter]] = defaultdict(list)
        for counter in scene.counters:
            self._counters[counter.space].append(counter)
        self._names = {area: {area, *(counter.id for counter in self._counters[area])} for area in self._areas}
        self._area_of: dict[str | None, str] = {name: area for area, names in self._names.items() for name in names}
        self._kept: dict[tuple[str, _Look], list[_Words]] = {}

        self.counter_size = _counter_size(outline)
        self.layouts = {area: self._lay_out(area, outline.box_choices[area]) for area in self._areas}
        if outline.allows_overflow:
            self._overflow()
        self.blocks: dict[str, Rect] = {}
        """For each area, the rectangle round its words and the room that its title may grow into."""
        self.written: set[Point] = set()
        """The cells of those words, and of the spaces between them, while nothing is highlighted."""
        self.reserved: set[Point] = set()
        """Those, and the cells that a title may grow into."""
        for area in self._areas:
            self._measure(area)

    def text_of(self, area: str) -> str:
        """All that is written on an area, while it isn't highlighted."""
        return " ".join(text for words in self._words(area, _Look()) for text, _ in words.line)

    def box_of_words(self, area: str) -> Rect:
        """The rectangle round them, while it isn't highlighted."""
        return rect_around([words.box for words in self._words(area, _Look())])

    def counter_boxes(self) -> dict[str, Rect]:
        """Where each counter is, or the count that stands for it."""
        boxes = {}
        for layout in self.layouts.values():
            for placed in layout.counters:
                boxes[placed.counter.id] = placed.box
        for layout in self.layouts.values():
            if layout.hidden_count:
                for counter in layout.hidden:
                    boxes[counter.id] = layout.hidden_count
        return boxes

    def area_of(self, name: str | None) -> str | None:
        """The area that has this id, or that has the counter with it."""
        return self._area_of.get(name)

    def draw(
        self,
        grid: CellGrid,
        areas: Iterable[str],
        highlights: Highlights,
        grounds: Mapping[str, int],
        neighbours: Set[str] = frozenset(),
    ) -> None:
        """`grounds` has the highlight of each area that has one. The cursor's label comes last, for its brackets."""
        cursor_words: list[_Words] = []
        for area in areas:
            names = self._names[area]
            look = _Look(
                grounds.get(area),
                highlights.badge(area),
                highlights.cursor if highlights.cursor in names else None,
                highlights.lit & names,
                highlights.held & names,
                area in highlights.changed,
                area in neighbours,
                area in self._links and area not in neighbours and set(self._links[area]) <= neighbours,
            )
            if look.cursor:
                cursor_words = self._words(area, look)
                continue
            for x, y, line in self._words(area, look):
                grid.write(x, y, line)
        for x, y, line in cursor_words:
            grid.write(x, y, line)

    # Where the words go

    def _lay_out(self, area: str, boxes: Sequence[Rect]) -> AreaLayout:
        space = self._spaces[area]
        if space.lines:  # they take all but the title's row
            box = max(boxes, key=lambda box: (min(box.height, 1 + len(space.lines)), box.width))
            title_only = lay_out([box._replace(height=1)], 0, [], self._display_options, self.counter_size)
            return title_only._replace(box=box)
        least_title = self._emblem(space) + area + self._marks(space)
        return lay_out(boxes, len(least_title), self._counters[area], self._display_options, self.counter_size)

    def _overflow(self) -> None:
        outline = self._outline
        layouts = with_overflow(outline, self.layouts, lambda area, box: self._lay_out(area, [box]))
        titles = {area.id: self._wanted_title_width(area) for area in outline.map.areas}
        names = {} if outline.map.named else {area.id: cell_len(area.short or area.name) for area in outline.map.areas}
        self.layouts = with_wider_rows(outline, layouts, titles, names)

    def _wanted_title_width(self, area: Area) -> int:
        """For its name, on a map of names; else for its id and its points, or its odds."""
        space = self._spaces[area.id]
        details = len(self._emblem(space) + self._marks(space) + CHANGED.symbol)
        if self._outline.map.named:
            return details + max(cell_len(area.name), len(area.id) + _BADGE_WIDTH)
        return details + len(area.id) + max(len(f" {area.vp} "), _BADGE_WIDTH)

    def _measure(self, area: str) -> None:
        rows: dict[int, list[Rect]] = defaultdict(list)
        for words in self._words(area, _Look()):
            rows[words.y].append(words.box)
        boxes = [rect_around(row) for row in rows.values()]
        for box in boxes:
            self.written.update(box.cells())
        title = self.layouts[area].title
        grown = min(rect_around(rows[title.y]).width + _BADGE_WIDTH, title.width)
        boxes.append(Rect(title.x + (title.width - grown) // 2, title.y, grown, 1))
        for box in boxes:
            self.reserved.update(box.cells())
        self.blocks[area] = rect_around(boxes)

    # The words

    def _words(self, area: str, look: _Look) -> list[_Words]:
        if (area, look) not in self._kept:
            self._kept[area, look] = list(self._write(self._areas[area], look))
        return self._kept[area, look]

    def _write(self, area: Area, look: _Look) -> Iterator[_Words]:
        background = palette.SEA.background if area.sea else self._colours[area.id].ground
        if look.highlight is not None:
            background = highlighted(background, look.highlight)
        title_words = list(self._title_words(area, look, background))
        rows_used = {words.y for words in title_words}  # a badge may have taken the spare row
        yield from (words for words in self._link_words(area, look, background) if words.y not in rows_used)
        yield from title_words
        yield from self._own_lines(area, background)
        yield from self._counter_words(self.layouts[area.id], look)

    def _link_words(self, area: Area, look: _Look, background: int) -> Iterator[_Words]:
        """Names the neighbours that an area doesn't touch, if it has a spare row."""
        linked = self._links.get(area.id)
        spare_row = self.layouts[area.id].spare_row
        if not (linked and spare_row and self._outline.map.named):
            return
        if look.links_to_neighbours:
            style = palette.NEIGHBOUR
        elif background == palette.SEA.background:
            style = palette.SEA_NAME
        else:
            style = CellStyle(palette.PLACE_NAME, background)
        yield _centred(spare_row, [(self._signpost(linked, spare_row.width), style)])

    def _signpost(self, linked: Sequence[str], width: int) -> str:
        """The short names of some areas; their ids only if those don't fit."""
        names = [self._spaces[area].short for area in linked]
        by_name = LINK + ", ".join(names)
        if all(names) and cell_len(by_name) <= width:
            return by_name
        return clipped(LINK + " ".join(linked), width)

    def _title_words(self, area: Area, look: _Look, background: int) -> Iterator[_Words]:
        layout = self.layouts[area.id]
        space = self._spaces[area.id]
        marks = self._marks(space)
        if look.is_changed:
            marks += mark_symbols([CHANGED], self._display_options)
        writer = TitleWriter(area, self._emblem(space), marks, look.badge, background, is_lit=area.id in look.lit)
        if self._outline.map.named:
            line, below = writer.by_name(layout)
        else:
            line, below = writer.by_id(layout, with_name=not self._outline.is_crowded)
        if look.is_neighbour:
            (label, _), *details = line
            line = [(label, palette.NEIGHBOUR), *details]
        if below and layout.spare_row:
            yield _centred(layout.spare_row, below)
        title = _centred(layout.title, line)
        yield title
        if look.cursor == area.id:
            yield from _brackets(title.box)

    def _own_lines(self, area: Area, background: int) -> Iterator[_Words]:
        """A space's own lines of text, under its title: as many as fit."""
        layout = self.layouts[area.id]
        box = layout.box
        rows = range(layout.title.y + 1, box.y + box.height)
        for y, text in zip(rows, self._spaces[area.id].lines, strict=False):
            yield _centred(box._replace(y=y), [(clipped(text, box.width), CellStyle(palette.LABEL, background))])

    def _counter_words(self, layout: AreaLayout, look: _Look) -> Iterator[_Words]:
        highlights = Highlights(look.cursor, look.lit, look.held)
        picked = {look.cursor, *look.held}
        bracketed = [box for counter, box, _ in layout.counters if counter.id in picked]
        if layout.hidden_count:
            yield self._hidden_count(layout, layout.hidden_count, look)
            if any(counter.id in picked for counter in layout.hidden):
                bracketed.append(layout.hidden_count)
        for counter, box, text in layout.counters:
            row_number = (box.y - layout.counters[0].box.y) // box.height
            style = counter_style(self._scenario, counter, highlights, below=row_number % 2 == 1)
            for y, row in enumerate(text, start=box.y):
                yield _Words(box.x, y, [(row, style)])
        for box in bracketed:
            yield from _brackets(box)

    def _hidden_count(self, layout: AreaLayout, box: Rect, look: _Look) -> _Words:
        """Says how many counters are hidden or, if the cursor is on one of them, shows that one."""
        text = f"+{len(layout.hidden)}"
        style = palette.HIDDEN_COUNT
        if any(counter.id in look.lit for counter in layout.hidden):
            style = style._replace(foreground=palette.LIT_COUNTER_TEXT, monochrome="underline")
        for counter in layout.hidden:
            if counter.id == look.cursor:
                text = id_only(counter, self._display_options)[0]
                style = palette.CURSOR
        return _Words(box.x, box.y, [(set_cell_size(text, box.width), style)])

    def _emblem(self, space: Space) -> str:
        return self._scenario.side(space.owner).emblem if space.owner else ""

    def _marks(self, space: Space) -> str:
        marks = (BATTLE, *space.marks) if space.contested else space.marks
        return mark_symbols(marks, self._display_options)


def _links(outline: Outline) -> dict[str, list[str]]:
    """For each area that has any, the neighbours that it doesn't touch."""
    links = defaultdict(list)
    for one, other in outline.map.links:
        links[one].append(other)
        links[other].append(one)
    return links


def _counter_size(outline: Outline) -> CounterSize:
    if outline.map.small_counters:
        return "small"
    least = _BOX_FOR_LARGE_COUNTERS
    roomy = 0
    for boxes in outline.box_choices.values():
        roomy += any(box.width >= least.width and box.height >= least.height for box in boxes)
    return "large" if 2 * roomy >= len(outline.box_choices) else "usual"


def _brackets(box: Rect) -> Iterator[_Words]:
    for y in range(box.y, box.y + box.height):
        yield _Words(box.x - 1, y, [("[", palette.CURSOR)])
        yield _Words(box.x + box.width, y, [("]", palette.CURSOR)])


def _centred(box: Rect, line: Line) -> _Words:
    """A line in the middle of a box's top row."""
    return _Words(box.x + (box.width - width_of(line)) // 2, box.y, line)
