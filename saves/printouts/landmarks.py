"""What a finer picture adds to the printed map: rivers, frontiers and cities."""

from collections.abc import Collection, Iterable, Iterator
from xml.etree.ElementTree import Element

from maproom.core.maps.picture import Line, Picture, Place
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.outlines import MAP_WIDTH, Box, Outlines
from maproom.saves.printouts.svg import path_data, text_at, text_width

_DOT_RADIUS = 3.5
_MAJOR_DOT_RADIUS = 5
_NAME_SIZE = 14
_MAJOR_NAME_SIZE = 16
_NAME_GAP = 3


def draw_rivers(picture: Picture, outlines: Outlines) -> Iterator[Element]:
    return _draw_lines(picture.rivers, outlines, "river")


def draw_frontiers(picture: Picture, outlines: Outlines) -> Iterator[Element]:
    return _draw_lines(picture.frontiers, outlines, "frontier")


def _draw_lines(lines: Iterable[Line], outlines: Outlines, css_class: str) -> Iterator[Element]:
    for line in lines:
        path = path_data([[outlines.locate(x, y) for x, y in line.points()]])
        yield tag("path", d=path, class_=f"{css_class} major" if line.major else css_class)


def draw_cities(
    picture: Picture, outlines: Outlines, taken: Iterable[Box], labelled: Collection[str]
) -> Iterator[Element]:
    """Yields each city that has room, clear of what is `taken`. One that is already `labelled` is only a dot."""
    occupied = list(taken)

    def is_free(box: Box) -> bool:
        return _is_on_map(box, outlines) and not any(box.overlaps(other) for other in occupied)

    for city in sorted(picture.cities, key=lambda city: not city.major):
        radius = _MAJOR_DOT_RADIUS if city.major else _DOT_RADIUS
        dot = Box(outlines.locate(city.x, city.y), 2 * radius, 2 * radius)
        if not is_free(dot):
            continue
        circle = tag("circle", tag("title", city.name), cx=dot.centre.real, cy=dot.centre.imag, r=radius)
        name = next(filter(is_free, _places_for_name(city, dot)), None)
        if city.name in labelled:
            occupied.append(dot)
            yield tag("g", circle, class_="city")
        elif name is not None:
            occupied += [dot, name]
            yield tag("g", circle, text_at(city.name, name.centre, name.height), class_="city")


def _places_for_name(city: Place, dot: Box) -> list[Box]:
    """To the right of the dot, to its left, below it and above it."""
    size = _MAJOR_NAME_SIZE if city.major else _NAME_SIZE
    width = text_width(city.name, size)
    across = complex((dot.width + width) / 2 + _NAME_GAP, 0)
    down = complex(0, (dot.height + size) / 2 + _NAME_GAP)
    return [Box(dot.centre + offset, width, size) for offset in (across, -across, down, -down)]


def _is_on_map(box: Box, outlines: Outlines) -> bool:
    fits_across = box.width / 2 < box.centre.real < MAP_WIDTH - box.width / 2
    return fits_across and box.height / 2 < box.centre.imag < outlines.height - box.height / 2
