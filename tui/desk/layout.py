"""Shares the screen out among the map and the panels, giving each more as the terminal grows."""

from maproom.core.scene import Card, Figure
from maproom.tui import palette
from maproom.tui.board.picture import Highlights
from maproom.tui.board.viewport import Viewport
from maproom.tui.desk import bars
from maproom.tui.desk.panels import Panels
from maproom.tui.focus import Focus
from maproom.tui.palette import Look
from maproom.tui.session import Sitting
from maproom.tui.sheet import Line, Sheet, Span
from maproom.tui.typeset import heading
from maproom.tui.widgets.keyline import Keys

MAP_TOP = 1
_BARS = 3
_SIDEBAR = (24, 50)  # least and most columns
_LOG_COLUMN = 34  # the least worth a column of its own
_TALL = 34  # rows enough for a log under the map
_SELECTION_ROWS = 6
_LOG_ROWS = 4
_FULL_TROOPS = 31  # columns for a troop with a row to itself


class Desk:
    def __init__(self, session: Sitting, look: Look) -> None:
        self._scenario = session.match.game.scenario
        self.viewport = Viewport(session.presenter.map, self._scenario, look)
        self.panels = Panels(self._scenario, look)
        self.lines_shown = 0
        """Of a report that has more to come; else 0."""

    def draw(self, focus: Focus, notice: Span | None, keys: Keys, width: int, height: int) -> Sheet:
        sheet = Sheet(width, height)
        body = max(height - _BARS, 1)
        sidebar = min(max(_SIDEBAR[0], (width - 80) // 4 + _SIDEBAR[0]), _SIDEBAR[1])
        log_rows = body // 6 if body >= _TALL else 0
        highlights = focus.highlights()
        board = self.viewport.draw(focus.scene, highlights, max(width - sidebar - 1, 1), body - log_rows)
        sheet.paste(0, MAP_TOP, board)

        x, spare = board.width + 1, width - board.width - 1
        under, log_placed = body - board.height, True
        if spare >= sidebar + _LOG_COLUMN + 2:
            self._log(sheet, focus, x + sidebar + 2, MAP_TOP, spare - sidebar - 3, body)
        elif under >= 3:
            self._log(sheet, focus, 1, MAP_TOP + board.height, board.width - 1, under)
            sidebar = spare - 1
        else:
            sidebar, log_placed = spare - (spare > _SIDEBAR[0]), False
        lines = self._sidebar(focus, highlights, sidebar, body, with_log=not log_placed)
        sheet.paste(x, MAP_TOP, Sheet.of(lines, sidebar, body))
        sheet.paste(0, 0, bars.header(self._scenario, focus.scene, width))
        sheet.paste(0, height - 2, bars.footer(focus, notice, keys, width))
        return sheet

    def _log(self, sheet: Sheet, focus: Focus, x: int, y: int, width: int, height: int) -> None:
        sheet.paste(x, y, Sheet.of(self._log_panel(focus, width, height), width, height))

    def _log_panel(self, focus: Focus, width: int, height: int) -> list[Line]:
        title = [heading("Log", width)] * (height > 1)
        return title + self.panels.log(focus.session.log(), width, height - len(title))

    def _sidebar(self, focus: Focus, highlights: Highlights, width: int, height: int, *, with_log: bool) -> list[Line]:
        scene, panels = focus.scene, self.panels
        tall = height >= _TALL
        gap: list[Line] = [[]] * tall
        troops = panels.roll_call(scene, highlights, width)
        if focus.mode in ("report", "over"):
            lines = self._report(focus, focus.card(), width, height)
            full = panels.order_of_battle(scene, highlights, width) if width >= _FULL_TROOPS else troops
            troops = next((each for each in (full, troops) if len(lines) + len(each) < height), [])
            return lines + [[]] * (height - len(lines) - len(troops)) + troops

        selection = focus.card()
        card = panels.type.card(selection, width)
        least = _SELECTION_ROWS + 2 * tall
        hand = [heading(scene.hand.title, width), *panels.type.blocks(scene.hand.blocks, width)] * bool(
            scene.hand.blocks
        )
        # Where a preview has warnings, they are how things would then stand; today's beside them would confuse.
        outdated = any(isinstance(block, Figure) and block.tone == "warning" for block in selection.blocks)
        warnings = panels.type.blocks(() if outdated else scene.warnings, width)
        full = panels.order_of_battle(scene, highlights, width) if width >= _FULL_TROOPS else troops
        if least + len(full) + len(hand) + 3 + _LOG_ROWS * with_log <= height:
            troops = full
        if not tall:
            hand = hand[: max(3, height - least - len(troops) - 3)]
        foot = [*hand, *gap, *troops]
        # The foot stays put as the cursor moves. Between it and the card, warnings come before the log.
        card += [[]] * (least - len(card))
        room = height - len(foot) - len(card)
        room = max(room, min(len(warnings), 2))
        middle = warnings[:room]
        if len(warnings) > room > 1:
            middle[-1] = [(" Press t for more", palette.TONES["warning"])]
        for panel in scene.panels:
            lines = [heading(panel.title, width), *panels.type.blocks(panel.blocks, width), *gap]
            if len(middle) + len(lines) + _LOG_ROWS * with_log <= room:
                foot, room = lines + foot, room - len(lines)
        if with_log and room > len(middle):
            middle += self._log_panel(focus, width, room - len(middle))
        top = card + middle
        if len(top) + len(foot) > height:
            foot = troops
        return (top + [[]] * (height - len(top) - len(foot)) + foot)[:height]

    def _report(self, focus: Focus, card: Card, width: int, height: int) -> list[Line]:
        lines = self.panels.type.card(card, width, airy=True)
        if len(lines) > height or (height >= _TALL and len(lines) > height // 2):
            lines = self.panels.type.card(card, width)
        lines = lines[focus.read_lines :]
        self.lines_shown = max(height - 1, 1) if len(lines) > height else 0
        return [*lines[: self.lines_shown], [("▼ more", palette.KEY)]] if self.lines_shown else lines
