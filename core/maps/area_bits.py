"""An area map with its sets of areas as bits, which search needs for speed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from maproom.core.maps import paths

_CACHED = 4096


class AreaBits:
    """Areas are numbered in map order. A set of them is a mask, in which area n is bit n."""

    def __init__(self, vp: dict[str, int], borders: Mapping[str, Sequence[str]]) -> None:
        self.names = list(vp)
        self.index = {name: number for number, name in enumerate(vp)}
        """Each area's number."""
        self.vp = list(vp.values())
        self.near = [self.mask(borders[name]) for name in vp]
        """Each area's neighbours."""
        self.everywhere = (1 << len(vp)) - 1
        # A search asks about the same few masks again and again.
        self.members = lru_cache(_CACHED)(self._members)
        self.points = lru_cache(_CACHED)(self._points)
        self.beside = lru_cache(_CACHED)(self._beside)

    def mask(self, names: Iterable[str]) -> int:
        mask = 0
        for name in names:
            mask |= 1 << self.index[name]
        return mask

    def reach(self, sources: int, through: int) -> int:
        """The areas of `through` that a chain of them joins to a source among them."""
        return paths.reach(sources, through, self.beside)

    def _members(self, mask: int) -> tuple[int, ...]:
        """The numbers of the areas in a mask."""
        return tuple(area for area in range(len(self.names)) if mask >> area & 1)

    def _points(self, mask: int) -> int:
        """The victory points of the areas in a mask."""
        return sum(self.vp[area] for area in self.members(mask))

    def _beside(self, mask: int) -> int:
        """Every area that borders one in a mask."""
        found = 0
        for area in self.members(mask):
            found |= self.near[area]
        return found
