"""The pages that anyone may read. They show only what a spectator may see, and change nothing."""

from flask import Blueprint, Response, render_template

from maproom.tui.web import current

blueprint = Blueprint("public", __name__)


@blueprint.get("/revision")
def revision() -> Response:
    """What every open page polls, to learn whether it is out of date."""
    return current.tagged(Response(current.revision().tag, mimetype="text/plain"))


@blueprint.get("/")
@current.once_a_revision
def home() -> str:
    return render_template("site/home.html")
