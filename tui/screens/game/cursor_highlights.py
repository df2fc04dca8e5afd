"""What is lit on the map, for the cursor and the move that is being picked."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from maproom.core.display.journal import Report
from maproom.core.display.sketch import sketch_of
from maproom.core.engine.game import Move
from maproom.tui.maps.highlights import Highlights, plan_highlights
from maproom.tui.screens.game.cursor_state import CursorState
from maproom.tui.session.picker import Picker


def highlights_for(state: CursorState) -> Highlights:
    if state.browsing:
        return Highlights(cursor=state.browsing, overview=state.overview)
    if state.report:
        return _report_highlights(state.report, state.scene.home)
    if state.picker is None:
        return Highlights()
    if state.shown_hint and len(state.shown_hint.plan) > 1:
        return _hint_highlights(state, state.shown_hint.plan)
    if state.proposed:
        words = state.proposed.split()
        return move_highlights(state, words, badged_moves=[words])
    return _picker_highlights(state, state.picker)


def move_highlights(
    state: CursorState,
    words: Sequence[str],
    badged_moves: Sequence[Sequence[str]] = (),
    lit: frozenset[str] = frozenset(),
) -> Highlights:
    """Shows a move or its beginning, with the cursor on its last word, and an arrow to that if it is a space.

    Each space gets the badge of the first of `badged_moves` that ends in it.
    """
    *picked, cursor = words
    move_ending_in = {move[-1]: move for move in reversed(badged_moves)}
    origin = _first_on_map(state, picked)
    arrow = (state.space_of(origin), cursor) if origin and cursor in state.spaces else None

    def badge(space: str) -> str:
        return state.badge(move_ending_in[space]) if space in move_ending_in else ""

    return Highlights(cursor, lit, frozenset(picked), badge, arrow)


def _hint_highlights(state: CursorState, plan: Sequence[Move]) -> Highlights:
    """The whole plan, with the cursor where its first move ends."""
    sketch = sketch_of(plan, state.scene, state.session.presenter.map)
    return replace(plan_highlights(sketch), cursor=next(iter(sketch.targets), None))


def _report_highlights(report: Report, home: str | None) -> Highlights:
    if not report.stories:  # a briefing or a lesson, which points at its spaces, or else at home
        lit = frozenset(report.spaces)
        return Highlights(lit=lit, reported=frozenset([home]) if home and not lit else lit)
    spaces = set(report.spaces)
    for story in report.stories:
        spaces.update(story.spaces)
    if len(report.stories) == 1 and len(spaces) == 1:
        return Highlights(cursor=spaces.pop())
    return Highlights(reported=frozenset(spaces))


def _picker_highlights(state: CursorState, picker: Picker) -> Highlights:
    lit = frozenset(picker.mapped)
    if picker.cursor not in lit:
        cursor = _first_on_map(state, picker.taken) or state.scene.spotlight
        home = frozenset([state.scene.home] if state.scene.home else [])
        return Highlights(cursor, lit, frozenset(picker.taken), reported=home)

    ending_in_an_option = []
    for option in lit:
        ending_in_an_option += [words for words in picker.moves_via(option) if words[-1] == option]
    badged_moves = ending_in_an_option or picker.moves_via(picker.cursor)
    return move_highlights(state, [*picker.taken, picker.cursor], badged_moves, lit)


def _first_on_map(state: CursorState, words: Iterable[str]) -> str | None:
    return next((word for word in words if state.is_on_map(word)), None)
