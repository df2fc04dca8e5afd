"""Sets up a member's pseudo-terminal: for the screen, or for lines."""

import termios
import tty

from maproom.tui.server.limits import clamp_window

END_OF_INPUT = b"\x04"
"""Ends the input of a terminal that is set for lines or, in the middle of a line, that line."""

_IUTF8 = 0o40000  # Linux's flag for erasing whole characters, which Python's termios lacks
_DISABLED = b"\0"


def set_for_screen(terminal: int) -> None:
    tty.setraw(terminal)  # or keys typed ahead would be echoed, and Ctrl+C be a signal


def set_for_lines(terminal: int, *, client_has_terminal: bool) -> None:
    """A client with a terminal sends each key, and needs echo and editing. One without sends whole lines."""
    modes = termios.tcgetattr(terminal)
    if client_has_terminal:
        modes[tty.IFLAG] = termios.ICRNL | _IUTF8
        modes[tty.CC][termios.VQUIT] = modes[tty.CC][termios.VSUSP] = _DISABLED
    else:
        modes[tty.IFLAG] = termios.IGNCR
        modes[tty.OFLAG] = 0
        modes[tty.LFLAG] = termios.ICANON
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def set_window_size(terminal: int, width: int, height: int) -> None:
    size = clamp_window(width, height)
    termios.tcsetwinsize(terminal, (size.rows, size.columns))
