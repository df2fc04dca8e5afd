"""A turn's battles as a table, with each one's place, odds, dice and outcome."""

from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len

from maproom.core.display.battles import BattleSummary, Roll
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, justified, width_of
from maproom.tui.render.palette import CellStyle

_UPSET_MARK = "!"
_POINTER_WIDTH = 1
_LEAST_ROOMY_PLACE = 12  # columns for a place, in a row that gives the dice in full
_LEAST_FOR_NAMES = 8  # with fewer columns, a mixture of short names and ids would be harder to read than ids
_GAP: Span = (" ", palette.TEXT)


def pointer(is_picked: bool) -> Span:
    return "►" if is_picked else " ", palette.KEY


class BattleTable:
    """Sets each battle as one or two lines, without their first column, which is the pointer's."""

    def __init__(self, battles: Sequence[BattleSummary], style: Callable[[Side | None], CellStyle], width: int) -> None:
        self._battles = battles
        self._style = style
        self._width = width - _POINTER_WIDTH

    def roomy(self) -> list[list[Line]]:
        """With all that was added to the dice, and the VP won."""
        figures = _aligned([_odds(battle), _dice(battle), self._outcome(battle)] for battle in self._battles)
        if self._width - width_of(figures[0]) > _LEAST_ROOMY_PLACE:
            return self._single_lines(figures)
        rows = []
        for battle in self._battles:
            outcome = self._outcome(battle)
            place = _fitting(_labels(battle), self._width - width_of(outcome) - 1)
            first = justified([(place, _place_style(battle))], outcome, self._width)
            rows.append([first, [_GAP, *_odds(battle), _GAP, *_dice(battle)]])
        return rows

    def compact(self) -> list[list[Line]]:
        """A line each, without the VP, and with the dice as plain figures."""
        cells = ([_odds(battle), _plain_dice(battle), self._word(battle)] for battle in self._battles)
        return self._single_lines(_aligned(cells))

    def _single_lines(self, figures: Sequence[Line]) -> list[list[Line]]:
        room = self._width - width_of(figures[0])
        rows = []
        for battle, its_figures in zip(self._battles, figures, strict=True):
            place = _fitting(_labels(battle) if room >= _LEAST_FOR_NAMES else [battle.space], room)
            rows.append([justified([(place, _place_style(battle))], its_figures, self._width)])
        return rows

    def _word(self, battle: BattleSummary) -> Line:
        return [(battle.outcome, self._style(battle.attacker)._replace(bold=True) if battle.is_won else palette.QUIET)]

    def _outcome(self, battle: BattleSummary) -> Line:
        if battle.prize:
            return [*self._word(battle), (f" +{battle.prize}", palette.TITLE)]
        return self._word(battle)


def _labels(battle: BattleSummary) -> list[str]:
    """The best first."""
    with_id = [f"{battle.space} {name}" for name in battle.names if battle.is_known_by_id]
    return [*with_id, *battle.names, battle.space]


def _fitting(labels: Sequence[str], width: int) -> str:
    return next((label for label in labels if cell_len(label) <= width), clipped(labels[-1], width))


def _place_style(battle: BattleSummary) -> CellStyle:
    return palette.TONES["strong" if battle.is_won else "plain"]


def _odds(battle: BattleSummary) -> Line:
    text = "" if battle.chance is None else percent(battle.chance)
    if battle.is_upset:
        return [(f"{text:>3}{_UPSET_MARK}", palette.TONES["warning"])]
    return [(f"{text:>3} ", palette.TEXT)]


def _dice(battle: BattleSummary) -> Line:
    line: list[Span] = []
    for roll in battle.rolls:
        if line:
            line.append((" v ", palette.QUIET))
        line += _faces(roll, padding=" " if len(roll.faces) == 1 else "")
        if _has_additions(battle):
            line.append((f"{roll.added:+d}", palette.TEXT))
    return line


def _plain_dice(battle: BattleSummary) -> Line:
    line: list[Span] = []
    for roll in battle.rolls:
        if line:
            line.append((" " if _has_additions(battle) else " v ", palette.QUIET))
        line.append((" ".join(map(str, roll.faces)), palette.TONES["strong"]))
        if _has_additions(battle):
            line.append((f"{roll.added:+d}", palette.QUIET))
    return line


def _has_additions(battle: BattleSummary) -> bool:
    return any(roll.added for roll in battle.rolls)


def _faces(roll: Roll, padding: str) -> list[Span]:
    spans: list[Span] = []
    for face in roll.faces:
        spans += [_GAP, (f"{padding}{face}{padding}", palette.DIE)]
    return spans[1:]


def _aligned(rows_of_cells: Iterable[Sequence[Line]]) -> list[Line]:
    """Joins the cells of each row, after a gap, with every column as wide as its widest cell. The odds come first."""
    rows = list(rows_of_cells)
    odds_width, *widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines: list[Line] = []
    for odds, *others in rows:
        line = [_GAP, *justified([], odds, odds_width)]
        for cell, width in zip(others, widths, strict=True):
            line += [_GAP, *justified(cell, [], width)]
        lines.append(line)
    return lines
