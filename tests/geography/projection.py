"""Puts the world on a picture, bent as a board game's map is, so that small places get room."""

from itertools import product

import numpy as np
import shapely
from scipy.interpolate import RBFInterpolator
from shapely.affinity import translate

from geography.natural_earth import FULL_CIRCLE

_LONGEST_STEP = 0.5  # in degrees: a longer straight line wouldn't bend with the rest


class Projection:
    """Each of a plan's sheets is a thin-plate spline through its pins."""

    def __init__(self, plan, evening=None):
        self._evening = evening
        self._unit = plan.unit
        self._sheets = []
        for sheet in plan.sheets:
            south, west, north, east = sheet.window
            crossings = product(sheet.parallels, sheet.meridians)
            pins = np.array(
                [*sheet.pins, *((latitude, longitude, x, y) for (latitude, y), (longitude, x) in crossings)]
            )
            spline = RBFInterpolator(pins[:, [1, 0]], pins[:, 2:] * plan.unit, smoothing=sheet.stiffness)
            self._sheets.append((shapely.box(west, south, east, north), spline))

    def shape(self, shape):
        """A shape in degrees, in pixels. What lies on no sheet is cut off."""
        pieces = []
        for window, spline in self._sheets:
            for turn in (0, FULL_CIRCLE):  # a window may run on past the date line
                piece = translate(shape, turn).intersection(window)
                if not piece.is_empty:
                    pieces.append(shapely.make_valid(shapely.transform(piece.segmentize(_LONGEST_STEP), spline)))
        return self.evened(shapely.union_all(pieces))

    def evened(self, shape):
        """A shape in pixels, moved as the evening moves the ground under it."""
        if self._evening is None:
            return shape
        return shapely.make_valid(shapely.transform(shape, self._evening.move))

    def point(self, text):
        """A point as a plan writes it, in pixels."""
        if text.startswith("@"):
            point = shapely.Point(np.array(text.removeprefix("@").split(","), dtype=float) * self._unit)
        else:
            place = degrees(text)
            _, spline = min(self._sheets, key=lambda sheet: sheet[0].distance(place))
            point = shapely.transform(place, spline)
        return shapely.get_coordinates(self.evened(point))[0]

    def paths(self, text):
        """Paths as a plan writes them, each as an array of points in pixels."""
        return [np.array([self.point(point) for point in path.split()]) for path in text.split(";") if path.strip()]


def degrees(text):
    latitude, longitude = text.split(",")
    return shapely.Point(float(longitude), float(latitude))
