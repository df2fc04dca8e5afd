"""Standard streams that say which of them has failed, and why."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from maproom.tui.cli.common.system import is_closed_pipe


class StreamError(Exception):
    """Standard input or output has failed. It is no MaproomError, which a command might report and carry on from."""

    def __init__(self, failed_to: str, error: OSError) -> None:
        cause = "it is closed" if error.errno == errno.EBADF else str(error.strerror).lower()
        super().__init__(f"can't {failed_to}: {cause}")


class _Input(io.FileIO):
    def readinto(self, buffer: Any) -> int:
        try:
            return super().readinto(buffer)
        except OSError as error:
            raise StreamError("read standard input", error) from error


class _Output(io.FileIO):
    ignores_failure = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if self.ignores_failure:
                return len(data)
            if is_closed_pipe(error):
                raise
            raise StreamError("write to standard output", error) from error


@contextmanager
def guarded() -> Iterator[None]:
    """While it lasts, a failure of standard input or output raises StreamError, and one of standard error is ignored.

    A pipe whose reader has left still raises its own OSError.
    """
    originals = sys.stdin, sys.stdout, sys.stderr
    output = None
    if _can_fail(sys.stdin, sys.__stdin__):
        raw_input = _Input(_descriptor(sys.stdin, os.O_WRONLY), "r", closefd=False)
        sys.stdin = _text_stream(io.BufferedReader(raw_input), sys.stdin)
    if _can_fail(sys.stdout, sys.__stdout__):
        output = _Output(_descriptor(sys.stdout, os.O_RDONLY), "w", closefd=False)
        sys.stdout = _text_stream(io.BufferedWriter(output), sys.stdout)
    if _can_fail(sys.stderr, sys.__stderr__):
        errors = _Output(_descriptor(sys.stderr, os.O_WRONLY), "w", closefd=False)
        errors.ignores_failure = True  # there is nowhere left to tell of it, and the exit status still says enough
        sys.stderr = _text_stream(io.BufferedWriter(errors), sys.stderr)
    try:
        yield
    finally:
        sys.stderr.flush()
        if output:
            output.ignores_failure = True  # or Python would complain again of what is left, as it exits
        with suppress(OSError):
            sys.stdout.flush()
        sys.stdin, sys.stdout, sys.stderr = originals


def _can_fail(stream: TextIO | None, from_start_up: TextIO | None) -> bool:
    """A terminal is left alone, and so is a stream that the calling program has put in place."""
    return stream is None or (stream is from_start_up and not stream.isatty())


def _descriptor(stream: TextIO | None, mode_if_closed: int) -> int:
    """For a closed stream it opens the null device, so that no other file gets the stream's number."""
    if stream is None:
        return os.open(os.devnull, mode_if_closed)
    if stream.writable():
        stream.flush()
    return stream.fileno()


def _text_stream(buffer: io.BufferedReader | io.BufferedWriter, original: TextIO | None) -> TextIO:
    if original is None:
        return io.TextIOWrapper(buffer, "utf-8", "replace", line_buffering=True)
    flushes_each_line = bool(original.line_buffering or getattr(original, "write_through", False))
    return io.TextIOWrapper(buffer, original.encoding, original.errors, line_buffering=flushes_each_line)
