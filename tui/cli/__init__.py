"""The command line, with a module for each command."""

from maproom.tui.cli.program import main

__all__ = ["main"]
