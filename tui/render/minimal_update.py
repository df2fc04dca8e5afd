"""Sends the terminal only the cells that changed, with as few colour codes as will do.

Textual redraws each changed row from its widget's left edge, and restates both colours for every run of text: about
five times the bytes for a cursor move.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

_ATTRIBUTE_CODES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_RESET_CODE = "0"


class Run(NamedTuple):
    """Cells that lie side by side, from column `x` of row `y`."""

    x: int
    y: int
    segments: Iterable[Segment]


class _Codes(NamedTuple):
    """The SGR codes that set a style."""

    attributes: str = ""
    foreground: str = "39"
    background: str = "49"


_DEFAULT = _Codes()


def escape_codes(runs: Iterable[Run], system: ColorSystem) -> str:
    """The text that draws these runs, and then resets the terminal's style."""
    output = []
    current = _DEFAULT
    for run in runs:
        output.append(f"\x1b[{run.y + 1};{run.x + 1}H")
        for text, style, _ in run.segments:
            wanted = _codes_for(style, system)
            if text.isspace() and not wanted.attributes:
                wanted = _Codes("", current.foreground, wanted.background)  # a blank shows no foreground
            output.append(_change_of_style(current, wanted))
            output.append(text)
            current = wanted
    output.append(f"\x1b[{_RESET_CODE}m")
    return "".join(output)


@lru_cache(maxsize=1024)
def _codes_for(style: Style | None, system: ColorSystem) -> _Codes:
    if style is None:
        return _DEFAULT
    codes = _Codes(";".join(code for name, code in _ATTRIBUTE_CODES.items() if getattr(style, name)))
    if style.color:
        codes = codes._replace(foreground=";".join(style.color.downgrade(system).get_ansi_codes()))
    if style.bgcolor:
        codes = codes._replace(background=";".join(style.bgcolor.downgrade(system).get_ansi_codes(foreground=False)))
    return codes


@lru_cache(maxsize=1024)
def _change_of_style(old: _Codes, new: _Codes) -> str:
    codes = []
    if old.attributes and old.attributes != new.attributes:
        # Attributes are turned off only by a reset, which takes the colours with it.
        codes.append(_RESET_CODE)
        old = _DEFAULT
    codes += [code for code, old_code in zip(new, old, strict=True) if code != old_code]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
