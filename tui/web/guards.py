"""What every request must pass, and the headers that every response gets."""

import ipaddress
import socket
from collections.abc import Iterable
from http import HTTPStatus
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from maproom.tui.web import limits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",  # a private link is in its page's address
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask, host_names: Iterable[str]) -> None:
    """`host_names` are those that the site answers to, beside this computer's own and any numeric address."""
    own_name = socket.gethostname()
    known_names = {name.lower() for name in (*host_names, "localhost", own_name, f"{own_name}.local")}
    reads = limits.RateLimit(limits.READS)
    writes = limits.RateLimit(limits.WRITES)
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES

    @app.before_request
    def check_request() -> None:
        rate_limit = reads if request.method in limits.READING_METHODS else writes
        if not rate_limit.admits(request.remote_addr or ""):
            abort(HTTPStatus.TOO_MANY_REQUESTS)
        if not _is_own_host(request.headers.get("Host", ""), known_names):
            abort(HTTPStatus.MISDIRECTED_REQUEST)
        if (request.content_length or 0) > limits.BODY_BYTES:
            abort(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _is_own_host(header: str, known_names: set[str]) -> bool:
    """Another site could point its own name at this computer, and so read these pages. It can't do so with a number."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
        if name.removesuffix(".") not in known_names:
            ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
