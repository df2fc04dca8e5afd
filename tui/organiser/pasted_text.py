"""Tells a pasted list from keys typed ahead, on a terminal that doesn't mark its pastes.

Both come all at once, so only their look can part them. A burst is keys only if it is evidently commands.
Anything else is a paste, which changes nothing unasked.
"""

import re

_LOOKED_AT = 300  # characters
_EDITING_KEY = re.compile(r"[\x03\x08\x11\x7f]")  # Backspace, and the keys that quit: no paste has them
_HELD_KEYS = re.compile(r"([ -~])\1+|[hjkl]+")  # one key, or those that move the map's cursor

# Keys that spell no word. Only n (next), s (skip) and h (hint) are often pressed one straight after another.
_SINGLE_KEYS = r"(?: [0-9\t\r?] | (?: [nsh]++ | [a-z] | (?<=\r)[A-Z](?=[0-9]) ) (?![A-Za-z]) )*+"
_ONLY_SINGLE_KEYS = re.compile(_SINGLE_KEYS, re.VERBOSE)
_COMMANDS = re.compile(
    rf"""{_SINGLE_KEYS}
    (?: [/:] [^\r\n]*+ {_SINGLE_KEYS}  # a search or a typed move
      | i [^\r\n]+ \. (?i:csv|tsv|txt|xlsx?|ods) {_SINGLE_KEYS}  # import, and a sheet
      | [an] [A-ZÀ-Þ] [a-zß-ž] .*  # add or next, and names. No name has its only capital second
      | o [a-z] p? (?:\t+p)+ [\t\r] .*  # orders: a side, its priority areas and its plan
    )?""",
    re.VERBOSE | re.DOTALL,
)


def is_pasted(burst: str, *, in_field: bool) -> bool:
    """Whether text that came all at once is a paste. `in_field` says that the screen is taking text just now."""
    if _EDITING_KEY.search(burst) or _HELD_KEYS.fullmatch(burst):
        return False
    if in_field:  # one line of text is meant for the field
        lines = burst.strip()[:_LOOKED_AT].splitlines()
        return len([line for line in lines if not _are_keys_in_field(line)]) > 1
    return not _COMMANDS.fullmatch(burst)


def _are_keys_in_field(line: str) -> bool:
    return line.startswith(("/", ":")) or bool(_ONLY_SINGLE_KEYS.fullmatch(line))
