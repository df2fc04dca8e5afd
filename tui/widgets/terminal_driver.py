"""Textual's driver for this system, made to read the terminal through `InputParser`."""

import codecs
import os
import select
import sys

from maproom.tui.widgets.terminal_input import InputParser

_READ_BYTES = 2**16
_IDLE_SECONDS = 0.1  # between looks at whether the app has ended
_WAITING_SECONDS = 0.01

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver

    from maproom.tui.widgets.textual_internals import replace_windows_parser

    class TerminalDriver(WindowsDriver):
        def start_application_mode(self) -> None:
            replace_windows_parser(InputParser)
            super().start_application_mode()

else:
    from textual.drivers.linux_driver import LinuxDriver

    class TerminalDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            parser = InputParser()
            decoder = codecs.getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                seconds = _WAITING_SECONDS if parser.is_waiting else _IDLE_SECONDS
                readable, _, _ = select.select([self.fileno], [], [], seconds)
                if readable:
                    messages = parser.feed(decoder.decode(os.read(self.fileno, _READ_BYTES)))
                else:
                    messages = parser.tick()
                for message in messages:
                    self.process_message(message)
