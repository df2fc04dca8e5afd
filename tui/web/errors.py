"""The plain pages for what goes wrong. None holds a path, or anything of the request."""

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException

from maproom.tui.web.live_event import EventUnavailable

_UNAVAILABLE = 503
_CRASHED = 500
_PASSING_FAULTS = (429, _UNAVAILABLE)
_RETRY_SECONDS = 10

_EXPLANATIONS = {
    403: ("This link doesn't work", "Check it against your slip, or ask the organiser for a new one."),
    404: ("No such page", "It may have gone as the event moved on."),
    405: ("Nothing was changed", "This page is only for reading."),
    413: ("Too much was sent", "Nothing was changed."),
    421: ("Not this address", "Use the address that the organiser shows."),
    429: ("Too many requests", "Wait a few seconds, and try again."),
    _CRASHED: ("Something went wrong", "Try again, or ask at the desk."),
    _UNAVAILABLE: ("The event can't be opened just now", "Ask at the desk. This page tries again by itself."),
}
_OTHER_EXPLANATION = ("That was not understood", "Go back, and try again.")


def explain_errors(app: Flask) -> None:
    app.register_error_handler(HTTPException, lambda error: _error_page(error.code or _CRASHED))
    app.register_error_handler(EventUnavailable, lambda _: _error_page(_UNAVAILABLE))


def _error_page(status: int) -> Response:
    title, advice = _EXPLANATIONS.get(status, _OTHER_EXPLANATION)
    retry_seconds = _RETRY_SECONDS if status in _PASSING_FAULTS else None
    page = render_template("site/error.html", title=title, advice=advice, retry_seconds=retry_seconds)
    response = Response(page, status)
    if retry_seconds:
        response.headers["Retry-After"] = str(retry_seconds)
    return response
