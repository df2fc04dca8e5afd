"""Text that comes from users: making it safe to show, to compare and to store."""

import re
import unicodedata

from maproom.core.engine.errors import MaproomError

NAME_LIMIT = 60
UNSTROKED = str.maketrans("łŁøØđĐðÐħĦı", "lLoOdDdDhHi")
"""For the letters that Unicode doesn't count as accented."""
_QUOTE_LIMIT = 40
_BETWEEN_BREAKS = re.compile(r"[^\n\t]+")
_HIDDEN = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_SPELLING = "\u200c\u200d\u00ad"  # joiners and the soft hyphen: unseen, but part of how names and emoji are written

# Where the comma is the decimal mark, Excel starts a new cell at each semicolon. Spreadsheets may skip spaces and
# quotes before a formula's sign, and some take the signs' full-width forms too.
_CELL_START = r"(?:^|(?<=;))"
_FORMULA_AHEAD = r'(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])'


def printable(text: str) -> str:
    """Replaces whatever a terminal would obey or hide, and not show."""
    if text.isprintable():
        return text
    return "".join("?" if _is_hidden(char) else char for char in text)


def printable_lines(text: str) -> str:
    """As `printable`, for text that is laid out with line feeds and tabs."""
    return _BETWEEN_BREAKS.sub(lambda found: printable(found[0]), text)


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in _HIDDEN and char not in _SPELLING


def guard_formulas(cell: str) -> str:
    """Puts an apostrophe before anything that a spreadsheet would run as a formula."""
    return re.sub(_CELL_START + _FORMULA_AHEAD, "'", cell)


def unguard_formulas(cell: str) -> str:
    """Takes out the apostrophes that `guard_formulas` puts in."""
    if "'" not in cell:  # as in nearly every cell of a large sheet
        return cell
    return re.sub(f"{_CELL_START}'{_FORMULA_AHEAD}", "", cell)


def quoted(text: str) -> str:
    """A user's text, made safe and short enough for a message."""
    shown = text if len(text) <= _QUOTE_LIMIT else text[:_QUOTE_LIMIT] + "..."
    return f"'{printable(shown)}'"


def folded(text: str) -> str:
    """Drops case and accents, so that "chalons" finds "Châlons"."""
    if text.isascii():  # as nearly every word is, and a typed move is compared with hundreds
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char)).translate(UNSTROKED)


def clean_line(text: str, what: str, limit: int = NAME_LIMIT) -> str:
    """One line of a user's text, in the form that is stored. `what` names it in a refusal: "a name"."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > limit:
        raise MaproomError(f"{what} is at most {limit} characters long, and {quoted(text)} has {len(text)}")
    if printable(text) != text:
        raise MaproomError(f"{what} can't hold control characters, as {quoted(text)} does")
    return text
