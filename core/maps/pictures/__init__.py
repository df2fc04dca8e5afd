"""The pictures of Maproom's own maps. `make pictures` writes each module here, from Natural Earth's coordinates.

A picture is found by the map that it was drawn for, and no scenario names it. So no save has to hold it, every
save and copy with that map has it, and a map that has been repainted is never shown with the old borders.
"""

from importlib import import_module

from maproom.core.maps.picture import Picture
from maproom.core.maps.pictures.index import MODULES


def shipped_picture(digest: str) -> Picture | None:
    """The picture drawn for the map with this `AreaMap.digest`, if there is one. It is imported only now."""
    if digest not in MODULES:
        return None
    picture: Picture = import_module(f"{__name__}.{MODULES[digest]}").PICTURE
    return picture
