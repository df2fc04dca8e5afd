"""The line under the map that says what to do now."""

from typing import NamedTuple

from maproom.core.engine.game import CHANCE
from maproom.tui.screens.game.cursor_card import card_for
from maproom.tui.screens.game.cursor_state import CursorState


class Prompt(NamedTuple):
    title: str
    """Who is addressed, or what is going on."""
    instruction: str


def prompt_for(state: CursorState) -> Prompt:
    session = state.session
    mover = session.match.to_move
    if state.overview:
        return Prompt("Overview", "move with the arrows, and press Enter to go there.")
    if state.browsing:
        return Prompt("Looking", "move over the map with the arrows. Tab takes in the troops too.")
    if session.next_player:
        return Prompt(session.hand_over_prompt, "press Enter when only they can see.")
    if state.report:
        return Prompt(state.report.card.title, "press Enter to go on.")
    if mover is None:
        return Prompt("Game over", f"{card_for(state).title}.")
    if session.early_ending:
        return Prompt("Game over", f"{session.early_ending}.")
    if session.wait_reason:
        return Prompt("Waiting" if session.humans else "Watching", f"{session.wait_reason}.")

    who = "Dice" if mover == CHANCE else session.match.game.scenario.side(mover).people
    picker = state.picker
    time_taken = f" {session.seconds_thought} s" if session.seconds_thought and session.humans else ""
    if picker is None and session.delegation and session.delegation.side == mover:
        return Prompt(who, f"your staff is handling {session.delegation.chore.name}… Esc stops them.{time_taken}")
    if picker is None:
        return Prompt(who, f"the computer ({session.computer_to_move}) is thinking…{time_taken}")
    if picker.asks_verb:
        return Prompt(who, "choose from the list what to do.")
    if state.lesson_task and not picker.can_go_back:
        return Prompt("Guide", state.lesson_task)
    return Prompt(who, session.presenter.prompt(state.view, picker.chosen))
