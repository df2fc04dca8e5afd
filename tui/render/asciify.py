"""ASCII-only mode: each character that reaches the terminal becomes ASCII of the same width."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from maproom.core.engine.user_text import UNSTROKED

# Every character of a key is replaced by its value.
_REPLACEMENTS = {
    "─╌–—−": "-",
    "━": "=",
    "│╎▌▐▏▕": "|",
    "┃█": "#",
    "═║": "%",
    "▟↗↙": "/",
    "▙↖↘": "\\",
    "░": "%",
    "·╭╮": ".",
    "●•★": "*",
    "►▷→›»": ">",
    "◄◁←‹": "<",
    "▲△↑": "^",
    "▼▽↓": "v",
    "×": "x",
    "…≈": "~",
    "⊂": "(",
    "⊃": ")",
    "‘’╰╯": "'",
    "“”": '"',
    "▁▂▃▄▅▆▇▀": " ",
}
_FIRST_BOX_DRAWING = "\u2500"
_LAST_BOX_DRAWING = "\u257f"


def asciify(text: str) -> str:
    """The text in ASCII, at the same width. Accents are dropped, and what has no likeness becomes "?"."""
    if text.isascii():
        return text
    return "".join(map(_ascii_for, text))


@lru_cache(maxsize=1024)
def _ascii_for(char: str) -> str:
    for originals, replacement in _REPLACEMENTS.items():
        if char in originals:
            return replacement
    if _FIRST_BOX_DRAWING <= char <= _LAST_BOX_DRAWING:
        return "+"
    unaccented = unicodedata.normalize("NFKD", char)[0].translate(UNSTROKED)
    if unaccented.isascii():
        return unaccented
    return "?" * cell_len(char)
