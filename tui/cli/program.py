"""The `maproom` program: finds the command, runs it, and turns any failure into one line."""

import argparse
import io
import os
import sys
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.tui.cli import home, version
from maproom.tui.cli.common import streams, system
from maproom.tui.session.garbage import collect_garbage_rarely

COMMANDS = {
    "play": "go straight into a game",
    "puzzle": "solve the daily puzzle, or another",
    "record": "print your ratings and finished games",
    "companion": "keep the records of a boxed game, as you play it",
    "organise": "the organiser's console, for a campaign with miniatures",
    "wall": "show an event to the room, as it goes on",
    "web": "serve an event's site, for the phones in the room",
    "print": "write an event's sheets as HTML, SVG and CSV",
    "roster": "show how a sign-up sheet is read",
    "serve": "run a club server, for play over SSH (not on Windows)",
    "guest": "the club's lobby in this terminal, for an existing sshd to run",
    "member": "who may log in to the club server",
    "club": "look after the club server: backups and the like",
    "rules": "print a scenario's rules, as Markdown",
    "simulate": "play computer against computer",
    "odds": "work out a battle's odds, with no game in progress",
    "report": "print a game's battle report, as Markdown",
    "restore": "put a good backup in the place of a file that won't open",
    "scenario": "list, check or export scenarios",
    "engine": "play through JSON lines, for bots and tools",
}
"""Each command's name, which is also its module's, and its line in `--help`."""

_PLAY_FLAGS = ("--side", "--opponent", "--seed", "--dice", "--option")

_EXIT_SUCCESS = 0
_EXIT_FAILURE = 1
_EXIT_BAD_USAGE = 2
_EXIT_INTERRUPTED = 130

# The most characters shown of texts that can be of any length.
_USAGE_ERROR_LIMIT = 300
_ARGUMENTS_LIMIT = 200
_CRASH_DETAIL_LIMIT = 100


class _Parser(argparse.ArgumentParser):
    """Takes no abbreviated flags, since each would have to be kept for good, and reports a mistake in one line."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(_EXIT_BAD_USAGE, f"maproom: {printable(message)[:_USAGE_ERROR_LIMIT]} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, by default this process's own, and returns the exit status.

    As argparse does, it raises SystemExit for `--help` and for arguments that it can't parse.
    """
    collect_garbage_rarely()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the search's matrices are too small to gain from more
    system.use_utf8_in_pipes()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    with streams.guarded():
        return _exit_status_of(sys.argv[1:] if argv is None else argv)


def _exit_status_of(argv: Sequence[str]) -> int:
    try:
        try:
            _run(argv)
        finally:
            sys.stdout.flush()  # after `--help` too, which leaves by SystemExit
    except (MaproomError, streams.StreamError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    except Exception as error:
        if system.is_closed_pipe(error):
            return _EXIT_FAILURE  # with no word, as `maproom rules | head` is no mistake
        return _fail(_log_crash(error))
    return _EXIT_SUCCESS


def _run(argv: Sequence[str]) -> None:
    _check_for_missing_play(argv)
    command = next((word for word in argv if word in COMMANDS), "")
    system.check_can_run(command)
    # Only the help, and the error for an unknown command, need the whole list. Building it takes 4 ms.
    is_plain_start = not argv or argv[0] in COMMANDS
    args = build_parser(wanted=[command], listed=argv[:1] if is_plain_start else COMMANDS).parse_args(argv)
    if args.version:
        version.run(args)
    else:
        args.run(args)


def build_parser(wanted: Container[str] = COMMANDS, listed: Iterable[str] = COMMANDS) -> argparse.ArgumentParser:
    """Builds a parser that lists some commands, but knows the arguments only of those that are wanted.

    The other commands' modules are not imported, which keeps start-up quick.
    """
    parser = _Parser(
        prog="maproom",
        description="Map wargames in the terminal, with the rules enforced. With no command, opens the home screen.",
    )
    home.add_arguments(parser)
    version.add_arguments(parser)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for name in listed:
        command_parser = subparsers.add_parser(name, help=COMMANDS[name])
        if name in wanted:
            import_module(f"maproom.tui.cli.{name}").add_arguments(command_parser)
    return parser


def _check_for_missing_play(argv: Sequence[str]) -> None:
    """Raises, with the line that was probably meant, if the arguments start with one of `play`'s flags."""
    if not argv:
        return
    flag, _, _ = argv[0].partition("=")
    if flag in _PLAY_FLAGS:
        arguments = " ".join(argv)[:_ARGUMENTS_LIMIT]
        raise MaproomError(f"{argv[0]} goes with a command: try maproom play {arguments}")


def _fail(message: str) -> int:
    print(f"maproom: {printable(message)}", file=sys.stderr)
    return _EXIT_FAILURE


def _log_crash(error: Exception) -> str:
    """Writes the traceback to the player's folder if it can, and returns what to tell them."""
    # Imported here to keep start-up quick.
    import traceback

    from maproom.saves.storage.library import default_home

    detail = str(error)[:_CRASH_DETAIL_LIMIT]
    message = f"stopped by an unexpected {type(error).__name__} ({detail}); your moves are saved"
    with suppress(OSError):
        log = default_home() / "crash.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text("".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
        message += f", and the details are in {log}"
    return message
