"""A game's actions in lines: choosing one, confirming it, and taking it."""

from collections.abc import Sequence
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.menu import Choice, choose
from maproom.tui.server.session.game_actions import GameAction


def choose_action(actions: Sequence[GameAction], io: LineIO) -> GameAction:
    """Raises EOFError if the member goes back, and MaproomError if there is nothing to choose."""
    if not actions:
        raise MaproomError("there is nothing that you can do about that game now")
    choices: list[Choice[GameAction | None]] = [Choice(action.label, action) for action in actions]
    action = choose(io, "Do what?", [*choices, Choice("Back", None)])
    if action is None:
        raise EOFError
    return action


def take_action(action: GameAction, io: LineIO) -> Path | None:
    """Returns a game to open next, if there is one. Raises EOFError if the member thinks better of it."""
    arguments = []
    if action.candidates:
        arguments.append(choose(io, "Which member?", [Choice(name, name) for name in action.candidates]))
    if action.question and not io.confirms(action.question):
        raise EOFError
    following = action.function(*arguments)
    io.say(f"{action.label}: done.")
    return following
