"""The plain pages for what goes wrong. None holds a path, or anything of the request."""

from http import HTTPStatus

from flask import Flask, Response, render_template
from werkzeug.exceptions import HTTPException

from maproom.tui.web.live_event import EventUnavailable

_PASSING_FAULTS = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_RETRY_SECONDS = 10

_EXPLANATIONS: dict[int, tuple[str, str]] = {
    HTTPStatus.FORBIDDEN: ("This link doesn't work", "Check it against your slip, or ask the organiser for a new one."),
    HTTPStatus.NOT_FOUND: ("No such page", "It may have gone as the event moved on."),
    HTTPStatus.METHOD_NOT_ALLOWED: ("Nothing was changed", "This page is only for reading."),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("Too much was sent", "Nothing was changed."),
    HTTPStatus.MISDIRECTED_REQUEST: ("Not this address", "Use the address that the organiser shows."),
    HTTPStatus.TOO_MANY_REQUESTS: ("Too many requests", "Wait a few seconds, and try again."),
    HTTPStatus.INTERNAL_SERVER_ERROR: ("Something went wrong", "Try again, or ask at the desk."),
    HTTPStatus.SERVICE_UNAVAILABLE: (
        "The event can't be opened just now",
        "Ask at the desk. This page tries again by itself.",
    ),
}
_OTHER_EXPLANATION = ("That was not understood", "Go back, and try again.")


def explain_errors(app: Flask) -> None:
    app.register_error_handler(HTTPException, lambda error: _error_page(error.code or HTTPStatus.INTERNAL_SERVER_ERROR))
    app.register_error_handler(EventUnavailable, lambda _: _error_page(HTTPStatus.SERVICE_UNAVAILABLE))


def _error_page(status: int) -> Response:
    title, advice = _EXPLANATIONS.get(status, _OTHER_EXPLANATION)
    retry_seconds = _RETRY_SECONDS if status in _PASSING_FAULTS else None
    page = render_template("site/error.html", title=title, advice=advice, retry_seconds=retry_seconds)
    response = Response(page, status)
    if retry_seconds:
        response.headers["Retry-After"] = str(retry_seconds)
    return response
