"""Sets a game's cards as lines of a given width."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len, chop_cells

from maproom.core.display.scene import Block, Card, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Throw
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, spread, width_of
from maproom.tui.render.palette import Ink

PLAYABLE = "•"

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_SOURCE_WIDTH = len("reconstructed  ")
_LONGEST_BAR = 20


def wrap(text: str, width: int) -> list[str]:
    """By cells, where `textwrap` counts characters."""
    lines: list[str] = []
    for word in filter(None, re.split(r"[ \t\n]", text)):
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return lines


def heading(text: str, width: int, ink: Ink = palette.QUIET) -> Line:
    text = clipped(text, width)
    return [(text, ink), (" " + "─" * (width - cell_len(text) - 1), palette.FAINT)]


def gauge(share: float, width: int, ink: Ink, rest: Ink = palette.FAINT) -> list[Span]:
    filled = round(share * width)
    return [("━" * filled, ink), ("─" * (width - filled), rest)]


def hand_item_title(hand_item: HandItem, width: int) -> Line:
    count = f" ×{hand_item.count}" * (hand_item.count > 1)
    cost = clipped(hand_item.cost, width // 3)
    name = clipped(hand_item.name, width - cell_len(cost + count) - 1 - bool(cost)) + count
    ink = palette.TONES["strong" if hand_item.playable else "plain"]
    return spread([(PLAYABLE if hand_item.playable else " ", palette.KEY), (name, ink)], [(cost, palette.QUIET)], width)


class Typesetter:
    def __init__(self, scenario: Scenario) -> None:
        self._inks = {
            side.id: Ink(palette.SIDE_COLOURS[side.colour].text, palette.BACKGROUND) for side in scenario.sides
        }

    def ink(self, side: Side | None) -> Ink:
        return palette.TEXT if side is None else self._inks[side]

    def card(self, card: Card, width: int, *, airy: bool = False) -> list[Line]:
        title: list[Line] = [[(line, palette.TITLE)] for line in wrap(card.title, width)]
        return title + [[]] * airy + self.blocks(card.blocks, width, airy=airy)

    def blocks(self, blocks: Sequence[Block], width: int, *, airy: bool = False) -> list[Line]:
        """With `airy`, a blank line stands between paragraphs."""
        groups: list[list[Line]] = []
        for _, run in groupby(blocks, key=type):
            same = list(run)
            if table := [block for block in same if isinstance(block, Figure)]:
                groups.append(list(self._table(table, width)))
            else:
                groups += (list(self._block(block, width)) for block in same)
        lines: list[Line] = []
        for group in groups:
            lines += [[]] * bool(airy and lines) + group
        return lines

    def _block(self, block: Block, width: int) -> Iterator[Line]:
        match block:
            case Heading(text):
                yield heading(text, width)
            case Note(text, "warning"):
                for index, line in enumerate(wrap(text, width - 1)):
                    yield [(f"{' ' if index else '!'}{line}", palette.TONES["warning"])]
            case Note(text, tone, None):
                yield from ([(line, palette.TONES[tone])] for line in wrap(text, width))
            case Note(text, tone, side):
                for index, line in enumerate(wrap(text, width - 1)):
                    yield [(" " if index else "▌", self.ink(side)), (line, palette.TONES[tone])]
            case Gauge(label, chance):
                figure = f"{percent(chance):>4}"
                size = min(_LONGEST_BAR, max(width - 18, 0))
                bar = [*gauge(chance, size, palette.TITLE), (figure, palette.TONES["strong"])]
                yield spread([(clipped(label, width - size - 5), palette.TEXT)], bar, width)
            case Rule(source, text):
                for index, line in enumerate(wrap(text, width - _SOURCE_WIDTH)):
                    tag = ("" if index else source).ljust(_SOURCE_WIDTH)
                    yield [(tag, palette.SOURCES[source]), (line, palette.TEXT)]
            case Throw():
                yield from self._throw(block, width)
            case Dice(side, label, faces, score):
                dice = [span for face in faces for span in ((f" {face} ", palette.DIE), (" ", palette.TEXT))]
                total = [(f"= {score}", palette.TITLE)]
                yield spread(
                    [(clipped(label, width - width_of([*dice, *total]) - 1), self.ink(side))], [*dice, *total], width
                )
            case HandItem():
                yield hand_item_title(block, width)
                yield from ([(f" {line}", palette.QUIET)] for line in wrap(block.text, width - 1))

    def _table(self, rows: Sequence[Figure], width: int) -> Iterator[Line]:
        """Rows of several values line up in columns."""
        columns = range(max(len(row.values) for row in rows))
        sizes = [max(cell_len(row.values[c]) for row in rows if c < len(row.values)) for c in columns]
        for row in rows:
            cells = zip(row.values, sizes, strict=False)
            padded = "  ".join(" " * (size - cell_len(value)) + value for value, size in cells)
            values = padded if len(row.values) > 1 else "".join(row.values)
            ink = palette.TONES[row.tone]
            label, label_ink = "!" * (row.tone == "warning") + row.label, self.ink(row.side) if row.side else ink
            if cell_len(label) + cell_len(values) >= width:
                *above, label = wrap(label, width) or [""]
                if cell_len(label) + cell_len(values) >= width:
                    above, label = [*above, label], ""
                yield from ([(line, label_ink)] for line in above)
            yield spread([(label, label_ink)], [(values, ink)], width, ink)

    def _throw(self, throw: Throw, width: int) -> Iterator[Line]:
        width = min(width, 32)
        sums = [(label, f"{value:+d}") for label, value in throw.modifiers]
        yield spread([(throw.label, self.ink(throw.side))], [(str(throw.total), palette.TITLE)], width)
        face = _PIPS[throw.die]
        for index, (label, value) in enumerate([("Die", str(throw.die)), *sums, *[("", "")] * (2 - len(sums))]):
            die = [(f" {face[index]} ", palette.DIE) if index < len(face) else (" " * 7, palette.TEXT)]
            text = f" {clipped(label, width - width_of(die) - 4)}"
            yield spread([*die, (text, palette.TEXT)], [(value, palette.TEXT)], width)
