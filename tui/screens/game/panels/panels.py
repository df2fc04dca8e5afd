"""The panels beside the map: troops, what is in hand, and the log."""

from collections.abc import Sequence
from itertools import zip_longest

from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Card, Counter, HandItem, Note, Scene
from maproom.core.engine.scenario import Scenario
from maproom.tui.maps.counters import KINDS, chip, factors, signs
from maproom.tui.maps.highlights import Highlights, counter_ink
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, clipped, spread, width_of
from maproom.tui.render.look import Look
from maproom.tui.render.typeset import Typesetter, hand_item_title, heading

_FULL_LOG_WIDTH = 40
_NAMED_WIDTH = 42


class Panels:
    def __init__(self, scenario: Scenario, look: Look) -> None:
        self._scenario, self._look = scenario, look
        self.type, self.key = Typesetter(scenario), look.keys.shown

    def roll_call(self, scene: Scene, highlights: Highlights, width: int) -> list[Line]:
        """The troops on the map, in a narrow column for each side."""
        sides = self._scenario.sides
        if not scene.counters:
            return []
        size = (width + 1) // len(sides)
        columns = [
            [
                heading(side.people, size - 1, self.type.ink(side.id)),
                *(self._entry(c, highlights) for c in scene.counters if c.side == side.id and c.space),
            ]
            for side in sides
        ]
        rows = zip_longest(*columns, fillvalue=())
        return [[span for cell in row for span in spread(cell, [], size)] for row in rows]

    def order_of_battle(self, scene: Scene, highlights: Highlights, width: int) -> list[Line]:
        """Every troop, with a row to itself."""
        lines: list[Line] = []
        for side in self._scenario.sides if scene.counters else ():
            lines.append(heading(side.people, width, self.type.ink(side.id)))
            lines += (self._row(c, highlights, width) for c in scene.counters if c.side == side.id)
        return lines

    def stack(self, scene: Scene, highlights: Highlights, width: int) -> list[Line]:
        """The troops in the space under the cursor."""
        space = next((c.space for c in scene.counters if c.id == highlights.cursor), highlights.cursor)
        lines: list[Line] = []
        for counter in (counter for counter in scene.counters if space and counter.space == space):
            face = f"{counter.id:<4} {factors(counter)}{signs(counter.marks, self._look)}"
            left = [self._pointer(counter, highlights), (face, counter_ink(self._scenario, counter, highlights))]
            lines.append([*left, (f" {clipped(counter.name, width - width_of(left) - 1)}", palette.QUIET)])
        return [heading(f"In {space}", width), *lines] if lines else []

    def hand(self, hand: Card, width: int, height: int) -> list[Line]:
        """A row for each card and marker. If some must go, those that can be played stay."""
        held = [block for block in hand.blocks if isinstance(block, HandItem)]
        rest = self.type.blocks([block for block in hand.blocks if not isinstance(block, HandItem)], width)
        if len(held) + 1 > height:
            held.sort(key=lambda hand_item: not hand_item.playable)
        lines = [heading(hand.title, width), *(hand_item_title(hand_item, width) for hand_item in held), *rest]
        if len(lines) > height and held:
            lines[max(height - 1, 0) :] = [
                [(f" {self.key('k')}", palette.KEY), (" shows the whole hand", palette.QUIET)]
            ]
        return lines[: max(height, 0)] if hand.blocks else []

    def log(self, journal: Sequence[JournalEntry], width: int, height: int) -> list[Line]:
        """The latest entries that fit."""
        lines: list[Line] = []
        for told in reversed(journal):
            line = told.story.line
            if isinstance(line, Note) and width < _FULL_LOG_WIDTH:
                line = Note(clipped(told.story.brief, width - 1), line.tone, line.side)
            entry = self.type.blocks([line], width)
            if len(lines) + len(entry) > height:
                break
            lines = entry + lines
        return lines

    def _entry(self, counter: Counter, highlights: Highlights) -> Line:
        face = [(chip(counter, self._look)[0], counter_ink(self._scenario, counter, highlights))]
        where = f"{'→' if counter.came_from else ' '}{counter.space}"
        return [
            self._pointer(counter, highlights),
            *spread(face, [], 6 + (self._look.ascii and counter.side == self._scenario.sides[0].id)),
            (where, palette.TEXT),
        ]

    def _row(self, counter: Counter, highlights: Highlights, width: int) -> Line:
        ink = counter_ink(self._scenario, counter, highlights) if counter.space else palette.QUIET
        figures = (
            f"{KINDS[counter.kind]} {counter.value}" if counter.speed is None and not counter.face else factors(counter)
        )
        face = f" {counter.id:<5} {figures}{signs(counter.marks, self._look):<1}"
        where = f"{counter.came_from}→{counter.space}" if counter.came_from else counter.space or ""
        left = [self._pointer(counter, highlights), (face, ink), (f" {where:<7}", palette.TEXT)]
        status = [(counter.status, palette.TONES["warning"] if counter.marks else palette.QUIET)]
        if width >= _NAMED_WIDTH:
            room = width - width_of(left) - width_of(status) - 2
            left.append((f" {clipped(counter.name, room)}", palette.QUIET))
        return spread(left, status, width)

    def _pointer(self, counter: Counter, highlights: Highlights) -> tuple[str, palette.Ink]:
        if counter.id == highlights.cursor or counter.id in highlights.held:
            return "►", palette.KEY
        return "·" if counter.id in highlights.lit else " ", palette.KEY
