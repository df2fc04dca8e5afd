"""Samples a finer picture. A row of samples is `bytes`, so that it is compared and searched without a Python loop."""

import re
from functools import cache
from operator import itemgetter

from maproom.core.maps.area_map import NEUTRAL, SEA, AreaMap
from maproom.core.maps.picture import Picture, runs_of
from maproom.tui.render.cell_grid import Size

NOWHERE = 0
"""The byte that stands for no ground."""

_NOT_ZERO = re.compile(rb"[^\0]")


class Pixels:
    """A picture to be sampled. Each byte of a row is an index into `grounds`."""

    def __init__(self, area_map: AreaMap, picture: Picture) -> None:
        self.map = area_map
        self.picture = picture
        self.grounds = ("", SEA, NEUTRAL, *(area.id for area in area_map.areas))
        self._byte_of = {ground: bytes([index]) for index, ground in enumerate(self.grounds)}
        self._lines = picture.pixels.strip().splitlines()
        self._unpacked_run = cache(self._unpack_run)  # most runs are like others
        self.size = Size(len(self._row(0)), len(self._lines))

    def sample(self, width: int, height: int) -> list[bytes]:
        """The rows of the picture at another size, which is at least two wide."""
        pick = itemgetter(*_middles(width, self.size.width))
        return [bytes(pick(self._row(y))) for y in _middles(height, self.size.height)]

    def _row(self, y: int) -> bytes:
        return b"".join(map(self._unpacked_run, self._lines[y].split()))

    def _unpack_run(self, word: str) -> bytes:
        ((ground, length),) = runs_of(word)
        return self._byte_of[ground] * length


def _middles(samples: int, pixels: int) -> list[int]:
    """Along one axis, the pixel at the middle of each sample."""
    return [int((index + 0.5) * pixels / samples) for index in range(samples)]


def differences(one: bytes, other: bytes) -> list[int]:
    """The places at which two rows of one length differ."""
    unlike = (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(len(one))
    return [found.start() for found in _NOT_ZERO.finditer(unlike)]
