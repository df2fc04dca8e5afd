"""Sends the terminal only the cells that changed, with as few colour codes as will do.

Textual redraws each changed row from its widget's left edge, and restates both colours for every
run of text: about five times the bytes for a cursor move. This leans on its private ChopsUpdate,
which is why pyproject.toml holds Textual to one minor version.
"""

from functools import lru_cache

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual._compositor import ChopsUpdate

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_Pen = tuple[str, str, str]
"""The codes for the attributes, the foreground and the background."""
_RESET: _Pen = ("", "39", "49")


class MinimalUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS[console.color_system or "256"]
        out, pen = [], _RESET
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                left, right = max(x, start), min(end, stop)
                if strip is None or left >= right:
                    continue
                out.append(f"\x1b[{y + 1};{left + 1}H")
                for text, style, _ in strip.crop(left - x, right - x):
                    wanted = _pen(style, system)
                    if text.isspace() and not wanted[0]:
                        wanted = ("", pen[1], wanted[2])  # a blank has no foreground
                    out += (_change(pen, wanted), text)
                    pen = wanted
        return "".join(out) + "\x1b[0m"


@lru_cache(maxsize=1024)
def _pen(style: Style | None, system: ColorSystem) -> _Pen:
    if style is None:
        return _RESET
    attributes = ";".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name))
    fore = ";".join(style.color.downgrade(system).get_ansi_codes()) if style.color else _RESET[1]
    back = ";".join(style.bgcolor.downgrade(system).get_ansi_codes(False)) if style.bgcolor else _RESET[2]
    return attributes, fore, back


def _change(old: _Pen, new: _Pen) -> str:
    codes = []
    if old[0] not in ("", new[0]):
        codes, old = ["0"], _RESET
    codes += (code for code, was in zip(new, old, strict=True) if code != was)
    return f"\x1b[{';'.join(codes)}m" if codes else ""
