"""The program that a SiteProcess runs. Its one line of output is the site's address, or why there is none."""

import _thread
import os
import signal
import sys
import threading
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.tui.web.listening import Listening
from maproom.tui.web.server import serve


def main(path: str, host: str, port: str, address: str) -> None:
    try:
        serve(Path(path), Listening(host, int(port), address), _announce)
    except MaproomError as error:
        _tell_parent(str(error))


def _announce(url: str) -> None:
    _tell_parent(url)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _tell_parent(line: str) -> None:
    os.write(sys.stdout.fileno(), f"{line}\n".encode(errors="replace"))


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # which returns only when the parent closes it, or ends
    _thread.interrupt_main(signal.SIGTERM)


if __name__ == "__main__":
    main(*sys.argv[1:])
