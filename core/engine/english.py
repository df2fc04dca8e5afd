"""Small pieces of English: lists, counts and percentages."""

from collections.abc import Container, Iterable, Iterator, Mapping

_ROUNDING_ERROR = 1e-9


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """Joins items as in "A, B and C"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(number: float, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 table", "2 tables". `plural` is for a noun that doesn't just add an s."""
    figure = f"{number:g}" if isinstance(number, float) else str(number)
    if number == 1:
        return f"{figure} {noun}"
    return f"{figure} {plural or noun + 's'}"


def percent(chance: float) -> str:
    """A chance in whole percent. Only what is impossible or certain reads 0% or 100%."""
    whole = round(chance * 100)
    if _ROUNDING_ERROR < chance < 1 - _ROUNDING_ERROR:
        whole = min(99, max(1, whole))
    return f"{whole}%"


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike str.capitalize, it leaves any other capitals alone."""
    return text[:1].upper() + text[1:]


def possessive(plural: str) -> str:
    """The possessive of a plural noun: "Allies'", "Frenchmen's"."""
    return f"{plural}'" if plural.endswith("s") else f"{plural}'s"


def unknown_names(named: Mapping[str, tuple[Iterable[str], Container[str]]]) -> Iterator[str]:
    """A fault for each name that refers to nothing. `named` has, by kind, the names used and those that exist."""
    for kind, (names, known) in named.items():
        yield from (f"there is no {kind} {name}" for name in sorted(names) if name not in known)


def with_article(word: str) -> str:
    """A word after "a" or "an", going by its spelling: "an Allied", "a Union"."""
    starts_with_vowel = word.lower().startswith(("a", "e", "i", "o"))
    return f"an {word}" if starts_with_vowel else f"a {word}"
