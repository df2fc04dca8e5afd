"""Which keys the bottom row of the game screen offers, the most useful first."""

from maproom.core.engine.game import FINISH
from maproom.tui.screens.game.cursor_state import CursorState
from maproom.tui.screens.game.shortcuts.draft_selection import DraftSelection
from maproom.tui.screens.game.shortcuts.picks_selection import PicksSelection
from maproom.tui.screens.game.turn.selection import TurnSelection
from maproom.tui.session.orders import PlayerOrders
from maproom.tui.session.picker import Picker
from maproom.tui.widgets.key_line import Keys

_ARROWS = "←↑↓→"
_LOOK = ("i", "look")
_REPLAY = ("b", "replay")
_NEXT_HINT = ("h", "play and hint")
_UNDO = ("u", "undo")
_SCROLLING_KEYS = (("o", "overview"), ("j", "jump"), ("z", "zones"))


def key_hints_for(state: CursorState, last_keys: Keys) -> Keys:
    """`last_keys` are offered in every mode: any that are the screen's own, then help and the way out."""
    *own_keys, help_key, way_out = last_keys
    mode = state.mode
    if state.overview:
        return [(_ARROWS, "move"), ("enter", "go there"), ("esc", "back to play"), *last_keys]
    if mode == "browse":
        return [(_ARROWS, "move"), ("tab", "next"), ("esc", "back to play"), *_scrolling_keys(state), *last_keys]
    if mode == "hand-over":
        return [("enter", "take the keyboard"), _LOOK, *_page_keys(state), *last_keys]
    if isinstance(state, DraftSelection):
        return [*_draft_keys(state), _LOOK, *_scrolling_keys(state), *last_keys]
    if mode == "report":
        return [*_reading_keys(state), *own_keys, _LOOK, *_page_keys(state), help_key, way_out]
    if state.picker is None:
        return [*_idle_keys(state), *own_keys, *_break_in_keys(state), _LOOK, *_page_keys(state), help_key, way_out]
    if state.proposed:
        go_ahead = ("enter", "finish" if state.proposed == FINISH else "go ahead")
        return [go_ahead, *_next_hint_keys(state), ("esc", "back"), *last_keys]
    picking = [*_picking_keys(state, state.picker), *_shortcut_keys(state)]
    return [*picking, *_aid_keys(state), _LOOK, *own_keys, (":", "type"), *_page_keys(state), help_key, way_out]


def _reading_keys(state: CursorState) -> Keys:
    if isinstance(state, TurnSelection):
        hint_keys = [("h", "go on and hint")] if state.leads_to_hint else []
        return [*state.leading_keys(), *hint_keys, _REPLAY, *_break_in_keys(state)]
    return [("enter", "go on")]


def _idle_keys(state: CursorState) -> Keys:
    keys = []
    if state.mode == "over":
        keys.append(("enter", "result"))
    if state.session.can_undo:
        keys.append(_UNDO)
    return keys


def _picking_keys(state: CursorState, picker: Picker) -> Keys:
    pick_with = f"{picker.options[0]}-{picker.options[-1]}" if state.is_rolling else _ARROWS
    keys = [(pick_with, "pick"), ("enter", _what_enter_does(state, picker)), *_next_hint_keys(state)]
    if picker.can_go_back:
        keys.append(("esc", "back"))
    elif isinstance(state, PicksSelection) and state.picks.picked:
        keys.append(("d", "accept"))
    elif picker.can_finish and not state.is_passing:
        keys.append(("d", "done"))
    if picker.listed and picker.mapped:
        keys.append(("m", "list" if picker.cursor in picker.mapped else "map"))
    if state.session.can_undo:
        keys.append(_UNDO)
    return keys


def _next_hint_keys(state: CursorState) -> Keys:
    return [_NEXT_HINT] if state.shown_hint else []


def _what_enter_does(state: CursorState, picker: Picker) -> str:
    if state.is_passing:
        return "pass"
    if isinstance(state, PicksSelection) and state.pick_at_cursor:
        is_dropped = state.pick_at_cursor in state.picks.picked and not state.picks.could_add(state.pick_at_cursor)
        return "drop" if is_dropped else "add"
    return "play" if picker.move else "choose"


def _aid_keys(state: CursorState) -> Keys:
    """The keys that help in deciding on a move."""
    can_advise = not state.is_rolling and not state.session.advice_refusal
    keys = []
    if can_advise and not state.shown_hint:
        keys.append(("h", "hint"))
    if _can_hand_over(state) and state.session.presenter.has_long_turns:
        keys.append(("a", "staff"))
    if state.hand_items or state.scene.cards:
        keys.append(("k", "cards"))
    if state.trace.strokes:
        keys.append(_REPLAY)
    keys += _scrolling_keys(state)
    if can_advise and state.session.presenter.has_odds:
        keys.append(("e", "estimate"))
    return [*keys, *_break_in_keys(state)]


def _can_hand_over(state: CursorState) -> bool:
    session = state.session
    chore = session.presenter.questions.chore(state.view) if session.can_draft else None
    return chore is not None and (chore.is_routine or not session.advice_refusal)


def _shortcut_keys(state: CursorState) -> Keys:
    if state.shown_hint and state.shown_hint.is_whole_plan and state.session.can_draft:
        return [("a", "whole plan")]
    if state.pending and not isinstance(state, PicksSelection):
        return [("y", "always")]
    return [("g", "whole stack")] if state.stack_at_cursor else []


def _break_in_keys(state: CursorState) -> Keys:
    orders = PlayerOrders(state.session)
    if not orders.any_stands:
        return []
    return [("f", "don't break in" if orders.is_breaking_in else "break in"), ("n", "orders")]


def _draft_keys(state: DraftSelection) -> Keys:
    keys = [("enter", "accept"), ("esc", "back")]
    if state.hint:
        keys += [_NEXT_HINT, ("1", "first move only")]
    elif state.has_more_to_hand_over:
        keys.append(("a", "let them finish"))
    if state.can_step:
        keys.append(("↑↓", "each move"))
    return keys


def _scrolling_keys(state: CursorState) -> Keys:
    return _SCROLLING_KEYS if state.scrolls else ()


def _page_keys(state: CursorState) -> Keys:
    troops_or_panels = ("t", "troops") if state.scene.counters else ("k", "panels")
    return [("l", "log"), troops_or_panels, ("r", "rules")]
