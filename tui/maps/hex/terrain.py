"""A hex map read for drawing: each hex's tint and scenery, and what runs along each side."""

from maproom.core.maps.area_map import SEA
from maproom.core.maps.hex_map import GROUNDS, HexMap, hexsides, place_of
from maproom.tui.maps.hex.strokes import Feature
from maproom.tui.render import palette
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink

_SCENERY = {"forest": ("♣", "f"), "marsh": ("„", '"'), "mountain": ("▲", "^")}


def scenery(ground: str, look: Look) -> str:
    return _SCENERY[ground][look.ascii] if ground in _SCENERY else " "


class Terrain:
    def __init__(self, chart: HexMap) -> None:
        self.map = chart
        self.cells = chart.cells()
        self.in_play = chart.in_play()
        column, row = place_of(max(self.cells))
        self.columns, self.rows = column + 1, row + 1
        self.cities = {hex_id: city for city in chart.cities for hex_id in city.hexes if hex_id in self.cells}
        self._colours = {land.id: land.colour for land in chart.lands}
        self._features: dict[frozenset[str], Feature] = {
            side: "major river" if river.major else "river" for river in chart.rivers for side in hexsides(river.sides)
        }
        self._fortified = set(hexsides(chart.fortified))

    def is_sea(self, hex_id: str) -> bool:
        return self.cells.get(hex_id) == SEA

    def ground(self, hex_id: str) -> str:
        return GROUNDS.get(self.cells[hex_id][1:], "clear")

    def land(self, hex_id: str) -> Ink:
        """The tint of a hex's country, with the colour of the grid upon it."""
        if self.is_sea(hex_id):
            return palette.SEA
        colour = self._colours[self.cells[hex_id][0]]
        return palette.HEX_LANDS[colour] if colour else palette.OUT_OF_PLAY

    def ink(self, hex_id: str) -> Ink:
        """The same, but for rough ground, which has colours of its own."""
        return palette.HEX_GROUNDS.get(self.ground(hex_id) if hex_id in self.in_play else "", self.land(hex_id))

    def features(self, one: str, other: str) -> list[Feature]:
        """What lies between two neighbours, the most telling first."""
        side = frozenset((one, other))
        lands = {self.cells.get(each, SEA)[0] for each in side}
        found: list[Feature] = ["fortified"] if side in self._fortified else []
        if side in self._features:
            found.append(self._features[side])
        if len(lands) == 2 and SEA not in lands:
            found.append("border")
        if not found and not side.isdisjoint(self.in_play):
            found.append("grid")
        return found
