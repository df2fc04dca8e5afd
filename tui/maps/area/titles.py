"""Chooses the fullest title that an area has room for."""

from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.maps.area_map import Area
from maproom.tui.maps.area.colours import label_colour
from maproom.tui.maps.area.layout import AreaLayout
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, width_of
from maproom.tui.render.palette import CellStyle


class Title(NamedTuple):
    """The line that labels an area. Its first span is what identifies the area."""

    line: Line
    below: Line = ()
    """For the spare row, if there is one: the name or the badge that the line has no room for."""


def fullest_name(area: Area, width: int) -> str:
    """An area's name, or else its short name, or else nothing: the first that fits."""
    if cell_len(area.name) <= width:
        return area.name
    if area.short and cell_len(area.short) <= width:
        return area.short
    return ""


class TitleWriter:
    """Puts together one area's title, for one frame.

    `emblem` is its owner's, `marks` are the symbols of its marks, and `badge` is from the highlights. Any may be empty.
    """

    def __init__(self, area: Area, emblem: str, marks: str, badge: str, background: int, *, is_lit: bool) -> None:
        self._area = area
        self._emblem = emblem
        self._background = background
        self._label_style = CellStyle(label_colour(background), background, not area.sea, _monochrome(area, is_lit))
        points_colour = palette.GOLD if background == palette.SEA.background else palette.VICTORY_POINTS
        self._points_style = CellStyle(points_colour, background, bold=True)
        self._id = (emblem + area.id, self._label_style)
        self._marks = (marks, self._points_style)
        self._has_marks = bool(marks)
        self._badge = [(badge, palette.BADGE)] if badge else []
        self._space = (" ", self._points_style)
        self._spaced_badge = [self._space, *self._badge] if badge else []

    def by_name(self, layout: AreaLayout) -> Title:
        """For a map that labels its areas by name, and by id only where that won't fit."""
        width = layout.title.width
        area = self._area
        for name in (area.name, area.short or area.name, area.id):
            line = [(self._emblem + name, self._label_style), self._marks]
            if width_of([*line, *self._spaced_badge]) <= width:
                return Title([*line, *self._spaced_badge])
            if self._badge and layout.spare_row and width_of(line) <= width:
                return Title(line, self._badge)
        return self._least(width)

    def by_id(self, layout: AreaLayout, *, with_name: bool) -> Title:
        """For a map that labels its areas by id and victory points, with the name too where there is room."""
        area = self._area
        width = layout.title.width
        points = [(f" {area.vp}", self._points_style)] if area.vp else []
        spaced_marks = [self._space, self._marks] if self._has_marks else []
        details = points + spaced_marks + self._spaced_badge
        full = [self._id, *details]

        name_style = CellStyle(palette.PLACE_NAME, self._background)
        name = fullest_name(area, width - width_of(full) - 1)
        # An empty area would rather have its whole name on a spare row than a short one here.
        prefers_spare_row = layout.spare_row is not None and name != area.name and not layout.counters
        if name and with_name and not prefers_spare_row:
            return Title([self._id, (f" {name}", name_style), *details])

        name_below: Line = ()
        if with_name and layout.spare_row:
            name_below = [(fullest_name(area, layout.spare_row.width), name_style)]
        for line in ([self._id, *points, *spaced_marks], [self._id, *points, self._marks], [self._id, self._marks]):
            if width_of([*line, *self._spaced_badge]) <= width:
                return Title([*line, *self._spaced_badge], name_below)
            if self._badge and layout.spare_row and width_of(line) <= width:
                return Title(line, self._badge)
        if self._badge:
            return self._least(width)
        return Title([self._id, self._marks], name_below)

    def _least(self, width: int) -> Title:
        """For a very narrow area. A badge never touches the id: it goes without the id first."""
        bare_id = (self._area.id, self._label_style)
        lines: list[Line] = [[bare_id, self._marks]]
        if self._badge:
            ((badge, style),) = self._badge
            lines = [
                [self._id, *self._spaced_badge],
                [bare_id, *self._spaced_badge],
                [bare_id, self._space, (badge.removesuffix("%"), style)],
                self._badge,
            ]
        for line in lines:
            if width_of(line) <= width:
                return Title(line)
        return Title([(self._area.id[:width], self._label_style)])


def _monochrome(area: Area, is_lit: bool) -> str:
    if is_lit:
        return "underline"
    return "italic" if area.sea else ""
