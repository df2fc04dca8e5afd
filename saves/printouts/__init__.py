"""A tournament's printouts: HTML pages to print, the map as SVG, and spreadsheets. Its site shares their parts."""

from maproom.saves.printouts.folder import print_event, write_all

__all__ = ["print_event", "write_all"]
