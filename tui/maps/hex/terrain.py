"""A hex map indexed for drawing: each hex's colours and scenery, and what runs along each side."""

from maproom.core.maps.area_map import SEA
from maproom.core.maps.hex_map import GROUNDS, City, HexMap, hexsides, place_of
from maproom.tui.maps.hex.strokes import Feature
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions, Symbol
from maproom.tui.render.palette import CellStyle

_SCENERY = {"forest": Symbol("♣", "f"), "marsh": Symbol("„", '"'), "mountain": Symbol("▲", "^")}


def scenery(ground: str, display_options: DisplayOptions) -> str:
    """The character that stands for a kind of ground: a space, if it is clear."""
    return _SCENERY[ground].text(display_options) if ground in _SCENERY else " "


class Terrain:
    """What a hex map has in each hex and on each hexside, whatever its size on the screen."""

    def __init__(self, hex_map: HexMap) -> None:
        self.map = hex_map
        self.hexes = hex_map.cells()
        """Every hex that is drawn, with its word in the map's grid: its country's letter, then its ground's."""
        self.in_play = hex_map.in_play()
        last_column, last_row = place_of(max(self.hexes))
        self.columns = last_column + 1
        self.rows = last_row + 1

        self.cities: dict[str, City] = {}
        """By hex. A city may have several."""
        for city in hex_map.cities:
            for hex_id in city.hexes:
                if hex_id in self.hexes:
                    self.cities[hex_id] = city

        self._country_colours = {land.id: land.colour for land in hex_map.lands}
        self._fortified = set(hexsides(hex_map.fortified))
        self._rivers: dict[frozenset[str], Feature] = {}
        for river in hex_map.rivers:
            for hexside in hexsides(river.sides):
                self._rivers[hexside] = "major river" if river.major else "river"

    def is_sea(self, hex_id: str) -> bool:
        return self.hexes.get(hex_id) == SEA

    def ground(self, hex_id: str) -> str:
        """The name of a hex's ground, such as "forest". The sea is "clear"."""
        letter = self.hexes[hex_id][1:]
        return GROUNDS.get(letter, "clear")

    def country_style(self, hex_id: str) -> CellStyle:
        """The style of clear ground in a hex's country, or of the sea."""
        if self.is_sea(hex_id):
            return palette.SEA
        colour = self._country_colours[self._country(hex_id)]
        return palette.HEX_LANDS[colour] if colour else palette.OUT_OF_PLAY

    def style(self, hex_id: str) -> CellStyle:
        """The style of a hex: its country's, unless it is in play and its ground is rough."""
        if hex_id in self.in_play:
            ground = self.ground(hex_id)
            if ground in palette.HEX_GROUNDS:
                return palette.HEX_GROUNDS[ground]
        return self.country_style(hex_id)

    def features(self, one: str, other: str) -> list[Feature]:
        """What lies between two neighbours, the most important first. Either may be off the map."""
        hexside = frozenset((one, other))
        features: list[Feature] = []
        if hexside in self._fortified:
            features.append("fortified")
        if hexside in self._rivers:
            features.append(self._rivers[hexside])
        countries = {self._country(one), self._country(other)}
        if len(countries) == 2 and SEA not in countries:
            features.append("border")
        if not features and (one in self.in_play or other in self.in_play):
            features.append("grid")
        return features

    def _country(self, hex_id: str) -> str:
        """The letter of a hex's country; or SEA, for the sea and for all that is off the map."""
        return self.hexes.get(hex_id, SEA)[0]
