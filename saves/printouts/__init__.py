"""A tournament's printouts: HTML pages to print, the map as SVG, and spreadsheets."""

from maproom.saves.printouts.folder import write_all

__all__ = ["write_all"]
