"""What an event puts on paper and into spreadsheets."""

from maproom.saves.printouts.folder import write_all

__all__ = ["write_all"]
