"""The settings that matter in line mode."""

from msgspec.structs import replace

from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.menu import choose_key
from maproom.tui.server.session.member import ClubUser

_SWITCHES = {
    "line_mode": "Line mode at every login",
    "ascii": "ASCII only",
    "tutor": "Tutor, who warns before a blunder",
}


def change_settings(user: ClubUser, io: LineIO) -> None:
    """Turns one setting on or off. Raises MaproomError if it can't be stored."""
    user.read_settings()
    labels = {name: _state(user, name) for name in _SWITCHES}
    name = choose_key(io, "Switch which setting? Or type back.", labels)
    user.change_settings(replace(user.settings, **{name: not getattr(user.settings, name)}))
    io.say(f"{_state(user, name)}.")


def _state(user: ClubUser, name: str) -> str:
    return f"{_SWITCHES[name]}: {'on' if getattr(user.settings, name) else 'off'}"
