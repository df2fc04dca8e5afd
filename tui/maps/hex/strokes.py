"""The lines that a hexside can be drawn with."""

from typing import Literal, NamedTuple

from maproom.tui.maps.hex.lattice import EAST, NORTH_WEST, SOUTH_EAST, WEST, Lattice
from maproom.tui.render.look import Look

Feature = Literal["grid", "border", "river", "major river", "fortified"]


class Stroke(NamedTuple):
    upright: str
    rising: tuple[str, str, str]
    """For a side of one, two and three cells."""
    falling: tuple[str, str, str]
    points: str
    """Where two slopes meet: at the top of a hex, and at the bottom."""

    def along(self, lattice: Lattice, way: int) -> str:
        if way in (EAST, WEST):
            return self.upright * (lattice.down - 1)
        return (self.rising if way in (NORTH_WEST, SOUTH_EAST) else self.falling)[lattice.across // 2 - 2]


def _all(char: str) -> Stroke:
    slopes = (char, char * 2, char * 3)
    return Stroke(char, slopes, slopes, char * 2)


_FINE: dict[Feature, Stroke] = {
    "grid": Stroke("│", ("╱", "⡠⠔", "⡠⠔⠊"), ("╲", "⠢⢄", "⠑⠢⢄"), "⠉⣀"),
    "border": Stroke("╏", ("•", "⠤⠒", "⠤⠒⠊"), ("•", "⠒⠤", "⠑⠒⠤"), "⠉⣀"),
    "river": Stroke("┃", ("╱", "⣠⠞", "⣠⠴⠚"), ("╲", "⠳⣄", "⠓⠦⣄"), "⠛⣤"),
    "major river": Stroke("█", ("▞", "▄▀", "▄▞▀"), ("▚", "▀▄", "▀▚▄"), "▀▄"),
    "fortified": _all("#"),
}
_PLAIN: dict[Feature, Stroke] = {
    "grid": Stroke("|", ("/", ".'", ".-'"), ("\\", "'.", "'-."), "  "),
    "border": _all(":"),
    "river": Stroke("|", ("/", ".'", ".-'"), ("\\", "'.", "'-."), "'."),
    "major river": _all("="),
    "fortified": _all("#"),
}


def stroke(feature: Feature, look: Look) -> Stroke:
    """Without colour, a grid of lines would hide the rivers, so only its corners are marked."""
    if feature == "grid" and not look.colour:
        return _all(" ")._replace(points="..")
    if feature == "border" and not look.colour:
        return _PLAIN[feature]
    return (_PLAIN if look.ascii else _FINE)[feature]
