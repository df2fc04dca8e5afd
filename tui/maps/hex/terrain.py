"""A hex map indexed for drawing: each hex's colours and scenery, and what runs along each side."""

from functools import cached_property

from maproom.core.display.scene import Scene
from maproom.core.maps.area_map import SEA
from maproom.core.maps.hex_map import GROUNDS, City, HexMap, hexsides, place_of
from maproom.tui.maps.hex import colours
from maproom.tui.maps.hex.lines import Feature, Hexside
from maproom.tui.maps.hex.shapes import neighbours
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

        self.rivers: dict[Hexside, Feature] = {}
        for river in sorted(hex_map.rivers, key=lambda river: river.major):
            for hexside in self._drawn(river.sides):
                self.rivers[hexside] = "major river" if river.major else "river"
        self.fortified = set(self._drawn(hex_map.fortified))

        colour_of_land = {land.id: land.colour for land in hex_map.lands}
        self.grounds = dict.fromkeys(self.hexes, palette.SEA)
        """The style of each hex, while its own country holds it."""
        for hex_id, word in self.hexes.items():
            if word != SEA:
                colour = colour_of_land[word[0]]
                self.grounds[hex_id] = colours.GROUNDS[colour] if colour else palette.NEUTRAL

    def is_sea(self, hex_id: str) -> bool:
        return self.hexes.get(hex_id) == SEA

    def ground(self, hex_id: str) -> str:
        """The name of a hex's ground, such as "forest". The sea is "clear"."""
        letter = self.hexes[hex_id][1:]
        return GROUNDS.get(letter, "clear")

    def grounds_in(self, scene: Scene) -> dict[str, CellStyle]:
        """The style of each hex: its country's, unless the scene gives it the colour of an invader."""
        return self.grounds | {space.id: colours.GROUNDS[space.colour] for space in scene.spaces if space.colour}

    @cached_property
    def land_hexsides(self) -> set[Hexside]:
        """Those with land on both sides, and a hex in play on at least one."""
        found = set()
        for hex_id in self.in_play:
            for other in neighbours(hex_id):
                if self.hexes.get(other, SEA) != SEA:
                    found.add(frozenset((hex_id, other)))
        return found

    def frontiers(self) -> list[Hexside]:
        """The hexsides between two countries."""
        return [side for side in self.land_hexsides if len({self.hexes[hex_id][0] for hex_id in side}) > 1]

    def _drawn(self, words: str) -> list[Hexside]:
        return [hexside for hexside in hexsides(words) if hexside <= self.hexes.keys()]
