"""The rows above and below the map: the turn track and score, the prompt and the keys."""

from maproom.core.display.scene import Scene
from maproom.core.engine.game import FINISH
from maproom.core.engine.scenario import Scenario
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Span, clipped, spread, width_of
from maproom.tui.render.palette import Ink
from maproom.tui.render.typeset import gauge, wrap
from maproom.tui.screens.game.selection import Selection
from maproom.tui.widgets.key_line import Keys, key_line

_TEXT = palette.TEXT.on(palette.BAR)
_QUIET = palette.QUIET.on(palette.BAR)
_STRONG = palette.TONES["strong"].on(palette.BAR)
_TITLE = palette.TITLE.on(palette.BAR)
_LONGEST_TRACK = 8
_LONGEST_BAR = 24


def header(scenario: Scenario, scene: Scene, width: int, title: str = "") -> CellGrid:
    track: list[Span] = [(f"  {scene.progress.turn_word}", _QUIET)]
    for index, turn in enumerate(scene.progress.turns):
        if index == scene.progress.turn:
            track += [(" ", _TEXT), (f"[{turn}]", palette.CURSOR)]
        elif len(scene.progress.turns) <= _LONGEST_TRACK:
            track.append((f" {turn}", _QUIET if index < scene.progress.turn else _TEXT))
    track += [(f"/{len(scene.progress.turns)}", _QUIET)] * (len(scene.progress.turns) > _LONGEST_TRACK)
    track.append((f" {scene.phase}", _STRONG))
    spare = width - width_of(track) - width_of(_score(scenario, scene, 0))
    left = [(clipped(f" {title or scenario.name}", spare - 1), _TITLE), *track]
    bar = min(_LONGEST_BAR, spare - width_of(left[:1]) - 3)
    grid = CellGrid(width, 1, _TEXT)
    grid.write(0, 0, spread(left, _score(scenario, scene, bar), width, _TEXT))
    return grid


def _score(scenario: Scenario, scene: Scene, bar: int) -> Line:
    if scene.progress.tally:
        return [(f" {scene.progress.tally} ", _STRONG)]
    inks = [Ink(palette.SIDE_COLOURS[side.colour].text, palette.BAR) for side in scenario.sides]
    points = [scene.progress.score[side.id] for side in scenario.sides]
    parts = [
        [(f"{side.emblem}{side.name} ", ink), (f"{score} ", _STRONG)]
        for side, ink, score in zip(scenario.sides, inks, points, strict=True)
    ]
    total = sum(points)
    if len(parts) == 2 and bar > 2 and min(points) >= 0 and total:
        parts[1] = [*gauge(points[0] / total, bar, *inks), (" ", _TEXT), *reversed(parts[1])]
    return [span for part in parts for span in part]


def footer(selection: Selection, notice: Span | None, keys: Keys, width: int) -> CellGrid:
    """A notice takes the prompt's place, and the keys' too if it is long."""
    grid = CellGrid(width, 2)
    grid.write(0, 1, key_line(keys, width))
    if notice:
        text, ink = notice
        for y, line in enumerate(wrap(text, width - 2)):
            grid.write(0, y, spread([(f" {line}", ink)], [], width, ink))
        return grid
    who, what = selection.prompt()
    options: list[Span] = []
    if (picker := selection.picker) and selection.rolling and selection.mode == "pick":
        options = [(f"[{w}]", palette.CURSOR) if w == picker.cursor else (f" {w} ", _TEXT) for w in picker.options]
        if width_of(options) > width // 3:
            options = [span for span in options if span[1] == palette.CURSOR]
    what = clipped(what, width - len(who) - 4 - width_of(options))
    grid.write(0, 0, spread([(f" {who}: ", _TITLE), (f"{what} ", _STRONG), *options], [], width, _TEXT))
    return grid


def keys_for(selection: Selection, last: Keys) -> Keys:
    picker, session = selection.picker, selection.session
    reading = [
        ("i", "look"),
        ("l", "log"),
        ("t", "troops") if selection.scene.counters else ("k", "panels"),
        ("r", "rules"),
    ]
    hand = [("k", "cards")] * bool(selection.hand_items or selection.scene.cards)
    far = [("o", "overview"), ("j", "jump"), ("z", "zones")] * selection.scrolls
    if selection.overview:
        return [("←↑↓→", "move"), ("enter", "go there"), ("esc", "back to play"), *last]
    if selection.mode == "browse":
        return [("←↑↓→", "move"), ("tab", "next"), ("esc", "back to play"), *far, *last]
    if selection.mode == "hand-over":
        return [("enter", "take the keyboard"), *reading, *last]
    if selection.mode == "report":
        return [("enter", "go on"), ("s", "skip reports"), *last[:-2], *reading, *last[-2:]]
    if picker is None:
        return [
            *[("enter", "result")] * (selection.mode == "over"),
            *[("u", "undo")] * session.can_undo,
            *reading,
            *last,
        ]
    if selection.proposed:
        return [("enter", "finish" if selection.proposed == FINISH else "go ahead"), ("esc", "back"), *last]
    dice = selection.rolling
    advised = not dice and not session.advice_refusal
    return [
        (f"{picker.options[0]}-{picker.options[-1]}", "pick") if dice else ("←↑↓→", "pick"),
        ("enter", "pass" if selection.passing else "play" if picker.move else "choose"),
        *[("esc", "back")] * picker.can_go_back,
        *[("d", "done")] * (picker.can_finish and not (picker.can_go_back or selection.passing)),
        *[("m", "list" if picker.cursor in picker.mapped else "map")] * bool(picker.listed and picker.mapped),
        *[("u", "undo")] * session.can_undo,
        *[("h", "hint")] * advised,
        *hand,
        *far,
        *[("e", "estimate")] * advised,
        ("i", "look"),
        *last[:-2],
        (":", "type"),
        *reading[1:],
        *last[-2:],
    ]
