"""Makes the commands behave alike on Windows, or say why they can't."""

import errno
import io
import sys

from maproom.core.engine.errors import MaproomError

_SERVER_COMMANDS = ("serve", "guest", "member", "club")
_CODE_PAGE_PREFIXES = ("cp", "gbk")  # how Python's names for Windows' code pages start


def use_utf8_in_pipes() -> None:
    """Windows gives a pipe or a redirected file the local code page, which lacks most of the world's letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
            continue
        if stream.encoding.startswith(_CODE_PAGE_PREFIXES):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def is_closed_pipe(error: Exception) -> bool:
    """Whether the error means that the output's reader has gone, as `more` does when it is quit."""
    if isinstance(error, BrokenPipeError):
        return True
    if sys.platform == "win32" and isinstance(error, OSError):
        return error.errno == errno.EINVAL and error.filename is None and not sys.stdout.isatty()
    return False


def check_can_run(command: str) -> None:
    """Raises if the command is one of the club server's, and this system lacks its locks and pseudo-terminals."""
    if command not in _SERVER_COMMANDS:
        return
    try:
        import fcntl  # noqa: F401
    except ImportError:
        raise MaproomError(
            f"{command} is for the club server, which needs Linux or another POSIX system; on Windows, use WSL"
        ) from None
