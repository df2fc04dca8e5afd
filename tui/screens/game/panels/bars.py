"""The rows above and below the map: the turn track and score, the prompt and the keys."""

from maproom.core.display.scene import Progress, Scene
from maproom.core.engine.scenario import Scenario
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import NARROW_WIDTH, CellGrid, Line, Span, clipped, justified, width_of
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import gauge, wrap
from maproom.tui.screens.game.selection import Selection
from maproom.tui.widgets.key_line import Keys, key_line

_TEXT = palette.TEXT.on(palette.BAR)
_QUIET = palette.QUIET.on(palette.BAR)
_STRONG = palette.TONES["strong"].on(palette.BAR)
_TITLE = palette.TITLE.on(palette.BAR)

_LONGEST_TRACK = 8  # turns; a longer game shows only the present one
_NARROWEST_GAUGE = 3
_WIDEST_GAUGE = 24
_GAUGE_MARGIN = 3

HEADER_ROWS = 1
FOOTER_ROWS = 2
"""At the least: the footer grows to hold a long prompt or notice."""


def header(scenario: Scenario, scene: Scene, width: int, title: str = "") -> CellGrid:
    """The top row: the title (by default, the scenario's name), the turn track, the phase and the score."""
    track = _turn_track(scene.progress, shows_every_turn=len(scene.progress.turns) <= _LONGEST_TRACK)
    track.append((f" {scene.phase}", _STRONG))
    score_width = width_of(_score(scenario, scene.progress, gauge_width=0))
    if width < NARROW_WIDTH:
        track = [*_turn_track(scene.progress, shows_every_turn=False), (" ", _TEXT)]
    spare = width - width_of(track) - score_width
    name = [(clipped(f" {title or scenario.name}", spare - 1), _TITLE)]
    gauge_width = min(_WIDEST_GAUGE, spare - width_of(name) - _GAUGE_MARGIN)
    grid = CellGrid(width, HEADER_ROWS, _TEXT)
    grid.write(0, 0, justified(name + track, _score(scenario, scene.progress, gauge_width), width, _TEXT))
    return grid


def _turn_track(progress: Progress, *, shows_every_turn: bool) -> list[Span]:
    track: list[Span] = [(f"  {progress.turn_word}", _QUIET)]
    for turn, label in enumerate(progress.turns):
        if turn == progress.turn:
            track += [(" ", _TEXT), (f"[{label}]", palette.CURSOR)]
        elif shows_every_turn:
            track.append((f" {label}", _QUIET if turn < progress.turn else _TEXT))
    if not shows_every_turn:
        track.append((f"/{progress.turn_count}", _QUIET))
    return track


def _score(scenario: Scenario, progress: Progress, gauge_width: int) -> Line:
    """Each side's name and points. Two sides face each other across a gauge of their shares, if there is room."""
    if progress.tally:
        return [(f" {progress.tally} ", _STRONG)]
    styles = [CellStyle(palette.SIDE_COLOURS[side.colour].text, palette.BAR) for side in scenario.sides]
    points = [progress.score[side.id] for side in scenario.sides]
    line: list[Span] = []
    for side, style, score in zip(scenario.sides, styles, points, strict=True):
        line += [(f"{side.emblem}{side.name} ", style), (f"{score} ", _STRONG)]

    has_shares = len(points) == 2 and min(points) >= 0 and sum(points) > 0
    if not has_shares or gauge_width < _NARROWEST_GAUGE:
        return line
    left_name, left_points, right_name, right_points = line
    shares = gauge(points[0] / sum(points), gauge_width, styles[0], styles[1])
    return [left_name, left_points, *shares, (" ", _TEXT), right_points, right_name]


def footer(
    selection: Selection, notice: Span | None, keys: Keys, width: int, most_rows: int, headline: Span | None = None
) -> CellGrid:
    """Any headline and remarks; the prompt or, in its place, a notice; and the keys, in as many rows as they need."""
    lines = _notice_lines(notice, width) if notice else _prompt_lines(selection, width)
    if not selection.browsing:
        remarks = wrap(" ".join(selection.remarks()), width - 1)
        spare_rows = max(most_rows - 1 - len(lines), 0)
        lines = [justified([(f" {text}", _TEXT)], [], width, _TEXT) for text in remarks[:spare_rows] if text] + lines
    if headline:
        spare_rows = max(most_rows - 1 - len(lines), 0)
        lines = _notice_lines(headline, width)[:spare_rows] + lines
    lines = [*lines[: max(most_rows - 1, 1)], key_line(keys, width)]
    return CellGrid.of(lines, width, len(lines))


def _notice_lines(notice: Span, width: int) -> list[Line]:
    text, style = notice
    return [justified([(f" {line}", style)], [], width, style) for line in wrap(text, width - 1) or [""]]


def _prompt_lines(selection: Selection, width: int) -> list[Line]:
    title, instruction = selection.prompt()
    faces = _die_faces(selection, room=width // 3)
    title_left = len(f" {title}:")  # characters of it that are still to be set
    lines: list[list[Span]] = []
    for text in wrap(f"{title}: {instruction}", width - 1):
        padded = f" {text}"
        lines.append([(padded[:title_left], _TITLE), (padded[title_left:], _STRONG)])
        title_left = max(title_left - len(text), 0)
    if faces:
        if width_of(lines[-1]) + 1 + width_of(faces) > width:
            lines.append([])
        lines[-1] += [(" ", _TEXT), *faces]
    return [justified(line, [], width, _TEXT) for line in lines]


def _die_faces(selection: Selection, room: int) -> list[Span]:
    """The faces to pick from while a real die is being entered; or only the one picked, if they don't all fit."""
    picker = selection.picker
    if picker is None or not selection.is_rolling or selection.mode != "pick":
        return []
    picked = (f"[{picker.cursor}]", palette.CURSOR)
    faces = [picked if face == picker.cursor else (f" {face} ", _TEXT) for face in picker.options]
    if width_of(faces) <= room:
        return faces
    return [picked] if picker.cursor else []
