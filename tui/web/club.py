"""A club's site: a list of its events, and each event's pages under its own path."""

import threading
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, render_template, request

from maproom.saves.storage.listing import KeptListing, LibraryEntry
from maproom.saves.storage.site_address import name_at_club
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.web import current
from maproom.tui.web.app import bare_app
from maproom.tui.web.live_event import LiveEvent


class _ClubEvents:
    """The events in a folder, by their names in an address. It goes by paths alone, so the folder may be replaced."""

    def __init__(self, folder: Path) -> None:
        self._listing = KeptListing(TournamentFile, folder)
        self._opened: dict[str, LiveEvent] = {}
        self._lock = threading.RLock()

    def listed(self) -> dict[str, LibraryEntry]:
        with self._lock:
            return {name_at_club(entry.path): entry for entry in self._listing.entries()}

    def find(self, name: str) -> LiveEvent | None:
        """A name is only ever looked up in the list, and never made into a path."""
        with self._lock:
            if name not in self._opened:
                entry = self.listed().get(name)
                if entry is None:
                    return None
                self._opened[name] = LiveEvent(entry.path)
            return self._opened[name]


def club_app(folder: Path, host_names: Iterable[str] = ()) -> Flask:
    """Returns the site of all the events in a folder."""
    events = _ClubEvents(folder)
    app = bare_app(host_names)
    event_pages = app.wsgi_app

    def route_to_event(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        name, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        event = events.find(name) if name else None
        if event:
            environ.update({"SCRIPT_NAME": f"/{name}", "PATH_INFO": slash + rest, current.EVENT_KEY: event})
        return event_pages(environ, start_response)

    @app.before_request
    def list_events() -> Response | None:
        if current.has_event() or request.endpoint != "public.home":
            return None
        summaries = {name: entry.summary for name, entry in events.listed().items() if entry.summary}
        return Response(render_template("site/club.html", summaries=summaries))

    app.wsgi_app = route_to_event  # type: ignore[method-assign]  # which is Flask's way to add middleware
    return app
