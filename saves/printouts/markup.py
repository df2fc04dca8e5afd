"""HTML and SVG as trees, so that no text can turn into markup."""

import re
from functools import cache
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

# Folders printed earlier are known by this, so it must not change.
_SIGNATURE = "<!-- Made by Maproom, which replaces this file whenever it prints. -->"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, /, *content: Element | str, **attributes: str | float) -> Element:
    """Write `class_` for class, and `font_size` for font-size. Empty attributes are left out."""
    element = Element(name)
    for key, value in attributes.items():
        if value != "":
            element.set(key.rstrip("_").replace("_", "-"), _text(value))
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + _text(part)
        else:
            element.text = (element.text or "") + _text(part)
    return element


def style(name: str) -> Element:
    return tag("style", _stylesheet(name))


def html_file(root: Element) -> str:
    return f"<!DOCTYPE html>{_SIGNATURE}\n{tostring(root, 'unicode', method='html')}\n"


def svg_file(root: Element) -> str:
    return f"{_SIGNATURE}\n{tostring(root, 'unicode')}\n"


@cache
def _stylesheet(name: str) -> str:
    return files("maproom.saves.printouts").joinpath(name).read_text("utf-8")


def _text(value: str | float) -> str:
    return _NOT_XML.sub("?", value) if isinstance(value, str) else f"{round(value, 2):g}"
