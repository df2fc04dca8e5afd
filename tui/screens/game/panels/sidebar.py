"""The column beside the map: the choices, the card for the cursor, and as many other panels as fit."""

from maproom.core.display.scene import Card, Figure, Scene
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import heading
from maproom.tui.screens.game.panels.choices import choices
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.selection import Selection

TALL = 34  # rows enough for a log under the map
_SELECTION_ROWS = 6
_LOG_ROWS = 4
_FULL_TROOPS = 31  # columns for a troop with a row to itself
_LONGEST_ROLL = 40  # counters


class Sidebar:
    def __init__(self, panels: Panels) -> None:
        self._panels, self._type = panels, panels.type

    def log(self, selection: Selection, width: int, height: int) -> list[Line]:
        title = [heading("Log", width)] * (height > 1)
        return title + self._panels.log(selection.session.log(), width, height - len(title))

    def reading(self, selection: Selection, highlights: Highlights, width: int, height: int) -> tuple[list[Line], int]:
        """A report; and how many of its lines are shown, if it has more to come."""
        card = selection.card()
        lines = self._type.card(card, width, airy=True)
        if len(lines) > height or (height >= TALL and len(lines) > height // 2):
            lines = self._type.card(card, width)
        lines = lines[selection.read_lines :]
        if len(lines) > height:
            shown = max(height - 1, 1)
            return [*lines[:shown], [("▼ more", palette.KEY)]], shown
        rolls = self._rolls(selection, highlights, width)
        troops = next((each for each in rolls if len(lines) + len(each) < height), [])
        return lines + [[]] * (height - len(lines) - len(troops)) + troops, 0

    def playing(
        self, selection: Selection, highlights: Highlights, width: int, height: int, *, with_log: bool
    ) -> list[Line]:
        scene, tall = selection.scene, height >= TALL
        gap: list[Line] = [[]] * tall
        subject = selection.card()
        stack = self._panels.stack(scene, highlights, width) if _is_crowded(selection) else []
        stacked = {counter.id for counter in scene.counters if stack and counter.space == highlights.cursor}
        unlisted = (each for each in subject.blocks if not (isinstance(each, Figure) and each.label in stacked))
        card = self._type.card(Card(subject.title, tuple(unlisted)), width) + stack
        listed = choices(selection, self._panels.key("m"), width, height // 3 + 1)
        least = _SELECTION_ROWS + 2 * tall + len(listed)
        card = listed + card
        # The foot stays put as the cursor moves. Between it and the card, warnings come before the log.
        card += [[]] * (least - len(card))
        # Where a preview has warnings, they are how things would then stand; today's beside them would confuse.
        outdated = any(isinstance(block, Figure) and block.tone == "warning" for block in subject.blocks)
        warnings = self._type.blocks(() if outdated else scene.warnings, width)

        full, troops = self._rolls(selection, highlights, width)
        hand = self._panels.hand(scene.hand, width, height)
        if least + len(full) + len(hand) + 3 + _LOG_ROWS * with_log <= height:
            troops = full
        if selection.hand_items:
            hand = self._panels.hand(scene.hand, width, height - len(card + gap + troops + warnings[:2]))
        elif not tall:
            hand = hand[: max(3, height - least - len(troops) - 3)]
        foot = [*hand, *gap, *troops]
        room = max(height - len(foot) - len(card), min(len(warnings), 2))
        middle = warnings[:room]
        if len(warnings) > room > 1:
            middle[-1] = [(f" Press {self._panels.key('t')} for more", palette.TONES["warning"])]
        extra = self._extra(scene, gap, width, room - len(middle) - _LOG_ROWS * with_log)
        foot, room = extra + foot, room - len(extra)
        if with_log and room > len(middle):
            middle += self.log(selection, width, room - len(middle))
        top = card + middle
        if len(top) + len(foot) > height:
            foot = troops
        return (top + [[]] * (height - len(top) - len(foot)) + foot)[:height]

    def _extra(self, scene: Scene, gap: list[Line], width: int, room: int) -> list[Line]:
        """Those of the scene's other panels that fit."""
        shown: list[Line] = []
        for panel in scene.panels:
            lines = [heading(panel.title, width), *self._type.blocks(panel.blocks, width), *gap]
            if len(shown) + len(lines) <= room:
                shown = lines + shown
        return shown

    def _rolls(self, selection: Selection, highlights: Highlights, width: int) -> tuple[list[Line], list[Line]]:
        """The troops in full, where the width allows, and in brief."""
        if _is_crowded(selection):
            return [], []
        brief = self._panels.roll_call(selection.scene, highlights, width)
        return self._panels.order_of_battle(
            selection.scene, highlights, width
        ) if width >= _FULL_TROOPS else brief, brief


def _is_crowded(selection: Selection) -> bool:
    return selection.scrolls or len(selection.scene.counters) > _LONGEST_ROLL
