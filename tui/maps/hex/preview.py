"""What a scenario's author is shown of a hex map, to check it by."""

from maproom.core.maps.geometry import Rect
from maproom.tui.maps.hex.picture import HexPicture
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Size

_MARGIN = Size(2, 1)  # for the rows' numbers on the left, and the columns' above


def draw_numbered(picture: HexPicture) -> CellGrid:
    """The whole of a picture, with the numbers of its columns and rows."""
    size = picture.background.size
    whole = picture.draw(Highlights(), Rect(0, 0, picture.background.width, picture.background.height))
    grid = CellGrid(_MARGIN.width + whole.width, _MARGIN.height + whole.height)
    grid.paste(_MARGIN.width, _MARGIN.height, whole)
    # Each number is in line with the start of its hexes' bodies, one cell past their sides.
    for column in range(whole.width // size.across):
        grid.write(_MARGIN.width + column * size.across + 1, 0, [(f"{column:02}", palette.QUIET)])
    for row in range(whole.height // size.down):
        grid.write(0, _MARGIN.height + row * size.down + 1, [(f"{row:02}", palette.QUIET)])
    return grid
