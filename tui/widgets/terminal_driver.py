"""Textual's driver for this system, made to read the terminal through `InputParser`."""

import codecs
import os
import select
import sys
from threading import Event

from textual.driver import Driver
from textual.message import Message

from maproom.tui.widgets import textual_internals
from maproom.tui.widgets.terminal_input import InputParser

_READ_BYTES = 2**16
_IDLE_SECONDS = 0.1  # between looks at whether the app has ended
_WAITING_SECONDS = 0.01


def driver_class() -> type[Driver]:
    """Each system's driver is imported here, since it can't be on the other."""
    if sys.platform == "win32":
        from textual.drivers.windows_driver import WindowsDriver

        textual_internals.replace_windows_parser(InputParser)
        return WindowsDriver

    from textual.drivers.linux_driver import LinuxDriver

    class PosixDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            _read_until(self.exit_event, self.fileno, self)

        def send_message(self, message: Message) -> None:
            """Textual's own makes a task and two futures for each."""
            self._loop.call_soon_threadsafe(self._app.post_message, message)

    return PosixDriver


def _read_until(ended: Event, terminal: int, driver: Driver) -> None:
    parser = InputParser()
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    while not ended.is_set():
        seconds = _WAITING_SECONDS if parser.is_waiting else _IDLE_SECONDS
        readable, _, _ = select.select([terminal], [], [], seconds)
        messages = parser.feed(decoder.decode(os.read(terminal, _READ_BYTES))) if readable else parser.tick()
        for message in messages:
            driver.process_message(message)
