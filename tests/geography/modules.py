"""Writes pictures as the Python modules of `core/maps/pictures/`."""

import json
from pathlib import Path

from maproom.core.maps import pictures
from maproom.core.maps.picture import Line

FOLDER = Path(pictures.__file__).parent

_HEAD = '''"""{title}. `make pictures` writes this from tests/geography/plans/{name}.toml.

Made with Natural Earth, which is in the public domain: https://www.naturalearthdata.com
"""

# ruff: noqa: E501
# fmt: off
from maproom.core.maps.picture import Line, Picture, Place

PICTURE = Picture('''


def write_picture(name, title, picture):
    lines = [_HEAD.format(title=title, name=name)]
    for field in ("cities", "captions", "rivers", "frontiers"):
        items = getattr(picture, field)
        if items:
            lines += [f"    {field}=(", *(f"        {_call(item)}," for item in items), "    ),"]
    lines += ['    pixels="""', picture.pixels, '""",', ")"]
    _write(name, lines)


def write_index(digests):
    """`digests` has the digest of each picture's map, by the name of its module."""
    lines = ['"""The module with the picture of each map, by the map\'s digest. `make pictures` writes this."""', ""]
    lines += ["MODULES = {", *(f'    "{digest}": "{name}",' for name, digest in digests.items()), "}"]
    _write("index", lines)


def _call(item):
    arguments = [f"name={json.dumps(item.name, ensure_ascii=False)}"]
    if item.major:
        arguments.append("major=True")
    arguments.append(f'path="{item.path}"' if isinstance(item, Line) else f"x={item.x}, y={item.y}")
    return f"{type(item).__name__}({', '.join(arguments)})"


def _write(name, lines):
    (FOLDER / f"{name}.py").write_text("\n".join(lines) + "\n", "utf-8")
