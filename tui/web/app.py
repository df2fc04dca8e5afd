"""The Flask app: its blueprints, its templates and its guards."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from flask import Flask, request

from maproom.core.engine.user_text import printable_lines
from maproom.tui.web import current, public
from maproom.tui.web.errors import explain_errors
from maproom.tui.web.frame import frame
from maproom.tui.web.guards import guard
from maproom.tui.web.live_event import LiveEvent

_BLUEPRINTS = [
    public.blueprint,
]


def event_app(path: Path, host_names: Iterable[str] = ()) -> Flask:
    """Returns the site of the event in that file."""
    event = LiveEvent(path)
    app = bare_app(host_names)

    @app.url_value_preprocessor
    def attach_event(*_: Any) -> None:
        request.environ[current.EVENT_KEY] = event

    return app


def bare_app(host_names: Iterable[str]) -> Flask:
    """Returns an app that has every page, and has yet to be told which event a request is about."""
    app = Flask(__name__)
    app.jinja_options = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True, "finalize": _printable}
    app.add_template_global(frame)
    guard(app, host_names)
    explain_errors(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app


def _printable(value: object) -> object:
    """A stored file may hold control codes. Markup, which is a kind of str, is left as it is."""
    return printable_lines(value) if type(value) is str else value
