"""One terminal: carries bytes between an SSH channel and the pseudo-terminal of a member's own process."""

import asyncio
import codecs
import logging
import os
import termios
import tty
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING

import asyncssh

from maproom.tui.render.plain_text import sentence
from maproom.tui.server import limits, spawn
from maproom.tui.server.guest import Guest
from maproom.tui.session import allowance

if TYPE_CHECKING:
    from maproom.tui.server.gateway import Gateway

log = logging.getLogger("maproom.server")

# Leaves the alternate screen, and undoes the modes that the app sets, for when it can't do so itself.
_RESTORE = b"\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?2048l\x1b[?7h\x1b[?25h\x1b[?1049l"
_GRACE_SECONDS = 2
_RESIZE_COST = 32  # as bytes of input


class Link(asyncssh.SSHServerSession[bytes]):
    def __init__(self, gateway: "Gateway", name: str) -> None:
        self.name, self._gateway = name, gateway
        self.gone = asyncio.Event()
        """Set once the channel is closed and the process has ended."""
        self._loop = asyncio.get_running_loop()
        self._master: int | None = None
        self._process: BaseProcess | None = None
        self._refusal: str | None = "this needs a terminal: connect with ssh -t, and no command"
        self._unsent = b""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")  # bad UTF-8 would end the app
        self._allowance = allowance.Allowance(limits.INPUT_RATE, limits.INPUT_BURST)
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._refusal = None
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so as to say no in words."""
        self._refusal = "this server runs no commands: connect with ssh alone"
        return True

    def session_started(self) -> None:
        if refusal := self._refusal or self._gateway.limits.refusal(
            self.name, [link.name for link in self._gateway.links]
        ):
            self.end(refusal)
            return
        try:
            self._master, slave = os.openpty()
            try:
                tty.setraw(slave)  # or keys typed ahead would be echoed, and Ctrl+C be a signal
                termios.tcsetwinsize(slave, limits.clamped(*self._channel.get_terminal_size()[:2])[::-1])
                guest = Guest(self.name, self._gateway.club_folder.folder, self._gateway.limits.idle_minutes)
                self._process = spawn.start(guest, slave, self._channel.get_environment())
            finally:
                os.close(slave)
        except (OSError, EOFError) as error:
            log.error("can't start a process for %s: %s", self.name, error)
            self.end("the server has no room for you just now")
            return
        self._gateway.links.add(self)
        os.set_blocking(self._master, False)
        self._loop.add_reader(self._master, self._relay)
        self._loop.add_reader(self._process.sentinel, self._reap)

    # From the client

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._within_rate(len(data)):
            self._unsent += self._decoder.decode(data).encode()
            self._feed()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._within_rate(_RESIZE_COST) and self._master is not None:
            termios.tcsetwinsize(self._master, limits.clamped(width, height)[::-1])

    def eof_received(self) -> bool:
        self._loop.call_later(_GRACE_SECONDS, self.end, "your input has ended")  # its last keys may be a way out
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()

    def _within_rate(self, cost: int) -> bool:
        if self._allowance.spend(cost):
            burst, rate = limits.INPUT_BURST // 1024, limits.INPUT_RATE
            self.end(f"too much input: the limit is {burst} KiB at once, and {rate} bytes a second")
        return self._master is not None

    def _feed(self) -> None:
        assert self._master is not None
        with suppress(OSError):
            self._unsent = self._unsent[os.write(self._master, self._unsent) :]
        if self._unsent:
            self._loop.add_writer(self._master, self._feed)
        else:
            self._loop.remove_writer(self._master)

    # To the client

    def _relay(self) -> bool:
        """Whether there may be more to read now."""
        assert self._master is not None
        try:
            data = os.read(self._master, 2**16)
            self._channel.write(data)
        except BlockingIOError:
            return False
        except OSError:  # the process has closed its terminal, or the client its channel
            self._loop.remove_reader(self._master)
            return False
        return bool(data)

    def pause_writing(self) -> None:
        """The client has stopped reading. Its process then waits too, so nothing piles up here."""
        if self._master is not None:
            self._loop.remove_reader(self._master)
            self._timer = self._loop.call_later(self._gateway.limits.stall_seconds, self._stalled)

    def resume_writing(self) -> None:
        if self._master is not None and self._timer:
            self._timer.cancel()
            self._loop.add_reader(self._master, self._relay)

    def _stalled(self) -> None:
        log.info("%s: dropped, having read nothing for %g seconds", self.name, self._gateway.limits.stall_seconds)
        self._channel.abort()
        self._hang_up()

    # The end

    def end(self, why: str) -> None:
        if not self._channel.is_closing():
            log.info("%s: %s", self.name, why)
            self._channel.write(_RESTORE * (self._process is not None) + f"Maproom: {sentence(why)}\r\n".encode())
            self._channel.exit(1)
        self._hang_up()

    def _hang_up(self) -> None:
        """Every accepted move is on disk, so the process needs no notice."""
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
            self._gateway.links.discard(self)
            self.gone.set()

    def _reap(self) -> None:
        assert self._process is not None
        self._loop.remove_reader(self._process.sentinel)
        while self._master is not None and self._relay():
            pass
        self._process.join()
        code = self._process.exitcode or 0
        if code < 0:
            self.end("your screen has stopped. Your moves are saved: connect again")
        self._process.close()
        self._process = None
        log.info("%s has left", self.name)
        self._channel.exit(max(code, 0))
        self._hang_up()
