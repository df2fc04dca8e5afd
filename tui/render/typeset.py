"""Lays out a game's cards as styled lines of a given width."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from rich.cells import cell_len, chop_cells

from maproom.core.display.scene import Block, Card, Dice, Figure, Gauge, HandItem, Heading, Note, Rule, Throw
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, justified, width_of
from maproom.tui.render.palette import CellStyle

PLAYABLE = "•"
"""Marks what can be played from the hand now."""

_WORD = re.compile(r"[^ \t\n]+")
_WIDEST_CHARACTER = 2

_DIE_FACES = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_DIE_WIDTH = len(" ●   ● ")
_MODIFIER_WIDTH = len(" +1")
_WIDEST_THROW = 32  # any wider, and the numbers are too far from their labels

_SOURCE_WIDTH = len("reconstructed  ")
_PERCENT_WIDTH = len("100%")
_GAUGE_TEXT_WIDTH = 18  # kept for a gauge's label and percentage, before its bar has any
_SHORTEST_BAR = 3
_LONGEST_BAR = 20
_PARAGRAPHS_KEPT = 512  # several screens of them


def wrap(text: str, width: int) -> list[str]:
    """Breaks text into lines of at most this many cells. Any run of spaces, tabs and newlines is one space.

    No library does the same. `textwrap` counts characters, not cells. Rich and Textual keep runs of spaces and
    newlines, treat a no-break space as white space, and take about twice as long.
    """
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, _WIDEST_CHARACTER))
    return lines


def heading(text: str, width: int, style: CellStyle = palette.QUIET) -> Line:
    """The text, with a rule that fills the rest of the width."""
    text = clipped(text, width)
    rule = f" {'─' * width}"[: width - cell_len(text)]
    return [(text, style), (rule, palette.FAINT)]


def heading_with_key(text: str, key: str, width: int) -> Line:
    """The heading of a panel that shows only a part, ending in the key that shows it all."""
    pointer = [(f" {key}", palette.KEY), (" all", palette.QUIET)]
    return [*heading(text, width - width_of(pointer)), *pointer]


def gauge(share: float, width: int, style: CellStyle, rest_style: CellStyle = palette.FAINT) -> list[Span]:
    """A bar, with a share of it from 0 to 1 filled."""
    filled = round(share * width)
    return [("━" * filled, style), ("─" * (width - filled), rest_style)]


def hand_item_title(item: HandItem, width: int) -> Line:
    """A line for a card or a marker in the hand: whether it is playable, its name, how many are held, and its cost."""
    bullet = PLAYABLE if item.playable else " "
    count = f" ×{item.count}" if item.count > 1 else ""
    cost = clipped(item.cost, width // 3)
    if cell_len(f"{bullet}{item.name}{count} {cost}") > width:
        cost = ""  # the name matters more
    name_width = width - len(bullet) - cell_len(cost + count)
    if cost:
        name_width -= 1  # for a space before it
    name = clipped(item.name, name_width) + count
    name_style = palette.TONES["strong" if item.playable else "plain"]
    return justified([(bullet, palette.KEY), (name, name_style)], [(cost, palette.QUIET)], width)


class Typesetter:
    """Lays out cards and blocks, in the colours of a scenario's sides."""

    def __init__(self, scenario: Scenario) -> None:
        self._side_styles = {
            side.id: CellStyle(palette.SIDE_COLOURS[side.colour].text, palette.BACKGROUND) for side in scenario.sides
        }
        # Between two keys nearly every paragraph stays the same, so each is set only once.
        self._paragraph = lru_cache(_PARAGRAPHS_KEPT)(self._set_paragraph)

    def style(self, side: Side | None) -> CellStyle:
        """The style of text about a side, or of plain text for None."""
        if side is None:
            return palette.TEXT
        return self._side_styles[side]

    def card(self, card: Card, width: int, *, spaced: bool = False) -> list[Line]:
        """The lines of a card's title and blocks. With `spaced`, a blank line stands between paragraphs."""
        lines: list[Line] = [[(text, palette.TITLE)] for text in wrap(card.title, width)]
        if spaced:
            lines.append([])
        return lines + self.blocks(card.blocks, width, spaced=spaced)

    def blocks(self, blocks: Sequence[Block], width: int, *, spaced: bool = False) -> list[Line]:
        """The lines of some blocks. With `spaced`, a blank line stands between paragraphs."""
        lines: list[Line] = []
        for paragraph in self._paragraphs(blocks, width):
            if spaced and lines:
                lines.append([])
            lines.extend(paragraph)
        return lines

    def _paragraphs(self, blocks: Sequence[Block], width: int) -> Iterator[Sequence[Line]]:
        """A run of figures makes one table. Any other block is a paragraph by itself."""
        for kind, run in groupby(blocks, key=type):
            if kind is Figure:
                yield self._paragraph(tuple(run), width)
            else:
                for block in run:
                    yield self._paragraph((block,), width)

    def _set_paragraph(self, blocks: tuple[Block, ...], width: int) -> Sequence[Line]:
        figures = [block for block in blocks if isinstance(block, Figure)]
        return tuple(self._table(figures, width) if figures else self._block(blocks[0], width))

    def _block(self, block: Block, width: int) -> Iterator[Line]:
        match block:
            case Heading(text):
                *lines_above, last = wrap(text, width) or [""]
                for line in lines_above:
                    yield [(line, palette.QUIET)]
                yield heading(last, width)
            case Note():
                yield from self._note(block, width)
            case Gauge():
                yield from _labelled_gauge(block, width)
            case Rule():
                yield from _rule(block, width)
            case Throw():
                yield from self._throw(block, width)
            case Dice():
                yield from self._dice(block, width)
            case HandItem():
                yield hand_item_title(block, width)
                for text in wrap(block.text, width - 1):
                    yield [(f" {text}", palette.QUIET)]

    def _note(self, note: Note, width: int) -> Iterator[Line]:
        """A warning has "!" in its margin, and a note about a side has a bar in that side's colour."""
        style = palette.TONES[note.tone]
        if note.tone == "warning":
            return _hanging(("!", style), (note.text, style), width)
        if note.side is not None:
            return _hanging(("▌", self.style(note.side)), (note.text, style), width)
        return ([(text, style)] for text in wrap(note.text, width))

    def _table(self, figures: Sequence[Figure], width: int) -> Iterator[Line]:
        """Figures of several values line up in columns."""
        columns = zip_longest(*(figure.values for figure in figures), fillvalue="")
        column_widths = [max(map(cell_len, column)) for column in columns]
        for figure in figures:
            yield from self._figure(figure, _in_columns(figure.values, column_widths), width)

    def _figure(self, figure: Figure, values: str, width: int) -> Iterator[Line]:
        style = palette.TONES[figure.tone]
        label_style = self.style(figure.side) if figure.side else style
        label = f"!{figure.label}" if figure.tone == "warning" else figure.label
        if cell_len(values) <= width:
            yield from _labelled((label, label_style), [(values, style)], width)
            return
        for text in wrap(label, width):
            yield [(text, label_style)]
        yield from _hanging((" ", style), (values, style), width)

    def _throw(self, throw: Throw, width: int) -> Iterator[Line]:
        """A line for the total, and under it a picture of the die beside the numbers that add up to it."""
        width = min(width, _WIDEST_THROW)
        yield from _labelled((throw.label, self.style(throw.side)), [(str(throw.total), palette.TITLE)], width)
        face = _DIE_FACES[throw.die]
        terms = [("Die", str(throw.die))]
        label_width = width - _DIE_WIDTH - 1 - _MODIFIER_WIDTH
        for reason, amount in throw.modifiers:
            *lines_above, last = wrap(reason, label_width) or [""]
            terms += [(text, "") for text in lines_above]
            terms.append((last, f"{amount:+d}"))
        while len(terms) < len(face):
            terms.append(("", ""))
        for pips, (label, value) in zip_longest(face, terms):
            picture = (f" {pips} ", palette.DIE) if pips else (" " * _DIE_WIDTH, palette.TEXT)
            yield justified([picture, (f" {label}", palette.TEXT)], [(value, palette.TEXT)], width)

    def _dice(self, dice: Dice, width: int) -> Iterator[Line]:
        roll: list[Span] = []
        for face in dice.faces:
            roll += [(f" {face} ", palette.DIE), (" ", palette.TEXT)]
        roll.append((f"= {dice.score}", palette.TITLE))
        return _labelled((dice.label, self.style(dice.side)), roll, width)


def _labelled(label: Span, values: Line, width: int) -> Iterator[Line]:
    """A label too long to stand beside its values is wrapped. They share its last line, if there is room."""
    text, style = label
    label_room = width - width_of(values) - 1
    if cell_len(text) > label_room:
        lines_above = wrap(text, width)
        text = lines_above.pop() if lines_above and cell_len(lines_above[-1]) <= label_room else ""
        for line in lines_above:
            yield [(line, style)]
    yield justified([(text, style)], values, width)


def _hanging(tag: Span, body: Span, width: int) -> Iterator[Line]:
    """Wraps the body to the right of a tag, which only the first line has."""
    margin, margin_style = tag
    text, style = body
    for line in wrap(text, width - len(margin)):
        yield [(margin, margin_style), (line, style)]
        margin = " " * len(margin)


def _rule(rule: Rule, width: int) -> Iterator[Line]:
    source = (rule.source.ljust(_SOURCE_WIDTH), palette.SOURCES[rule.source])
    return _hanging(source, (rule.text, palette.TEXT), width)


def _labelled_gauge(block: Gauge, width: int) -> Iterator[Line]:
    bar_width = min(_LONGEST_BAR, max(width - _GAUGE_TEXT_WIDTH, 0))
    room_beside_label = width - cell_len(block.label) - 1 - _PERCENT_WIDTH
    if room_beside_label >= _SHORTEST_BAR:
        bar_width = min(bar_width, room_beside_label)
    bar = gauge(block.chance, bar_width, palette.TITLE)
    percentage = (percent(block.chance).rjust(_PERCENT_WIDTH), palette.TONES["strong"])
    return _labelled((block.label, palette.TEXT), [*bar, percentage], width)


def _in_columns(values: Sequence[str], column_widths: Sequence[int]) -> str:
    """Right-aligns each value in its column. A lone value is left as it is."""
    if len(values) == 1:
        return values[0]
    padded = []
    for value, width in zip(values, column_widths, strict=False):
        padded.append(" " * (width - cell_len(value)) + value)
    return "  ".join(padded)
