"""The land, rivers and frontiers of one picture, as shapes in pixels."""

from itertools import combinations

import shapely
from shapely.affinity import scale, translate

from geography.projection import Projection, degrees
from geography.roughness import Roughness, curve, rounded

# All in pixels.
_MEANDER = 0.45
_COAST_ROUGHNESS = 0.8
_OVAL_ROUGHNESS = 1.3
_ISLAND_FATTENING = 3
_ISLAND_CLEARANCE = 5
_FRONTIER_GAP = 0.05  # two countries that come this close share a frontier


class Ground:
    def __init__(self, plan, earth, courses, evening=None):
        self.projection = Projection(plan, evening)
        self._plan = plan
        self._earth = earth
        self._courses = courses
        self._roughness = Roughness(plan.size)
        projected = {name: self.projection.shape(shape) for name, shape in earth.countries.items()}
        self.countries = {name: shape for name, shape in projected.items() if not shape.is_empty}
        self.nations = self._nations()
        self.islands = {island.area: self.projection.evened(self._enlarged(island)) for island in plan.islands}
        self.land = self._land()
        self.rivers = {river: self._course(river.course or river.name) for river in plan.rivers}
        self.frontiers = self._frontiers_today() | {name: self._course(name) for name in plan.frontiers}

    def _land(self):
        land = shapely.union_all(list(self.countries.values())).buffer(_FRONTIER_GAP, quad_segs=1)
        if self._plan.lakes:
            lakes = self.projection.shape(self._earth.lakes)
            land -= self._roughness.roughen(lakes, _COAST_ROUGHNESS)
        for island in self._plan.islands:
            if island.like:
                land -= self.projection.shape(self._real_island(island.like)).buffer(1)
        islands = shapely.union_all(list(self.islands.values()))
        land = (land - islands.buffer(_ISLAND_CLEARANCE)) | islands
        return (land | self._strokes(self._plan.land)) - self._strokes(self._plan.water)

    def _strokes(self, strokes):
        shapes = []
        for stroke in strokes:
            for path in self.projection.paths(stroke.path):
                spine = curve(path) if len(path) > 1 else shapely.Point(path[0])
                shapes.append(self._roughness.roughen(spine.buffer(stroke.width / 2), _COAST_ROUGHNESS))
        return shapely.union_all(shapes)

    def _enlarged(self, island):
        box = [length * self._plan.unit for length in island.box]
        if not island.like:
            return self._roughness.roughen(_fitted(shapely.Point(0, 0).buffer(1), *box), _OVAL_ROUGHNESS)
        north_up = scale(self._real_island(island.like), 1, -1)
        return _fitted(_fitted(north_up, *box).buffer(_ISLAND_FATTENING), *box)

    def _real_island(self, point):
        return min(shapely.get_parts(list(self._earth.countries.values())), key=degrees(point).distance)

    def _course(self, name):
        course = self._courses[name]
        lines = [curve(path) for path in self.projection.paths(course.path)]
        lines = [self._roughness.roughen(line, _MEANDER) for line in lines]
        for river in dict.fromkeys(
            min(self._earth.rivers, key=degrees(point).distance) for point in course.near.split()
        ):
            lines.append(rounded(self.projection.shape(river)))
        return shapely.union_all(lines)

    def _nations(self):
        nations = dict(self.countries)
        for name, members in self._plan.nations.items():
            nations[name] = shapely.union_all([nations.pop(member) for member in members]).buffer(_FRONTIER_GAP)
        return nations

    def _frontiers_today(self):
        surroundings = {name: shape.buffer(_FRONTIER_GAP, quad_segs=1) for name, shape in self.nations.items()}
        frontiers = {}
        for one, other in combinations(sorted(self.nations), 2):
            if surroundings[one].intersects(surroundings[other]):
                outline = shapely.MultiPolygon(shapely.get_parts(surroundings[one])).boundary
                frontiers[f"{one} and {other}"] = outline & surroundings[other]
        return frontiers


def _fitted(shape, left, top, width, height):
    west, north, east, south = shape.bounds
    at_origin = translate(shape, -west, -north)
    return translate(scale(at_origin, width / (east - west), height / (south - north), origin=(0, 0)), left, top)
