"""One terminal: carries bytes between an SSH channel and a member's own process.

The process is on a pseudo-terminal or, for a client that has no terminal, on a socket.
"""

import asyncio
import codecs
import logging
import os
import socket
import termios
import time
import tty
from contextlib import suppress
from multiprocessing.process import BaseProcess

import asyncssh

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.club.folder import ClubFolder
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import error_clause
from maproom.tui.render.plain_text import sentence
from maproom.tui.server.gateway import fork_server, spawn
from maproom.tui.server.guest import Guest
from maproom.tui.server.limits import INPUT_BURST_BYTES, INPUT_BYTES_A_SECOND, Limits, clamp_window
from maproom.tui.server.session.status import answer_command
from maproom.tui.session.allowance import Allowance

log = logging.getLogger(__name__)

# Leaves the alternate screen, and undoes the modes that the app sets, for when it can't do so itself.
_RESTORE_TERMINAL = b"\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?2048l\x1b[?7h\x1b[?25h\x1b[?1049l"
_ENTER_SCREEN = b"\x1b[?1049h"
_LEAVE_SCREEN = b"\x1b[?1049l"
_GRACE_SECONDS = 2  # for a process to end by itself
_RESIZE_COST_BYTES = 32  # what a resize counts for, against the limit on input
_READ_BYTES = 2**16
_UNREAD_BYTES = 2**16  # with this much output waiting, a client has stopped reading


class TerminalRelay(asyncssh.SSHServerSession[bytes]):
    """Starts a member's process when their channel opens, and ends each when the other ends."""

    def __init__(
        self, member: str, key: str, club_folder: ClubFolder, limits: Limits, running: set["TerminalRelay"]
    ) -> None:
        """`running` is shared by all of a server's relays. Each is in it for as long as its process runs."""
        self.member = member
        self.finished = asyncio.Event()
        """Set once the channel is closed and the process has ended."""
        self._key = key
        self._club_folder = club_folder
        self._limits = limits
        self._running = running
        self._loop = asyncio.get_running_loop()
        self._master: int | None = None
        """This end of the pseudo-terminal or the socket, while it is open."""
        self._process: BaseProcess | None = None
        self._command: str | None = None
        self._has_just_joined = False
        self._is_on_alternate_screen = False
        self._has_input_ended = False
        self._pending_input = b""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")  # bad UTF-8 would end the app
        self._input_allowance = Allowance(INPUT_BYTES_A_SECOND, INPUT_BURST_BYTES)
        self._timer: asyncio.TimerHandle | None = None
        """Drops a client that has stopped reading or, after a hang-up, kills a process that is still there."""

    # Starting

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(high=_UNREAD_BYTES)

    @property
    def _has_pty(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Any is accepted, so as to say no in words."""
        self._command = command
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        log.info("%s: refused the subsystem %s", self.member, quoted(subsystem))
        return False

    def session_started(self) -> None:
        if self._command is not None:
            self._answer_command(self._command)
            return
        connected = [relay.member for relay in self._running]
        refusal = self._limits.refusal(self.member, connected)
        if refusal:
            self.end(refusal)
            return
        try:
            self._master, slave = os.openpty() if self._has_pty else _socket_pair()
            self._process = self._start_process(slave)
        except (OSError, EOFError) as error:
            log.error("can't start a process for %s: %s", self.member, error)
            self.end(f"the server can't start your screen: {error_clause(error) or 'its process ended'}")
            return
        self._running.add(self)
        os.set_blocking(self._master, False)
        self._loop.add_reader(self._master, self._forward_output)
        self._loop.add_reader(self._process.sentinel, self._process_ended)
        self._forward_input()

    def _answer_command(self, command: str) -> None:
        try:
            answer = answer_command(self._club_folder, self.member, command, int(time.time()))
        except SaveError as error:
            log.error("%s", error)
            self.end(f"the server can't use its files: {error.cause}. Tell its owner")
        except MaproomError as error:
            self.end(str(error))
        else:
            self._write_text(f"{answer}\n")
            self._channel.exit(0)

    def _start_process(self, slave: int) -> BaseProcess:
        """Hands the slave end of the pseudo-terminal to a new process, and closes it in this one."""
        try:
            if self._has_pty:
                tty.setraw(slave)  # or keys typed ahead would be echoed, and Ctrl+C be a signal
                width, height, *_pixels = self._channel.get_terminal_size()
                _set_window_size(slave, width, height)
            guest = Guest(
                self.member, self._club_folder.folder, self._limits.idle_minutes, self._key, self._has_just_joined
            )
            environment = {**self._channel.get_environment(), "TERM": self._channel.get_terminal_type() or ""}
            return spawn.start_process(guest, slave, environment)
        finally:
            os.close(slave)

    # From the client

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._charge_for_input(len(data))
        if self._master is not None:
            self._pending_input += self._decoder.decode(data).encode()
            self._forward_input()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._charge_for_input(_RESIZE_COST_BYTES)
        if self._master is not None and self._has_pty:
            _set_window_size(self._master, width, height)

    def eof_received(self) -> bool:
        self._has_input_ended = True
        if self._has_pty:
            self._loop.call_later(_GRACE_SECONDS, self.end, "your input has ended")  # its last keys may be a way out
        elif self._master is not None:
            self._forward_input()
        return True  # keeps the channel open for output

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()

    def _charge_for_input(self, byte_count: int) -> None:
        """Ends the relay if that takes the client over its limit."""
        seconds_in_debt = self._input_allowance.spend(byte_count)
        if seconds_in_debt:
            burst_kib = INPUT_BURST_BYTES // 1024
            self.end(f"too much input: the limit is {burst_kib} KiB at once, and {INPUT_BYTES_A_SECOND} bytes a second")

    def _forward_input(self) -> None:
        """Writes as much as the terminal will take now, and is called again when it will take more."""
        assert self._master is not None
        with suppress(OSError):
            written = os.write(self._master, self._pending_input)
            self._pending_input = self._pending_input[written:]
        if self._pending_input:
            self._loop.add_writer(self._master, self._forward_input)
            return
        self._loop.remove_writer(self._master)
        if self._has_input_ended and not self._has_pty:
            _end_input(self._master)

    # To the client

    def _forward_output(self) -> bool:
        """Sends on some of what the process has written, and returns whether there may be more to read now."""
        assert self._master is not None
        try:
            data = os.read(self._master, _READ_BYTES)
            self._channel.write(data)
        except BlockingIOError:
            return False
        except OSError:  # the process has closed its terminal, or the client its channel
            self._loop.remove_reader(self._master)
            return False
        if not data:  # the process has closed its socket
            self._loop.remove_reader(self._master)
        entered_at, left_at = data.rfind(_ENTER_SCREEN), data.rfind(_LEAVE_SCREEN)
        if entered_at != left_at:
            self._is_on_alternate_screen = entered_at > left_at
        return bool(data)

    def _write_text(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(text.replace("\n", "\r\n" if self._has_pty else "\n").encode())

    def pause_writing(self) -> None:
        """The client has stopped reading. Its process then waits too, so nothing piles up here."""
        if self._master is not None:
            self._loop.remove_reader(self._master)
            self._timer = self._loop.call_later(self._limits.stall_seconds, self._drop_stalled_client)

    def resume_writing(self) -> None:
        if self._master is not None and self._timer:
            self._timer.cancel()
            self._loop.add_reader(self._master, self._forward_output)

    def _drop_stalled_client(self) -> None:
        log.info("%s: dropped, having read nothing for %g seconds", self.member, self._limits.stall_seconds)
        self._channel.abort()
        self._hang_up()

    # Ending

    def end(self, why: str) -> None:
        """Tells the client why, closes the channel, and hangs up on the process."""
        if not self._channel.is_closing():
            log.info("%s: %s", self.member, why)
            if self._is_on_alternate_screen:
                self._channel.write(_RESTORE_TERMINAL)
            self._write_text(f"Maproom: {sentence(why)}\n")
            self._channel.exit(1)
        self._hang_up()

    def _hang_up(self) -> None:
        """Closes the terminal. Every accepted move is on disk, so the process needs no warning."""
        if self._timer:
            self._timer.cancel()
        if self._master is not None:
            self._loop.remove_reader(self._master)
            self._loop.remove_writer(self._master)
            os.close(self._master)
            self._master = None
        if self._process:
            self._timer = self._loop.call_later(_GRACE_SECONDS, self._process.kill)
        else:
            self._running.discard(self)
            self.finished.set()

    def _process_ended(self) -> None:
        assert self._process is not None
        self._loop.remove_reader(self._process.sentinel)
        while self._master is not None and self._forward_output():
            pass  # until its last words have been sent
        self._process.join()
        exit_code = self._process.exitcode or 0
        was_killed = exit_code < 0 or exit_code == fork_server.LOST_EXIT_CODE
        if was_killed and not self._channel.is_closing():
            killed = "its parent process has died" if exit_code > 0 else f"it was killed by signal {-exit_code}"
            log.error("%s's screen has stopped: %s", self.member, killed)
            self.end("your screen has stopped. Your moves are saved: connect again")
        self._process.close()
        self._process = None
        log.info("%s has left", self.member)
        self._channel.exit(0 if was_killed else exit_code)
        self._hang_up()


def _socket_pair() -> tuple[int, int]:
    ours, theirs = socket.socketpair()
    return ours.detach(), theirs.detach()


def _end_input(descriptor: int) -> None:
    """Lets the process read to the end of its input, and go on writing."""
    with suppress(OSError), socket.socket(fileno=os.dup(descriptor)) as ours:
        ours.shutdown(socket.SHUT_WR)


def _set_window_size(terminal: int, width: int, height: int) -> None:
    size = clamp_window(width, height)
    termios.tcsetwinsize(terminal, (size.rows, size.columns))
