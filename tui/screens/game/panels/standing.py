"""The panels that keep their places while the cursor moves, and which of them go in which room."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from maproom.core.display.questions import ASK
from maproom.core.display.scene import Card, Scene
from maproom.core.maps.geometry import Rect
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import heading_with_key
from maproom.tui.screens.game.panels.panels import Panels, side_by_side
from maproom.tui.screens.game.panels.placement import COLUMN_GAP
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.orders import PlayerOrders

_FULL_TROOPS_WIDTH = 31  # columns for a troop with a row to itself
_STRIP_COLUMN_WIDTH = 26  # at the least
_MOST_TROOPS_LISTED = 40
_ANY_NUMBER_OF_ROWS = 1000
_FEWEST_HAND_ROWS = 3
_BRIEF_ORDER_ROWS = 2  # under the title
_ROWS_FOR_OTHER_PANELS = 12  # a list of troops that would leave fewer is given in brief


class Panel(NamedTuple):
    lines: Callable[[int, int], list[Line]]
    """Sets it for a width, in no more than so many rows. It gives none if it can't be made to fit."""
    is_lesser: bool = False
    """Whether a longer log is worth more than it is."""


class Fitted(NamedTuple):
    lines: list[Line]
    left_over: list[Panel]
    gap: int = 0
    """The blank rows between one panel and the next."""


def standing_panels(panels: Panels, selection: Selection, highlights: Highlights) -> list[Panel]:
    """A position's panels, the most useful first."""
    scene = selection.scene
    found = [Panel(partial(_card, panels, card)) for card in scene.panels[:1]]
    if not has_too_many_troops(selection):
        found.append(Panel(partial(_troops, panels, scene, highlights)))
    orders = PlayerOrders(selection.session)
    names = _names_of_orders(orders)
    if names:
        found.append(Panel(partial(_orders, panels, orders.card(), names)))
    found.append(Panel(partial(_hand, panels, scene.hand)))
    found += [Panel(partial(_card, panels, card), is_lesser=True) for card in scene.panels[1:]]
    return found


def guide_panel(panels: Panels, selection: Selection) -> Panel:
    """The help for the present step, for a sidebar that would otherwise have rows to spare."""
    return Panel(partial(_card, panels, selection.session.presenter.guide(selection.view)), is_lesser=True)


def has_too_many_troops(selection: Selection) -> bool:
    return selection.scrolls or len(selection.scene.counters) > _MOST_TROOPS_LISTED


def stacked(panels: Sequence[Panel], width: int, rows: int, gap: int, log_rows: int = 0) -> Fitted:
    """Those that fit in one column, with the most useful lowest, so that it stays put when others make way.

    A lesser panel is left out unless `log_rows` would still be free.
    """
    lines: list[Line] = []
    left_over = []
    for panel in panels:
        spacing = blank_lines(gap if lines else 0)
        free_rows = rows - len(lines) - len(spacing)
        panel_lines = panel.lines(width, free_rows - log_rows if panel.is_lesser else free_rows)
        if panel_lines:
            lines = panel_lines + spacing + lines
        else:
            left_over.append(panel)
    return Fitted(lines, left_over, gap)


def fitted(panels: Sequence[Panel], width: int, rows: int, gap: int, log_rows: int = 0) -> Fitted:
    """As `stacked`, but with no gaps if they would crowd anything out."""
    close = stacked(panels, width, rows, 0, log_rows)
    if not gap:
        return close
    spaced = stacked(panels, width, rows, gap, log_rows)
    return spaced if [line for line in spaced.lines if line] == close.lines else close


def in_a_row(panels: Sequence[Panel], room: Rect) -> Fitted:
    """Those that fit whole, in columns across a room that is wide and low."""
    count = max(min((room.width + COLUMN_GAP) // (_STRIP_COLUMN_WIDTH + COLUMN_GAP), len(panels)), 1)
    pitch = (room.width + COLUMN_GAP) // count
    columns: list[list[Line]] = [[] for _ in range(count)]
    left_over = []
    for panel in panels:
        lines = panel.lines(pitch - COLUMN_GAP, _ANY_NUMBER_OF_ROWS)
        shortest = min(columns, key=len)
        if len(shortest) + len(lines) <= room.height:
            shortest += lines
        else:
            left_over.append(panel)
    return Fitted(side_by_side(columns, pitch), left_over)


def blank_lines(count: int) -> list[Line]:
    return [[] for _ in range(count)]


def _card(panels: Panels, card: Card, width: int, rows: int) -> list[Line]:
    lines = panels.titled(card, width)
    return lines if len(lines) <= rows else []


def _names_of_orders(orders: PlayerOrders) -> list[str]:
    """Of the questions that are answered without asking. Those whose orders the player has changed come first."""
    standing = [(question, order) for question, order in orders.listed() if order != ASK]
    changed = [question.name for question, order in standing if order.id != question.default]
    return changed + [question.name for question, order in standing if order.id == question.default]


def _orders(panels: Panels, orders: Card, names: Sequence[str], width: int, rows: int) -> list[Line]:
    """In full if that is short, or leaves room for the other panels. If not, only the questions' names."""
    if rows <= 1:
        return []
    brief_rows = min(_BRIEF_ORDER_ROWS, rows - 1)
    lines = panels.titled(orders, width)[1:]
    if len(lines) > max(brief_rows, rows - 1 - _ROWS_FOR_OTHER_PANELS):
        lines = panels.names_in_brief(names, width, brief_rows)
    return [heading_with_key(orders.title, panels.shown_key("n"), width), *lines]


def _hand(panels: Panels, hand: Card, width: int, rows: int) -> list[Line]:
    lines = panels.hand(hand, width)
    if len(lines) <= rows:
        return lines
    return panels.hand_in_part(hand, width, rows) if rows >= _FEWEST_HAND_ROWS else []


def _troops(panels: Panels, scene: Scene, highlights: Highlights, width: int, rows: int) -> list[Line]:
    full_rows = len(scene.counters) + len({counter.side for counter in scene.counters})
    if width >= _FULL_TROOPS_WIDTH and full_rows + _ROWS_FOR_OTHER_PANELS <= rows:
        return panels.troops_in_full(scene, highlights, width)
    lines = panels.troops_in_brief(scene, highlights, width)
    return lines if len(lines) <= rows else []
