"""Finds the encoding of a sheet. A few names are too little for statistics, so code pages are judged by spelling."""

import codecs
import re
from contextlib import suppress

from maproom.saves.roster.sheet import SheetError
from maproom.scenarios.textfile import decode, marked_encoding

_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CODE_PAGES = ("cp1252", "cp1250", "mac_roman", "cp850", "cp1251", "cp932")  # the first wins a tie
_SAMPLE = 20_000
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")

# How much a character surprises in a list of names; any that isn't listed is _STRANGE.
_SURPRISE = {
    **dict.fromkeys("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґј", 1),
    **dict.fromkeys("áäåçéèëíñóöøüßćčłńřšž’\xa0", 2),
    **dict.fromkeys("àâãæêîïôúýąăěęőśşţůźż–—“”„«»•€…", 3),
    **dict.fromkeys("ðìòõùûþœďđľňťű‘°ºª´·", 4),
}
_STRANGE = 10
_JAPANESE = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]")
_ALPHABETS = [
    frozenset(letters)
    for letters in (
        "àâçéèêëîïôùûœ",
        "äöüßé",
        "áéíñóúüàèòïç",
        "áàâãçéêíóôõú",
        "åäæöøé",
        "áæðéíóöúýþ",
        "áäčćďđéěíľňóôřšťúůýž",
        "ąćęłńóśźż",
        "áéíóöőúüű",
        "ăâîşţ",
    )
]
_ACCENTED = "À-ÖØ-öø-ž"
_VOWEL = "[aeiouyáéíóúýäëöü]"
_CONSONANT = "[b-df-hj-np-tv-xz]"
# Spellings that hardly occur, in lower case, and how much each surprises.
_MISSPELLINGS = [
    (re.compile(pattern), surprise)
    for pattern, surprise in (
        (f"[a-z{_ACCENTED}][\u0400-\u9fff]|[\u0400-\u9fff][a-z{_ACCENTED}]", 8),  # two scripts in a word
        (f"[{_ACCENTED}](?=[{_ACCENTED}]{{2}})", 4),
        (r"[őă][eo]|á[aou]", 3),  # Portuguese or French in the wrong page
        (r"é.(?=é.é)", 4),  # katakana, read as Mac Roman
        (r"\w[‘“”„«»•€…°·–—]\w|\w[‘“„«•]|(?<!\w)[’”]\w", 6),
        (f"(?:\\b|{_CONSONANT})[çćčďđľńňñřśšşťţźžż](?:{_CONSONANT}(?!{_VOWEL})|\\b)", 3),
        (f"{_CONSONANT}[çćčďđńňñřśšşťţźžż]{_CONSONANT}", 3),
        (f"{_VOWEL}[æìòøùœ]|(?!ø[iy])[æèìòøùœ]{_VOWEL}|[aeou]è|ñ(?!{_VOWEL})", 3),
    )
]


def text_of(data: bytes) -> str:
    encoding = marked_encoding(data) or (_wide_encoding(data) if b"\0" in data else "utf-8")
    if encoding.startswith("utf-8"):
        data = _as_utf8(data.removeprefix(codecs.BOM_UTF8))
    text = decode(data, encoding)
    if _CONTROLS.search(text):
        raise SheetError("it is not a text file")
    return text


def _wide_encoding(data: bytes) -> str:
    """Only in the right one do the spaces, separators and line ends come out as ASCII."""

    def plain(encoding: str) -> int:
        return len(re.findall("[\t\n\r -~]", data[:_SAMPLE].decode(encoding, "replace")))

    best = max(_WIDE, key=plain)
    # A stray zero byte in narrow text is no sign of wide text.
    return best if plain(best) * 32 >= len(data[:_SAMPLE]) else "utf-8"


def _as_utf8(data: bytes) -> bytes:
    """Line by line, since a sheet that two people have added to may be in two encodings."""
    if _is_utf8(data):
        return data
    lines = data.splitlines(keepends=True)
    legacy = {line: None for line in dict.fromkeys(lines) if not _is_utf8(line)}
    if list(legacy) == lines[-1:] and not data.decode(errors="ignore").isascii() and _is_cut_short(data):
        raise SheetError("it is cut short")
    page = _code_page(b"\n".join(legacy))
    return b"".join(line.decode(page).encode() if line in legacy else line for line in lines)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _is_cut_short(data: bytes) -> bool:
    return data[-1] >= 0x80 and any(_is_utf8(data[:-lost]) for lost in (1, 2, 3))


def _code_page(data: bytes) -> str:
    readings = {}
    for page in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            readings[page] = data.decode(page)[:_SAMPLE]
    return min(readings, key=lambda page: _surprise(readings[page]))


def _surprise(text: str) -> int:
    lower = text.lower()
    return (
        sum(_SURPRISE.get(char, 2 if _JAPANESE.match(char) else _STRANGE) for char in lower if not char.isascii())
        + sum(surprise * len(pattern.findall(lower)) for pattern, surprise in _MISSPELLINGS)
        + sum(_word_surprise(word) for word in re.findall(r"[^\W\d_]+", text) if not word.isascii())
    )


def _word_surprise(word: str) -> int:
    accents = set(re.findall(f"[{_ACCENTED}]", word.lower()))
    in_one_language = any(accents <= alphabet for alphabet in _ALPHABETS)
    stray_capital = word[1:] != word[1:].lower() and not word.replace("ß", "").isupper()
    lacks_capital = word[0].islower() and not word[0].isascii()
    return 4 * (not in_one_language) + 6 * stray_capital + 2 * lacks_capital
