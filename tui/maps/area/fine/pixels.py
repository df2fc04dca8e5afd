"""Samples a finer picture. A row of samples is `bytes`, so that it is compared and searched without a Python loop."""

import re
from collections.abc import Iterator
from operator import itemgetter

from maproom.core.maps.area_map import NEUTRAL, SEA, AreaMap
from maproom.core.maps.picture import Picture
from maproom.tui.render.cell_grid import Size

NOWHERE = 0
"""The byte that stands for no ground."""

_NOT_ZERO = re.compile(rb"[^\0]")


class Pixels:
    """A picture, unpacked. Each byte is an index into `grounds`."""

    def __init__(self, area_map: AreaMap, picture: Picture) -> None:
        self.map = area_map
        self.picture = picture
        self.grounds = ("", SEA, NEUTRAL, *(area.id for area in area_map.areas))
        byte_of = {ground: bytes([index]) for index, ground in enumerate(self.grounds)}
        self._rows = [b"".join([byte_of[ground] * length for ground, length in runs]) for runs in picture.runs()]
        self.size = Size(len(self._rows[0]), len(self._rows))

    def sample(self, width: int, height: int) -> list[bytes]:
        """The rows of the picture at another size, which is at least two wide."""
        pick = itemgetter(*_middles(width, self.size.width))
        return [bytes(pick(self._rows[y])) for y in _middles(height, self.size.height)]


def _middles(samples: int, pixels: int) -> list[int]:
    """Along one axis, the pixel at the middle of each sample."""
    return [int((index + 0.5) * pixels / samples) for index in range(samples)]


def differences(one: bytes, other: bytes) -> Iterator[int]:
    """The places at which two rows of one length differ."""
    unlike = (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(len(one))
    return (found.start() for found in _NOT_ZERO.finditer(unlike))
