"""Paints a picture's pixels. Areas grow from their seeds over uneven ground, and frontiers and rivers hold them up."""

import numpy as np
import shapely
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from geography.plan import FIRM
from geography.roughness import noise
from maproom.core.maps.area_map import NEUTRAL, SEA

UNSEEDED = -1

_STEPS = ((1, 0), (0, 1), (1, 1), (-1, 1), (2, 1), (-2, 1), (1, 2), (-1, 2))  # with fewer, borders tend to run square
_LAND_UNEVENNESS = 0.7
_SEA_UNEVENNESS = 0.1
_COST_OUT_OF_ELEMENT = 30  # of a pixel of sea to land that grows, and the reverse
_LAND_SMOOTHING = 0.9
_SEA_SMOOTHING = 3
_CORNER_REACH = 4
_LEAST_PATCH = 45


class Painter:
    """Its arrays are by row and then column, and hold numbers in `paints`."""

    def __init__(self, plan, ground, area_map, noise_seed):
        self._noise_seed = noise_seed
        self._plan = plan
        self._ground = ground
        self.paints = [SEA, NEUTRAL, *(area.id for area in area_map.areas)]
        self._waters = [self.paints.index(water) for water in area_map.waters() if water in self.paints]
        width, height = plan.size
        self._rows, self._columns = np.indices((height, width))

    def paint(self):
        """Returns what each pixel is painted with."""
        land = self._land()
        seeds = self._seeds()
        at_sea = np.isin(seeds, self._waters)

        walls = [(line, FIRM) for line in self._ground.frontiers.values()]
        walls += [(line, river.hold) for river, line in self._ground.rivers.items()]
        on_land = self._grow(np.where(at_sea, UNSEEDED, seeds), land, _LAND_UNEVENNESS, walls)
        painted = np.where(land, _smoothed(on_land, land, _LAND_SMOOTHING), self.paints.index(SEA))
        if self._plan.neutral_islands:
            painted[land & ~_joined_to(land & ~at_sea & (seeds != UNSEEDED), land)] = self.paints.index(NEUTRAL)
        if at_sea.any():
            on_sea = self._grow(np.where(at_sea, seeds, UNSEEDED), ~land, _SEA_UNEVENNESS, [])
            open_sea = _joined_to(at_sea & ~land, ~land)
            painted = np.where(open_sea, _smoothed(on_sea, ~land, _SEA_SMOOTHING), painted)

        for pixels, paint in self._corner_quarters():
            painted[pixels] = paint
        for element in (land, ~land):
            _absorb_patches(painted, element)
        return np.array(self.paints)[painted]

    def _seeds(self):
        """Where each paint starts from. Later kinds of seed overrule earlier ones."""
        projection = self._ground.projection
        seeds = np.full(self._rows.shape, UNSEEDED)
        for paint, countries in self._plan.countries.items():
            for country in countries:
                seeds[self._inside(self._ground.countries[country])] = self.paints.index(paint)
        for paint, island in self._ground.islands.items():
            seeds[self._inside(island)] = self.paints.index(paint)
        for paint, paths in self._plan.seeds.items():
            for path in projection.paths(paths):
                seeds[self._under(shapely.LineString([path[0], *path]))] = self.paints.index(paint)
        for city in self._plan.cities + self._plan.towns:
            if city.area:
                seeds[self._under(shapely.Point(projection.point(city.at)))] = self.paints.index(city.area)
        for pixels, paint in self._corner_quarters():
            seeds[pixels] = paint
        for nation in map(self._inside, self._ground.nations.values()):
            if np.isin(seeds[nation], [UNSEEDED, *self._waters]).all():
                seeds[nation] = self.paints.index(NEUTRAL)
        return seeds

    def _land(self):
        land = self._inside(self._ground.land)
        for pixels, paint in self._corner_quarters():
            land[pixels] = paint not in self._waters
        land &= ~_small_pieces(land, self._plan.least_island)
        return land | _small_pieces(~land, self._plan.least_island)

    def _corner_quarters(self):
        for corner in self._plan.corners:
            x, y = np.round(self._ground.projection.point(corner.at))
            near = self._inside(shapely.Point(x, y).buffer(_CORNER_REACH))
            north = self._rows < y
            west = self._columns < x
            yield near & north & west, self.paints.index(corner.north_west)
            yield near & north & ~west, self.paints.index(corner.north_east)
            yield near & ~north & west, self.paints.index(corner.south_west)
            yield near & ~north & ~west, self.paints.index(corner.south_east)

    def _inside(self, shape):
        shapely.prepare(shape)
        return shapely.contains_xy(shape, self._columns + 0.5, self._rows + 0.5)

    def _under(self, line):
        """The pixels that a line passes over."""
        under = np.zeros(self._rows.shape, dtype=bool)
        points = shapely.get_coordinates(line.segmentize(0.5) if line.length else line).astype(int)
        on_picture = ((points >= 0) & (points < self._plan.size)).all(axis=1)
        columns, rows = points[on_picture].T
        under[rows, columns] = True
        return under

    def _grow(self, seeds, element, unevenness, walls):
        """Gives each pixel the paint of the seed that reaches it at the least cost."""
        width, height = self._plan.size
        going = np.where(element, np.exp(unevenness * noise(seeds.shape, self._noise_seed)), _COST_OUT_OF_ELEMENT)
        beside_walls = [ndimage.binary_dilation(self._under(line), iterations=4) for line, _ in walls]
        starts, ends, costs = [], [], []
        for east, south in _STEPS:
            possible = (self._columns + east >= 0) & (self._columns + east < width) & (self._rows + south < height)
            cost = np.hypot(east, south) * (going + np.roll(going, (-south, -east), axis=(0, 1))) / 2
            for (line, hold), beside in zip(walls, beside_walls, strict=True):
                cost[beside] += hold * self._crosses(line, beside, (east, south))
            start = np.flatnonzero(possible)
            starts.append(start)
            ends.append(start + south * width + east)
            costs.append(cost[possible])

        places = (np.concatenate(starts), np.concatenate(ends))
        graph = sparse.csr_array((np.concatenate(costs), places), shape=(seeds.size, seeds.size))
        seeded = np.flatnonzero((seeds != UNSEEDED) & element)
        _, _, sources = dijkstra(graph, directed=False, indices=seeded, min_only=True, return_predecessors=True)
        return seeds.ravel()[sources].reshape(seeds.shape)

    def _crosses(self, line, pixels, step):
        """For each of these pixels, whether a step from its middle crosses the line."""
        middles = np.column_stack([self._columns[pixels], self._rows[pixels]]) + 0.5
        shapely.prepare(line)
        return shapely.intersects(line, shapely.linestrings(np.stack([middles, middles + step], axis=1)))


def _smoothed(painted, element, width):
    """Gives each pixel the paint that is commonest round it, on land alone or at sea alone."""
    paints = np.unique(painted)
    shares = [ndimage.gaussian_filter(((painted == paint) & element).astype(float), width) for paint in paints]
    return paints[np.argmax(shares, axis=0)]


def _joined_to(starts, pixels):
    return ndimage.binary_propagation(starts, mask=pixels)


def _small_pieces(pixels, least):
    pieces, _ = ndimage.label(pixels)
    return pixels & (np.bincount(pieces.ravel())[pieces] < least)


def _absorb_patches(painted, element):
    """Repaints each stray patch as what lies round it. An island has nothing round it, and stays."""
    patches = np.zeros_like(element)
    for paint in np.unique(painted[element]):
        patches |= _small_pieces((painted == paint) & element, _LEAST_PATCH)
    settled = element & ~patches
    patches &= _joined_to(settled, element)
    nearest = ndimage.distance_transform_edt(~settled, return_distances=False, return_indices=True)
    painted[patches] = painted[tuple(nearest)][patches]
