"""A site in a process of its own, for the console or the club server. It imports none of the site's libraries."""

import subprocess
import sys
from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.site_address import is_address
from maproom.scenarios.textfile import error_clause
from maproom.tui.web.listening import Listening

_SECONDS_TO_STOP = 3


class SiteProcess:
    """The site stops when its standard input closes, and so ends with this process, however that ends."""

    def __init__(self, path: Path, listening: Listening, *, is_silent: bool) -> None:
        """Returns once it is listening, or raises MaproomError. Unless silent, it logs to our standard error."""
        arguments = [str(path.absolute()), listening.host, str(listening.port), listening.address]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "maproom.tui.web.child", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if is_silent else None,
                process_group=0,  # so that Ctrl+C is only its parent's to answer
            )
        except (OSError, ValueError) as error:
            raise MaproomError(f"can't start the site: {error_clause(error)}") from None
        assert self._process.stdout is not None
        with self._process.stdout as output:
            first_line = output.readline().decode(errors="replace").strip()
        if not is_address(first_line):
            self.stop()
            raise MaproomError(first_line or "the site stopped as it started; maproom web would say why")
        self.url = first_line

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            self._process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
