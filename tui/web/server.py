"""Serves a site with waitress, and keeps its address recorded for as long as it does."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from waitress.server import create_server

from maproom.saves.storage.site_address import RENEW_SECONDS, AddressRecord
from maproom.tui.web import limits
from maproom.tui.web.app import event_app
from maproom.tui.web.club import club_app
from maproom.tui.web.listening import Listening

_THREADS = 4
_NICENESS = 10
_SPARE_FILES = 100
_MOST_SOCKETS_ON_WINDOWS = 500  # its select() takes 512


def serve(path: Path, listening: Listening, on_listening: Callable[[str], None]) -> None:
    """Serves an event's file, or a club's folder of them, until the process is interrupted or terminated.

    `on_listening` is given the site's address. Raises MaproomError if it can't listen.
    """
    with listening.open_socket() as listener:
        url = listening.url(listener.getsockname()[1])
        host_names = [urlsplit(url).hostname or "", listening.host]
        if path.is_dir():
            app = club_app(path, host_names)
            record = AddressRecord.of_folder(path)
        else:
            app = event_app(path, host_names)
            record = AddressRecord.of_event(path)

        _give_way_to_console()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is usual when a round is paired
        server = create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            ident="Maproom",
            connection_limit=_connection_limit(),
            channel_timeout=limits.IDLE_SECONDS,
            cleanup_interval=1,
            max_request_header_size=limits.HEADER_BYTES,
            max_request_body_size=limits.BODY_BYTES,
            asyncore_use_poll=True,
        )
        signal.signal(signal.SIGTERM, _exit)
        record.renew(url)
        threading.Thread(target=_keep_recorded, args=(record, url), daemon=True).start()
        try:
            on_listening(url)
            server.run()
        finally:
            record.mark_stopped()


def _exit(*_: object) -> NoReturn:
    sys.exit()


def _keep_recorded(record: AddressRecord, url: str) -> NoReturn:
    while True:
        time.sleep(RENEW_SECONDS)
        record.renew(url)


def _give_way_to_console() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)


def _connection_limit() -> int:
    """Asks the system for enough open files, and returns how many connections those allow."""
    if sys.platform == "win32":
        return _MOST_SOCKETS_ON_WINDOWS
    import resource

    wanted = limits.CONNECTIONS + _SPARE_FILES
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if ceiling < 0 else min(wanted, ceiling), ceiling))
        allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        return max(allowed - _SPARE_FILES, allowed // 2)
    return limits.CONNECTIONS
