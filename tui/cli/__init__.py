"""The command line, with a module for each command.

A command's module has an `add_arguments(parser)`, which declares its flags and sets `run` to the function that does
the work. `program.py` lists the commands, and imports only the one that is asked for.
"""

from maproom.tui.cli.program import main

__all__ = ["main"]
