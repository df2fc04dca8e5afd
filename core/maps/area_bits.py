"""An area map with its sets of areas as bits, which search needs for speed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_

from maproom.core.maps import paths

_CACHED = 4096


class AreaBits:
    def __init__(self, vp: dict[str, int], borders: Mapping[str, Sequence[str]]) -> None:
        self.names = list(vp)
        self.index = {name: number for number, name in enumerate(vp)}
        self.vp = list(vp.values())
        self.near = [self.mask(borders[name]) for name in vp]
        self.everywhere = (1 << len(vp)) - 1
        self.members = lru_cache(_CACHED)(lambda mask: tuple(area for area in range(len(vp)) if mask >> area & 1))
        self.points = lru_cache(_CACHED)(lambda mask: sum(self.vp[area] for area in self.members(mask)))
        self.beside = lru_cache(_CACHED)(lambda mask: reduce(or_, (self.near[area] for area in self.members(mask)), 0))

    def mask(self, names: Iterable[str]) -> int:
        return reduce(or_, (1 << self.index[name] for name in names), 0)

    def reach(self, sources: int, through: int) -> int:
        return paths.reach(sources, through, self.beside)
