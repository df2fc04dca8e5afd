"""What a terminal may send besides keys. Each function gives the bytes of one random case, for a window's size."""

PASTES = [
    "",
    "Ann",
    "Ann Lee\tGerman\tGhent\rBob Ray\tAllied\t\r",
    "'/home/ann/sign up.csv' ",
    "[bold]日本語[/] \u202e e\u0301 👩‍👩‍👧\x07\x9b",
    "\x1b[31mred\x1b[0m\x1b[200~",
    "\r\n\t",
    "long " * 500,
]
ODD_SEQUENCES = [
    b"\x1b[?1;2c",  # answers to questions that another program asked
    b"\x1b[12;40R",
    b"\x1b]11;rgb:0000/0000/0000\x07",
    b"\x1bP1$r0m\x1b\\",
    b"\x1b[?2048;1$y",
    b"\x1b[48;0;0;0;0t",  # sizes
    b"\x1b[48;99999;99999;1;1t",
    b"\x1b[1114112u",  # keys that are no character
    b"\x1b[55296u",
    b"\x1b[97;1;99999999999999999999u",
    b"\x1b[1:2;3:4u",
    b"\x1b[M !!",  # mouse reports that are old, or out of range
    b"\x1b[<0;0;0M",
    b"\x1b[<999;99999;99999M",
    b"\x1b[201~",  # pieces
    b"\x1b[<0;5",
    b"\x1b[",
    b"\x1b[" + b"1;" * 40 + b"m",
]
_LEFT, _RIGHT, _DRAG, _MOVE, _WHEEL = 0, 2, 32, 35, 64


def mouse_report(button, x, y, *, released=False):
    """`x` and `y` count from 0."""
    return f"\x1b[<{button};{x + 1};{y + 1}{'m' if released else 'M'}".encode()


def click_at(x, y, button=_LEFT):
    return mouse_report(button, x, y) + mouse_report(button, x, y, released=True)


def bracketed(text):
    return f"\x1b[200~{text}\x1b[201~".encode()


def _point(random, width, height):
    """Mostly near the middle, where the dialogs are, and sometimes outside the window."""
    return int(random.triangular(0, width * 1.1)), int(random.triangular(0, height * 1.1))


def clicks(random, *size):
    return click_at(*_point(random, *size), random.choice([_LEFT, _LEFT, _RIGHT])) * random.choice([1, 1, 2, 3])


def drag(random, *size):
    """The button is not always let go."""
    end = _point(random, *size)
    release = random.choice([b"", mouse_report(_LEFT, *end, released=True)])
    return mouse_report(_LEFT, *_point(random, *size)) + mouse_report(_DRAG, *end) + release


def wheel(random, *size):
    point = _point(random, *size)
    return mouse_report(_MOVE, *point) + mouse_report(_WHEEL + random.randrange(4), *point) * 3


def focus(random, *_):
    return random.choice([b"\x1b[O", b"\x1b[I", b"\x1b[O\x1b[I"])


def odd_sequence(random, *_):
    return random.choice(ODD_SEQUENCES)


def click_among_keys(random, *size):
    pieces = [clicks(random, *size), random.choice([b"\r", b"\x1b[B", b"\x1b\x1b[I", b"n"])]
    random.shuffle(pieces)
    return b"".join(pieces)


def paste(random, *_):
    """Marked at both ends, at its start only, or not at all."""
    text = random.choice(PASTES)
    return random.choice([bracketed(text), bracketed(text), b"\x1b[200~" + text.encode(), text[:40].encode()])


def stray_bytes(random, *_):
    """But not the keys that quit, or start long calculations."""
    return random.randbytes(random.randint(1, 6)).translate(None, b"\x03\x11qehv")


WITHOUT_KEYS = [clicks, clicks, drag, wheel, focus, odd_sequence]
KINDS = [*WITHOUT_KEYS, click_among_keys, paste, stray_bytes]
