"""How a view gets the event that its request is about, and changes it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import ParamSpec

from flask import Response, abort, g, request

from maproom.core.tournament import chapters
from maproom.core.tournament.tournament import Change, Tournament
from maproom.tui.web.live_event import LiveEvent, Revision

P = ParamSpec("P")

EVENT_KEY = "maproom.event"
"""Where the request's LiveEvent is, in its WSGI environment."""


def has_event() -> bool:
    """Whether the request is about an event, as every one is but that for a club's list of them."""
    return EVENT_KEY in request.environ


def event() -> LiveEvent:
    if not has_event():
        abort(HTTPStatus.NOT_FOUND)
    live_event: LiveEvent = request.environ[EVENT_KEY]
    return live_event


def revision() -> Revision:
    """The same one throughout a request, unless the request changes the event."""
    if "revision" not in g:
        g.revision = event().latest()
    latest: Revision = g.revision
    return latest


def tournament() -> Tournament:
    return revision().tournament


def enter(change: Change, by: str) -> Tournament:
    """Saves a change, signed `by` in the audit log. Raises MaproomError, whose message may be shown, if it refuses."""
    g.pop("revision", None)
    return event().enter(change, by)


def once_a_revision(view: Callable[P, str]) -> Callable[P, Response]:
    """Decorates a view whose page depends only on its path and the event. A browser that has it is sent 304."""

    @wraps(view)
    def cached_view(*args: P.args, **kwargs: P.kwargs) -> Response:
        page = revision().once(request.path, lambda: view(*args, **kwargs).encode())
        return tagged(Response(page))

    return cached_view


def tagged(response: Response, variant: str = "") -> Response:
    """Gives a response the revision's ETag, and empties it if the browser has that revision and variant."""
    response.set_etag(revision().tag + variant)
    response.headers["Cache-Control"] = "private, no-cache"
    response.make_conditional(request)
    return response


def captures() -> dict[int, list[str]]:
    """Returns `chapters.captures`, which is worked out once for each revision."""
    return revision().once("captures", lambda: chapters.captures(tournament()))
