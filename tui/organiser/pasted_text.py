"""Tells a pasted list from keys typed ahead, on a terminal that doesn't mark its pastes.

Both come all at once, so only their look can part them. A doubt goes to the paste, which changes nothing unasked.
"""

import re

_WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]{2}")  # three letters, but not one key held down
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_TWO_WORDS = re.compile(r"[^\W\d_]{2}.*[\s,;].*[^\W\d_]{2}", re.DOTALL)
_EDITING_KEY = re.compile(r"[\x03\x08\x11\x7f]")  # Backspace, and the keys that quit
_COMMAND = re.compile(
    r"""[a-z]{0,3} [/:]         # a search, a typed move, or the path of a sheet
      | [a-z]{1,2} [A-Z]        # a key, and then a name
      | [a-z]{1,4} (\t+[a-z]){2,} \b  # keys, with Tabs that move the cursor between them
      | i \S+ \. \w+ $          # a key, and then a sheet
    """,
    re.VERBOSE,
)
_LOOKED_AT = 300  # characters


def is_pasted(burst: str, *, in_field: bool) -> bool:
    """Whether text that came all at once is a paste. `in_field` says that the screen is taking text just now."""
    text = burst.strip()[:_LOOKED_AT]
    lines = text.splitlines()
    if not lines or _EDITING_KEY.search(burst):
        return False
    if in_field:
        lines_of_words = [line for line in lines if _WORD.search(line) and not line.startswith(("/", ":"))]
        return len(lines_of_words) > 1
    if _COMMAND.match(lines[0]):
        return False
    if text[0].isalpha() and not "a" <= text[0] <= "z":  # no command is such a letter
        return bool(_TWO_LETTERS.search(text))
    return bool(_WORD.search(lines[0]) and _TWO_WORDS.search(text))
