"""The folder of printouts: which files it gets, and how they are put there."""

import os
from contextlib import suppress
from pathlib import Path

from maproom.core.maps.area_map import AreaMap
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import markup, pages, spreadsheet
from maproom.saves.printouts.mapsheet import map_sheet
from maproom.saves.printouts.slips import slips
from maproom.saves.storage.save_file import SaveError
from maproom.scenarios.textfile import reason


def write_all(tournament: Tournament, folder: Path) -> list[Path]:
    """Writes every printout afresh, or none if someone else's file is in the way. The index is listed first."""
    files = {folder / name: text.encode() for name, text in _printouts(tournament).items()}
    path = folder
    try:
        if folder.exists() and not folder.is_dir():
            raise SaveError("print to", folder, "it is not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            if os.path.lexists(path) and not _is_earlier_copy(path, data):
                raise SaveError("replace", path, "it is not this campaign's printout; move it, or print elsewhere")
        for path, data in files.items():
            _replace(path, data)
    except (OSError, ValueError) as error:  # the latter for a name that no file can have
        raise SaveError("write", path, reason(error)) from None
    return list(files)


def _printouts(tournament: Tournament) -> dict[str, str]:
    chart = tournament.presenter.map
    assert isinstance(chart, AreaMap), "only games on area maps have events"
    picture = map_sheet(chart, tournament.scene, tournament.scenario, tournament.book.settings.name)
    papers = {
        "pairings-by-name.html": pages.pairings(tournament, listings.pairings_by_name(tournament)),
        "pairings-by-table.html": pages.pairings(tournament, listings.pairings_by_table(tournament)),
        "briefings.html": pages.briefing_sheets(tournament),
        "slips.html": slips(tournament),
        "standings.html": pages.standings(tournament),
        **{f"orders-{side}.html": pages.side_orders(tournament, side) for side in tournament.match.game.sides},
    }
    exports = {
        "map.svg": markup.svg_file(picture),
        "results.csv": spreadsheet.csv_file(listings.all_results(tournament)),
        "standings.csv": spreadsheet.csv_file(listings.ranking(tournament)),
    }
    links = {name: paper.title for name, paper in papers.items()} | {name: name for name in exports}
    papers = {"index.html": pages.index(tournament, links, picture), **papers}
    return {name: paper.html(tournament.book.settings.name) for name, paper in papers.items()} | exports


def _is_earlier_copy(path: Path, data: bytes) -> bool:
    """A printout is known by its first line: Maproom's signature or, in a spreadsheet, its headings."""
    if path.is_symlink() or not path.is_file():
        return False
    first_line = data[: data.index(b"\n") + 1]
    with path.open("rb") as file:
        return file.read(len(first_line)) == first_line


def _replace(path: Path, data: bytes) -> None:
    fresh = path.with_name(f".{path.name}.{os.urandom(4).hex()}")  # two consoles may print at once
    try:
        with fresh.open("xb") as file:
            file.write(data)
        fresh.replace(path)
    finally:
        with suppress(OSError):
            fresh.unlink()
