"""Spells a number so that it is easy to read out and type, and so that a slip is noticed.

The characters are Crockford's base 32, in groups of five. The last is a check on the others.
"""

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
BASE = len(ALPHABET)
GROUP = 5
SHORTEST = 2 * GROUP
LONGEST = 4 * GROUP

_LOOK_ALIKES = str.maketrans("OILU", "011V")
_SEPARATORS = "-_\u2010\u2011\u2012\u2013\u2014\u2212"  # with the dashes that chat and mail put for a hyphen
_CHECK_POLYNOMIAL = 0b100101  # primitive, so that any one wrong character, and any two swapped, change the check


def spell(number: int) -> str:
    """The lowest digit comes first."""
    digits: list[int] = []
    while number or len(digits) < SHORTEST - 1 or len(digits) % GROUP != GROUP - 1:
        number, digit = divmod(number, BASE)
        digits.append(digit)
    digits.append(_check_digit(digits))
    characters = "".join(ALPHABET[digit] for digit in digits)
    return "-".join(characters[start : start + GROUP] for start in range(0, len(characters), GROUP))


def read(text: str) -> int:
    """The number that was spelt, whatever the case, dashes and spaces. Raises a MaproomError that names a slip."""
    characters = bare(text)
    for character in characters:
        if character not in ALPHABET:
            raise MaproomError(f"a game code has only letters and digits, not {quoted(character)}")
    length = len(characters)
    if length % GROUP or not SHORTEST <= length <= LONGEST:
        raise MaproomError(f"a game code has 10, 15 or 20 letters and digits, and this has {length}")
    *digits, check = (ALPHABET.index(character) for character in characters)
    if check != _check_digit(digits):
        raise MaproomError("that game code has a slip in it: a character is wrong, or two have changed places")
    return sum(digit * BASE**place for place, digit in enumerate(digits))


def bare(text: str) -> str:
    """The characters that count, each as the alphabet writes it."""
    kept = [character for character in text if not character.isspace() and character not in _SEPARATORS]
    return "".join(kept).upper().translate(_LOOK_ALIKES)


def _check_digit(digits: list[int]) -> int:
    """A cyclic redundancy check of five bits."""
    check = 1  # so that a row of zeros is no code
    for digit in digits:
        check = (check ^ digit) << 1
        if check >= BASE:
            check ^= _CHECK_POLYNOMIAL
    return check
