"""The panels beside the map: troops, what is in hand, and a game's own."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from maproom.core.display.scene import Card, Counter, HandItem, Heading, Scene
from maproom.core.engine.scenario import Scenario
from maproom.tui.maps.counters import compact_row, face, kind_symbol, mark_symbols
from maproom.tui.maps.highlights import Highlights, counter_style
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, justified, width_of
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import Typesetter, hand_item_title, heading, heading_with_key, wrap

_TROOP_NAME_WIDTH = 42  # a narrower list of troops leaves out their names
_CHIP_WIDTH = 6
_FACE_WIDTH = 9
_NAME_WIDTH = 32
_TROOP_LINES_KEPT = 256


class Panels:
    """Sets each panel as lines of a given width."""

    def __init__(self, scenario: Scenario, display_options: DisplayOptions) -> None:
        self._scenario = scenario
        self._display_options = display_options
        self.typesetter = Typesetter(scenario)
        # A key moves the pointer from one troop to another, and leaves the rest as they were.
        self._brief_line = lru_cache(_TROOP_LINES_KEPT)(self._set_brief_line)
        self._full_line = lru_cache(_TROOP_LINES_KEPT)(self._set_full_line)

    def shown_key(self, key: str) -> str:
        """The key that the player has chosen in place of a standard one."""
        return self._display_options.keys.shown(key)

    def pointer(self, key: str, does: str) -> Line:
        """A line that names the key for what there is no room for."""
        return [(f"▼ {self.shown_key(key)}", palette.KEY), (f" {does}", palette.QUIET)]

    def titled(self, card: Card, width: int) -> list[Line]:
        """One of a game's own panels. One with nothing to say has no lines."""
        if not card.blocks:
            return []
        return self.typesetter.blocks([Heading(card.title), *card.blocks], width)

    def names_in_brief(self, names: Sequence[str], width: int, rows: int) -> list[Line]:
        """As many of some names as fit in so many rows, and a count of the rest."""
        texts: list[str] = []
        for count in range(len(names), 0, -1):
            rest = f" and {len(names) - count} more" if count < len(names) else ""
            texts = list(wrap(", ".join(names[:count]) + rest, width))
            if len(texts) <= rows:
                break
        return [[(text, palette.QUIET)] for text in texts[:rows]]

    def troops_in_brief(self, scene: Scene, highlights: Highlights, width: int) -> list[Line]:
        """The troops on the map, in a narrow column for each side."""
        if not scene.counters:
            return []
        sides = self._scenario.sides
        column_width = (width + 1) // len(sides)
        columns = []
        for side in sides:
            column = [heading(side.people, column_width - 1, self.typesetter.style(side.id))]
            for counter in scene.counters:
                if counter.side == side.id and counter.space:
                    column.append(self._brief_line(counter, *self._look(counter, highlights)))
            columns.append(column if len(column) > 1 else [])
        return side_by_side(columns, column_width)

    def troops_in_full(self, scene: Scene, highlights: Highlights, width: int) -> list[Line]:
        """Every troop, on the map or off it, with a row to itself."""
        lines: list[Line] = []
        for side in self._scenario.sides:
            troops = [counter for counter in scene.counters if counter.side == side.id]
            if troops:
                lines.append(heading(side.people, width, self.typesetter.style(side.id)))
            lines += [self._full_line(counter, *self._look(counter, highlights), width) for counter in troops]
        return lines

    def stack(self, scene: Scene, highlights: Highlights, width: int) -> list[Line]:
        """The troops in the space under the cursor."""
        cursor = highlights.cursor
        space = next((counter.space for counter in scene.counters if counter.id == cursor), cursor)
        if not space:
            return []
        stack = [counter for counter in scene.counters if counter.space == space]
        if not stack:
            return []
        lines = [heading(f"In {stack[0].space_name or space}", width)]
        for counter in stack:
            lines += self._stack_lines(counter, highlights, width)
        return lines

    def hand(self, hand: Card, width: int) -> list[Line]:
        """A row for each card and marker."""
        if not hand.blocks:
            return []
        lines = [heading(hand.title, width)]
        lines += [hand_item_title(block, width) for block in hand.blocks if isinstance(block, HandItem)]
        other_blocks = [block for block in hand.blocks if not isinstance(block, HandItem)]
        return lines + self.typesetter.blocks(other_blocks, width)

    def hand_in_part(self, hand: Card, width: int, rows: int) -> list[Line]:
        """As much of a hand as fits, starting with what can be played. Its title names the key for the rest."""
        blocks = sorted(hand.blocks, key=lambda block: not (isinstance(block, HandItem) and block.playable))
        _, *lines = self.hand(Card(hand.title, tuple(blocks)), width)
        return [heading_with_key(hand.title, self.shown_key("k"), width), *lines[: rows - 1]]

    def _look(self, counter: Counter, highlights: Highlights) -> tuple[Span, CellStyle]:
        """All of a troop's line that depends on the cursor: its pointer and its style."""
        style = counter_style(self._scenario, counter, highlights) if counter.space else palette.QUIET
        return _pointer(counter, highlights), style

    def _set_brief_line(self, counter: Counter, pointer: Span, style: CellStyle) -> Line:
        chip_text = compact_row(counter, self._display_options)[0]
        chip_width = _CHIP_WIDTH
        if self._display_options.ascii and counter.side == self._scenario.sides[0].id:
            chip_width += 1  # for the colon that stands before the value
        chip = justified([(chip_text, style)], [], chip_width)
        arrow = "→" if counter.came_from else " "
        return [pointer, *chip, (f"{arrow}{counter.space}", palette.TEXT)]

    def _set_full_line(self, counter: Counter, pointer: Span, style: CellStyle, width: int) -> Line:
        if counter.has_code_for_id:
            return self._set_named_line(counter, pointer, style, width)
        strength = f"{kind_symbol(counter.kind, self._display_options)} {counter.value}"
        chip = f" {counter.id:<5} {strength}{mark_symbols(counter.marks, self._display_options):<1}"
        whereabouts = f"{counter.came_from}→{counter.space}" if counter.came_from else counter.space or ""
        left = [pointer, (chip, style), (f" {whereabouts:<7}", palette.TEXT)]
        status = [(counter.status, palette.TONES["warning"] if counter.marks else palette.QUIET)]
        if width >= _TROOP_NAME_WIDTH:
            name_width = width - width_of(left) - width_of(status) - 2  # a space on each side
            left.append((f" {clipped(counter.name, name_width)}", palette.QUIET))
        return justified(left, status, width)

    def _set_named_line(self, counter: Counter, pointer: Span, style: CellStyle, width: int) -> Line:
        """For a troop whose id is a code: its face, its name and where it is."""
        left = [pointer, (f" {face(counter, self._display_options, gap=' ')}".ljust(_FACE_WIDTH), style)]
        facts = [counter.space_name or counter.space, counter.status]
        whereabouts = ", ".join(fact for fact in facts if fact)
        name_width = min(_NAME_WIDTH, width - width_of(left) - len(whereabouts) - 2)  # a space on each side
        name = counter.name if len(counter.name) <= name_width else counter.label
        named = justified([(f" {name}", palette.TEXT)], [], name_width + 2)
        return justified([*left, *named, (whereabouts, palette.QUIET)], [], width)

    def _stack_lines(self, counter: Counter, highlights: Highlights, width: int) -> list[Line]:
        chip = face(counter, self._display_options, gap=" ")
        if not counter.has_code_for_id:
            chip = f"{counter.id:<4} {chip}"
        left = [_pointer(counter, highlights), (chip, counter_style(self._scenario, counter, highlights))]
        indent = width_of(left) + 1
        first, *rest = wrap(counter.name, width - indent) or [""]
        return [[*left, (f" {first}", palette.QUIET)], *([(" " * indent + text, palette.QUIET)] for text in rest)]


def side_by_side(columns: Sequence[Sequence[Line]], column_width: int) -> list[Line]:
    """Joins columns of lines into one, padding each to a width."""
    lines: list[Line] = []
    for cells in zip_longest(*columns, fillvalue=()):
        line: list[Span] = []
        for cell in cells:
            line += justified(cell, [], column_width)
        lines.append(line)
    return lines


def _pointer(counter: Counter, highlights: Highlights) -> Span:
    """The mark before a troop that is picked, or that can be."""
    if counter.id == highlights.cursor or counter.id in highlights.held:
        return "►", palette.KEY
    if counter.id in highlights.lit:
        return "·", palette.KEY
    return " ", palette.KEY
