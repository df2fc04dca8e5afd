"""Makes a `Picture` from a plan."""

from itertools import groupby

import numpy as np
import shapely

from geography.evening import Evening
from geography.ground import Ground
from geography.painting import Painter
from maproom.core.maps.picture import TIMES, Line, Picture, Place

# In pixels.
_LINE_TOLERANCE = 0.3
_SHORTEST_LINE = 4
_ESTUARY_RADIUS = 2  # a river runs on through an inlet that is too narrow for the pixels to show


def draw(plan, area_map, earth, courses):
    ground = _evened_ground(plan, area_map, earth, courses)
    pixels = Painter(plan, ground, area_map, plan.noise_seed).paint()
    on_land = ~np.isin(pixels, list(area_map.waters()))
    frame = shapely.box(0, 0, *plan.size)
    visible = ground.land & frame

    with_estuaries = ground.land.buffer(_ESTUARY_RADIUS).buffer(-_ESTUARY_RADIUS + 1) & frame

    rivers = []
    for river, course in ground.rivers.items():
        rivers += _lines(river.name, course & with_estuaries, major=river.major)
    frontiers = []
    if plan.show_frontiers:
        for name, course in ground.frontiers.items():
            frontiers += _lines(name, course & visible, major=name in plan.frontiers)

    cities = []
    for city in plan.cities + plan.towns:
        home = pixels == city.area if city.area else on_land
        cities.append(_place(city.name, _nearest(home, ground.projection.point(city.at)), major=city in plan.cities))
    captions = [_place(caption.name, ground.projection.point(caption.at)) for caption in plan.captions]
    return Picture(
        pixels="\n".join(map(_runs, pixels)),
        cities=tuple(cities),
        rivers=tuple(rivers),
        frontiers=tuple(frontiers),
        captions=tuple(captions),
    )


def _evened_ground(plan, area_map, earth, courses):
    """A trial painting shows which areas are small."""
    trial = Painter(plan, Ground(plan, earth, courses), area_map, noise_seed=0).paint()
    evening = Evening(trial, [area.id for area in area_map.areas if not area.sea], plan.evening)
    return Ground(plan, earth, courses, evening)


def _runs(row):
    return " ".join(f"{paint}{TIMES}{len(list(run))}".removesuffix(f"{TIMES}1") for paint, run in groupby(row))


def _lines(name, course, major):
    pieces = [piece for piece in shapely.get_parts(course) if piece.length]
    for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(pieces))):
        if line.length >= _SHORTEST_LINE:
            points = shapely.get_coordinates(line.simplify(_LINE_TOLERANCE)).round(1)
            yield Line(name=name, path=" ".join(f"{abs(x):g},{abs(y):g}" for x, y in points), major=major)


def _nearest(pixels, point):
    """The middle of the nearest of these pixels, since a port may fall just off a coast that is this coarse."""
    middles = np.argwhere(pixels)[:, ::-1] + 0.5
    return middles[np.hypot(*(middles - point).T).argmin()]


def _place(name, point, major=False):
    x, y = point
    return Place(name=name, x=round(float(x), 1), y=round(float(y), 1), major=major)
