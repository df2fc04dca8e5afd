"""What every page under a private link shares: whose link it is, and how they change the event."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from flask import Blueprint, Flask, abort, current_app, g, request

from maproom.core.tournament import private_links
from maproom.core.tournament.book import Player
from maproom.core.tournament.tournament import Tournament
from maproom.tui.web import current, limits

_GATE_KEY = "maproom.link_gate"
_FROM_ANOTHER_SITE = ("cross-site", "same-site")


class _LinkGate:
    """Slows down an address that tries wrong links, and a link that changes too much."""

    def __init__(self) -> None:
        self.wrong_links = limits.RateLimit(limits.WRONG_LINKS)
        self.changes = limits.RateLimit(limits.CHANGES_BY_ONE_LINK)
        self.tokens_in_use: set[str] = set()
        """These pass even from an address that is slowed, since a whole room may share it."""


def add_link_gate(app: Flask) -> None:
    app.extensions[_GATE_KEY] = _LinkGate()


def private_blueprint(name: str) -> Blueprint:
    """Returns a blueprint whose pages are under a player's link. `url_for` fills in the token."""
    blueprint = Blueprint(name, __name__, url_prefix=f"{private_links.PATH_PREFIX}/<token>")
    blueprint.url_value_preprocessor(_take_token)
    blueprint.url_defaults(_fill_in_token)
    blueprint.before_request(_check_link)
    return blueprint


def current_player() -> Player:
    """Returns the player whose link this request came by."""
    return _current_holder() or abort(HTTPStatus.FORBIDDEN)


def change_as_player(change: Callable[[Tournament, Player], Tournament]) -> Tournament:
    """Saves a change in the player's name. Raises MaproomError, whose message may be shown, if it refuses."""
    name = current.tournament().names[current_player().id]
    # The link is looked up again under the file's lock, in case it has just been revoked.
    return current.enter(lambda tournament: change(tournament, _holder_in(tournament)), by=name)


def _current_holder() -> Player | None:
    holders = current.revision().once("holders", lambda: private_links.players_by_token(current.tournament()))
    return holders.get(g.token)


def _holder_in(tournament: Tournament) -> Player:
    player = private_links.player_with_token(tournament, g.token)
    if player is None:
        abort(HTTPStatus.FORBIDDEN)
    return player


def _take_token(_: str | None, values: dict[str, Any] | None) -> None:
    if values:
        g.token = values.pop("token").lower()


def _fill_in_token(_: str, values: dict[str, Any]) -> None:
    if "token" not in values:
        values["token"] = g.token


def _check_link() -> None:
    """A link that was revoked, mistyped or never made gets one and the same answer."""
    gate: _LinkGate = current_app.extensions[_GATE_KEY]
    address = request.remote_addr or ""
    if g.token not in gate.tokens_in_use and gate.wrong_links.is_used_up(address):
        abort(HTTPStatus.TOO_MANY_REQUESTS)
    if _current_holder() is None:
        gate.tokens_in_use.discard(g.token)
        abort(HTTPStatus.FORBIDDEN if gate.wrong_links.admits(address) else HTTPStatus.TOO_MANY_REQUESTS)
    gate.tokens_in_use.add(g.token)

    if request.method in limits.READING_METHODS:
        return
    if _is_from_another_site():
        abort(HTTPStatus.BAD_REQUEST)
    if not gate.changes.admits(g.token):
        abort(HTTPStatus.TOO_MANY_REQUESTS)


def _is_from_another_site() -> bool:
    """There is no cookie for another site's form to ride on: it would need the link. This stops one that has it too.

    Our own forms give "null" as their origin, because the pages send no referrer.
    """
    if request.headers.get("Sec-Fetch-Site") in _FROM_ANOTHER_SITE:
        return True
    origin = request.headers.get("Origin", "null")
    return origin not in ("null", f"http://{request.host}", f"https://{request.host}")
