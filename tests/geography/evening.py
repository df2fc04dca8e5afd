"""Swells a picture's small areas and shrinks its large ones, smoothly, so that every label has room."""

import numpy as np
from scipy import fft, ndimage

_BLUR = 5  # in pixels: more keeps shapes truer
_STEPS = 8  # many small moves can't fold the map over, as one large one could


class Evening:
    """A flow out of the small areas and into the large ones, which runs along the frame and never through it."""

    def __init__(self, pixels, areas, strength):
        """At a strength of 1, these areas would all come out about alike."""
        room = {area: np.log(_room(pixels == area)) for area in areas}
        usual_room = np.mean(list(room.values()))
        growth = np.zeros(pixels.shape)
        for area in areas:
            growth[pixels == area] = strength * (usual_room - room[area])
        self._southward, self._eastward = np.gradient(_solve_poisson(ndimage.gaussian_filter(growth, _BLUR)))

    def move(self, points):
        for _ in range(_STEPS):
            rows_and_columns = points.T[::-1]
            fields = (self._eastward, self._southward)
            flow = [ndimage.map_coordinates(field, rows_and_columns, order=1, mode="nearest") for field in fields]
            points = points + np.transpose(flow) / _STEPS
        return points


def _room(pixels):
    """Counts both an area's size and its thickness, since a long thin one holds no label."""
    thickness = ndimage.distance_transform_edt(np.pad(pixels, 1)).max()
    return np.sqrt(pixels.sum()) * thickness


def _solve_poisson(growth):
    """The field whose slope, taken as a flow, swells each place by its `growth` less the mean."""
    down, across = (2 * np.cos(np.pi * np.arange(length) / length) - 2 for length in growth.shape)
    eigenvalues = np.add.outer(down, across)
    eigenvalues[0, 0] = np.inf
    return fft.idctn(fft.dctn(growth) / eigenvalues)
