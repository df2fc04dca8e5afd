"""A map too fine for its room, shown whole: patches of colour, each with its id."""

from collections import defaultdict
from collections.abc import Mapping, Set

from maproom.core.display.scene import Scene
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import NEUTRAL, AreaMap
from maproom.core.maps.geometry import Point
from maproom.tui.maps.area.background import politics_of
from maproom.tui.maps.area.picture import tint_on
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Cell, CellGrid
from maproom.tui.render.look import Look
from maproom.tui.render.palette import Ink


class Miniature:
    def __init__(self, area_map: AreaMap, size: Point) -> None:
        self.map, self.size = area_map, size
        cells, (width, height) = area_map.cells(), size
        columns = [int((x + 0.5) * len(cells[0]) / width) for x in range(width)]
        # Two to a row of the screen, by half blocks.
        self._dots = [
            [cells[int((y + 0.5) * len(cells) / (2 * height))][x] for x in columns] for y in range(2 * height)
        ]
        self._waters = area_map.waters()
        self._labels = self._placed()

    def names_at(self, x: int, y: int) -> list[str]:
        inside = 0 <= x < self.size[0] and 0 <= y < self.size[1]
        return [area.id for area in self.map.areas if inside and area.id == self._dots[2 * y][x]]

    def draw(self, scenario: Scenario, scene: Scene, highlights: Highlights, near: Set[str], look: Look) -> CellGrid:
        tints = {area: livery.ground for area, livery in politics_of(self.map, scenario, scene).liveries.items()}
        tints |= dict.fromkeys(self._waters, palette.SEA.back) | {NEUTRAL: palette.NEUTRAL.back}
        if highlights.cursor in tints:
            tints[highlights.cursor] = tint_on(tints[highlights.cursor], palette.CURSOR_GROUND)
        grid = CellGrid(*self.size)
        for y, row in enumerate(grid.rows):
            pairs = list(zip(self._dots[2 * y], self._dots[2 * y + 1], strict=True))
            cells = {pair: self._cell(*pair, tints, look) for pair in set(pairs)}
            row[:] = map(cells.__getitem__, pairs)
        troops = {counter.space: palette.SIDE_COLOURS[counter.colour].counter for counter in scene.counters}
        emblems = {space.id: scenario.side(space.owner).emblem for space in scene.spaces if space.owner}
        for area, (x, y) in self._labels.items():
            ink = Ink(palette.SEA_TITLE if tints[area] == palette.SEA.back else palette.LABEL, tints[area])
            if area in near:
                ink = palette.NEIGHBOUR
            elif area in troops:
                ink = Ink(255, troops[area], mono="bold")
            if (emblem := emblems.get(area)) and not look.colour:
                grid.write(x - 1, y, [(emblem, ink)])
            grid.write(x, y, [(area, ink)])
        if highlights.cursor in self._labels:
            x, y = self._labels[highlights.cursor]
            grid.write(x - 1, y, [(f"[{highlights.cursor}]", palette.CURSOR)])
        return grid

    def _cell(self, upper: str, lower: str, tints: Mapping[str, int], look: Look) -> Cell:
        if not look.colour:
            return "·" if upper in self._waters and lower in self._waters else " ", palette.SEA
        return " " if look.ascii or tints[upper] == tints[lower] else "▄", Ink(tints[lower], tints[upper])

    def _placed(self) -> dict[str, Point]:
        """Each id goes where most of it lies on its own area, clear of the others. The smallest choose first."""
        patches: dict[str, list[Point]] = defaultdict(list)
        for y, row in enumerate(self._dots):
            for x, ground in enumerate(row):
                patches[ground].append((x, y // 2))
        labels: dict[str, Point] = {}
        taken: set[Point] = set()
        for area in sorted((each.id for each in self.map.areas), key=lambda area: len(patches[area])):
            patch, wide = patches[area], len(area)
            middle = sum(complex(x, 2 * y) for x, y in patch) / max(len(patch), 1)
            choices = [
                (
                    sum((x + dx, y) in taken for dx in range(-1, wide + 1)),
                    sum(dot != area for row in self._dots[2 * y : 2 * y + 2] for dot in row[x : x + wide]),
                    abs(complex(x + wide // 2, 2 * y) - middle),
                    (x, y),
                )
                for x, y in {(max(min(x - wide // 2, self.size[0] - wide), 0), y) for x, y in patch}
            ]
            if choices:
                x, y = labels[area] = min(choices)[-1]
                taken.update((x + dx, y) for dx in range(wide))
        return labels
