"""The Flask app: its blueprints, its templates and its guards."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from flask import Flask, request

from maproom.saves.printouts import templating
from maproom.tui.web import current, open_play, player, public
from maproom.tui.web.errors import explain_errors
from maproom.tui.web.frame import frame
from maproom.tui.web.guards import guard
from maproom.tui.web.live_event import LiveEvent
from maproom.tui.web.private import add_link_gate

_BLUEPRINTS = [
    public.blueprint,
    open_play.blueprint,
    player.blueprint,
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
    app.jinja_options = templating.environment_options("maproom.tui.web")
    templating.add_filters(app.jinja_env)
    app.add_template_global(frame)
    guard(app, host_names)
    add_link_gate(app)
    explain_errors(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
