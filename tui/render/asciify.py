"""ASCII-only mode: each character that reaches the terminal becomes ASCII of the same width."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from maproom.core.engine.user_text import UNSTROKED

_STAND_INS = {
    "─╌–—−": "-",
    "━": "=",
    "│╎▌▐▏▕": "|",
    "┃█": "#",
    "═║": "%",
    "▟↗↙": "/",
    "▙↖↘": "\\",
    "░": "%",
    "·": ".",
    "●•★": "*",
    "►→›»": ">",
    "◄←‹": "<",
    "▲↑": "^",
    "▼↓": "v",
    "×": "x",
    "…≈": "~",
    "⊂": "(",
    "⊃": ")",
    "‘’": "'",
    "“”": '"',
    "▁▂▃▄▅▆▇▀": " ",
}
_TABLE = {char: plain for chars, plain in _STAND_INS.items() for char in chars}


def asciify(text: str) -> str:
    return text if text.isascii() else "".join(map(_plain, text))


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    if char in _TABLE:
        return _TABLE[char]
    if "\u2500" <= char <= "\u257f":
        return "+"
    base = unicodedata.normalize("NFKD", char)[0].translate(UNSTROKED)
    return base if base.isascii() else "?" * cell_len(char)
