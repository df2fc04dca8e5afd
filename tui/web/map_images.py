"""The map as an image. It is the heaviest thing on the site, so phones get it compressed, and keep it."""

import gzip
from hashlib import sha256

import msgspec
from flask import Response, request

from maproom.core.display.scene import Scene
from maproom.core.maps.area_map import AreaMap
from maproom.saves.printouts import markup
from maproom.saves.printouts.map_sheet import map_sheet
from maproom.tui.web import current

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"  # an SVG file holds its styles
_KEPT = "private, max-age=86400"
_VERSION_LENGTH = 12


def version_of(scene: Scene) -> str:
    """Goes in the image's address, which so changes when the map does, and not with each result."""
    tournament = current.tournament()
    drawn = (tournament.book.settings.name, tournament.scenario.name, scene)
    return sha256(msgspec.json.encode(drawn)).hexdigest()[:_VERSION_LENGTH]


def image_of(scene: Scene) -> Response:
    version = version_of(scene)
    packed = current.revision().once(("map", version), lambda: gzip.compress(_draw(scene).encode()))
    response = Response(mimetype="image/svg+xml", headers={"Content-Security-Policy": _POLICY})
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.content_encoding = "gzip"
        response.data = packed
    else:
        response.data = gzip.decompress(packed)
    if request.args.get("v") == version:
        response.headers["Cache-Control"] = _KEPT
    return response


def _draw(scene: Scene) -> str:
    tournament = current.tournament()
    area_map = tournament.presenter.map
    assert isinstance(area_map, AreaMap), "only games on area maps have events"
    return markup.svg_file(map_sheet(area_map, scene, tournament.scenario, tournament.book.settings.name))
