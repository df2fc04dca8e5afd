"""SVG built as a tree, so that no user's text can turn into markup."""

import re
from functools import cache
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from maproom.core.engine.user_text import printable_lines

# Files that were printed earlier are recognised by this, so it must not change.
SIGNATURE = "<!-- Made by Maproom, which replaces this file whenever it prints. -->"
_NONCHARACTERS = re.compile(r"[\ufffe\uffff]")  # harmless to a terminal, but illegal in XML
_DECIMAL_PLACES = 2


def tag(name: str, /, *content: Element | str, **attributes: str | float) -> Element:
    """Returns an element with this content, in order, and these attributes. An empty attribute is left out.

    Write `class_` for the attribute class, and `font_size` for font-size.
    """
    element = Element(name)
    for key, value in attributes.items():
        if value != "":
            element.set(key.rstrip("_").replace("_", "-"), _to_text(value))
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        else:
            _append_text(element, _to_text(part))
    return element


def inline_svg(root: Element) -> Markup:
    """Returns a picture for a template to put in its page, which must have the picture's styles."""
    return Markup(tostring(root, "unicode"))


def svg_file(root: Element) -> str:
    """Returns the text of a map's SVG file, with its styles, and with Maproom's signature as its first line."""
    styled = Element(root.tag, root.attrib)
    styled.extend([*root, tag("style", read_css("map.css"))])
    return f"{SIGNATURE}\n{tostring(styled, 'unicode')}\n"


def clean_text(text: str) -> str:
    """Returns the text with a question mark for each character that no page should hold."""
    return _NONCHARACTERS.sub("?", printable_lines(text))


@cache
def read_css(file_name: str) -> str:
    """Returns the text of one of this package's CSS files."""
    return files("maproom.saves.printouts").joinpath(file_name).read_text("utf-8")


def _append_text(element: Element, text: str) -> None:
    if len(element) == 0:
        element.text = (element.text or "") + text
    else:
        # ElementTree keeps the text that follows a child on that child.
        last_child = element[-1]
        last_child.tail = (last_child.tail or "") + text


def _to_text(value: str | float) -> str:
    if isinstance(value, str):
        return clean_text(value)
    return f"{round(value, _DECIMAL_PLACES):zg}"
