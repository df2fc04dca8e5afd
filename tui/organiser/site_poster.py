"""The site's address for the wall: a QR code in half blocks, above the address as text."""

from functools import lru_cache
from math import ceil

from maproom.saves.storage.site_address import SiteAddress
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, width_of
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import wrap

_QUIET_ZONES = (4, 2)
"""The margin that the standard asks for, in modules, and the least that cameras are content with."""
_BLACK_ON_WHITE = CellStyle(palette.BLACK, palette.WHITE)
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
"""By whether the upper and the lower half have ink."""


def poster_pages(
    address: SiteAddress,
    options: DisplayOptions,
    width: int,
    height: int,
    heading: str = "Find your table on your phone",
) -> list[CellGrid]:
    """Returns one page, or two where there is no colour: one for a dark terminal, and one for a light."""
    title = _wrapped(heading, palette.TITLE, width)
    text = _wrapped(address.url, palette.TITLE, width)
    if address.is_loopback:
        text += _wrapped("For this computer only", palette.TONES["warning"], width)
    code = None if options.ascii else _code_to_fit(address.url, width, height - len(title) - len(text))

    if code is None:
        versions: list[list[Line]] = [[[]]]
    elif options.colour:
        versions = [_draw_code(code, _BLACK_ON_WHITE, ink_is_dark=True)]
    else:
        versions = [_draw_code(code, palette.TEXT, ink_is_dark=is_dark) for is_dark in (False, True)]
    return [_centred([*title, *lines, *text], width, height) for lines in versions]


def has_room_for_code(address: SiteAddress, width: int, height: int) -> bool:
    """Whether a poster of this size surely has its QR code."""
    lines_of_text = 2 + ceil(len(address.url) / width)  # with the title and the warning
    return _code_to_fit(address.url, width, height - lines_of_text) is not None


@lru_cache(maxsize=8)
def _code_to_fit(url: str, width: int, height: int) -> list[list[bool]] | None:
    """Returns whether each module is dark, with the margin; None if the code needs more cells than this."""
    import segno  # only here, to keep start-up quick

    code = segno.make_qr(url, error="L")
    for margin in _QUIET_ZONES:
        modules = [[bool(module) for module in row] for row in code.matrix_iter(border=margin)]
        modules.append([False] * len(modules))  # a code's side is odd, and a line of text holds two rows
        if len(modules[0]) <= width and len(modules) // 2 <= height:
            return modules
    return None


def _draw_code(modules: list[list[bool]], style: CellStyle, *, ink_is_dark: bool) -> list[Line]:
    lines: list[Line] = []
    for upper_row, lower_row in zip(modules[::2], modules[1::2], strict=True):
        cells = zip(upper_row, lower_row, strict=True)
        text = "".join(_HALF_BLOCKS[upper == ink_is_dark, lower == ink_is_dark] for upper, lower in cells)
        lines.append([(text, style)])
    return lines


def _wrapped(text: str, style: CellStyle, width: int) -> list[Line]:
    return [[(line, style)] for line in wrap(text, max(width, 1))]


def _centred(lines: list[Line], width: int, height: int) -> CellGrid:
    grid = CellGrid(width, height)
    top = max(height - len(lines), 0) // 2
    for y, line in enumerate(lines[:height], top):
        grid.write((width - width_of(line)) // 2, y, line)
    return grid
