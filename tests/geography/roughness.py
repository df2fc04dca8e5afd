"""Seeded noise, which keeps borders and invented coasts from looking ruled."""

import numpy as np
import shapely
from scipy import ndimage
from scipy.interpolate import Akima1DInterpolator

_BUMP_WIDTHS = (1.5, 3, 5)  # in pixels
_WAVE_WIDTH = 2.5
_ROUNDING_WIDTH = 1.5
_ROUNDING_STEP = 0.5


def noise(shape, seed, widths=_BUMP_WIDTHS):
    """An array of smooth bumps of several widths, with a standard deviation of 1."""
    generator = np.random.default_rng(seed)
    layers = [ndimage.gaussian_filter(generator.standard_normal(shape), width) for width in widths]
    total = sum(layer / layer.std() for layer in layers)
    return total / total.std()


class Roughness:
    def __init__(self, size):
        width, height = size
        self._shifts = [noise((height, width), seed, [_WAVE_WIDTH]) for seed in (1, 2)]

    def roughen(self, shape, amount):
        """Moves each part of a shape by about this many pixels. Lines that met still do."""

        def shift(points):
            rows_and_columns = points.T[::-1]
            shifts = [ndimage.map_coordinates(field, rows_and_columns, mode="mirror") for field in self._shifts]
            return points + amount * np.transpose(shifts)

        return shapely.make_valid(shapely.transform(shape.segmentize(1), shift))


def rounded(shape):
    """Irons out the steps that Natural Earth's coarser lines have."""
    lines = []
    for line in shapely.get_parts(shapely.line_merge(shape)):
        points = shapely.get_coordinates(line.segmentize(_ROUNDING_STEP))
        smooth = ndimage.gaussian_filter1d(points, _ROUNDING_WIDTH / _ROUNDING_STEP, axis=0, mode="nearest")
        lines.append([points[0], *smooth, points[-1]])
    return shapely.MultiLineString(lines)


def curve(points):
    """A smooth line through an array of points."""
    steps = np.hypot(*np.diff(points, axis=0).T)
    along = np.concatenate([[0], np.cumsum(steps)])
    spline = Akima1DInterpolator(along, points, method="makima")
    return shapely.LineString(spline(np.linspace(0, along[-1], int(along[-1]) + 2)))
