"""The folder of printouts: which files it gets, and how they are put there."""

import os
from contextlib import suppress
from pathlib import Path

from maproom.core.maps.area_map import AreaMap
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import markup, pages, spreadsheet
from maproom.saves.printouts.map_sheet import map_sheet
from maproom.saves.printouts.slips import result_slips
from maproom.saves.storage import file_names
from maproom.saves.storage.errors import SaveError
from maproom.scenarios import busy_file
from maproom.scenarios.textfile import error_clause


def write_all(tournament: Tournament, folder: Path) -> list[Path]:
    """Writes every printout afresh, making the folder if need be. Returns their paths, with the index page first.

    Raises SaveError if a file can't be written. If one that is not a printout is in the way, nothing is written.
    """
    files = {folder / name: text.encode() for name, text in _render_all(tournament).items()}
    path = folder  # always the one being worked on, for the error message
    try:
        file_names.check(folder)
        if folder.exists() and not folder.is_dir():
            raise SaveError("print to", folder, "it is not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            if os.path.lexists(path) and not _is_earlier_copy(path, data):
                raise SaveError("replace", path, "it is not this campaign's printout; move it, or print elsewhere")
        for path, data in files.items():
            _write_atomically(path, data)
    except (OSError, ValueError) as error:  # ValueError is for a name that no file can have
        raise SaveError("write", path, error_clause(error)) from None
    return list(files)


def _render_all(tournament: Tournament) -> dict[str, str]:
    """Returns the text of each file by its name, with the index page first."""
    tournament_name = tournament.book.settings.name
    area_map = tournament.presenter.map
    assert isinstance(area_map, AreaMap), "only games on area maps have events"
    map_svg = map_sheet(area_map, tournament.scene, tournament.scenario, tournament_name)

    documents = {
        "pairings-by-name.html": pages.pairings(tournament, listings.pairings_by_name(tournament)),
        "pairings-by-table.html": pages.pairings(tournament, listings.pairings_by_table(tournament)),
        "briefings.html": pages.briefing_sheets(tournament),
        "slips.html": result_slips(tournament),
        "standings.html": pages.standings(tournament),
    }
    for side in tournament.sides:
        documents[f"orders-{side}.html"] = pages.side_orders(tournament, side)
    exports = {
        "map.svg": markup.svg_file(map_svg),
        "results.csv": spreadsheet.csv_file(listings.all_results(tournament)),
        "standings.csv": spreadsheet.csv_file(listings.ranking(tournament)),
    }

    links = {name: document.title for name, document in documents.items()}
    links |= {name: name for name in exports}
    files = {"index.html": pages.index_page(tournament, links, map_svg).to_html(tournament_name)}
    for name, document in documents.items():
        files[name] = document.to_html(tournament_name)
    return files | exports


def _is_earlier_copy(path: Path, data: bytes) -> bool:
    """Whether a file has the same first line as `data`: Maproom's signature or, in a spreadsheet, its headings."""
    if path.is_symlink() or not path.is_file():
        return False
    first_line = data.partition(b"\n")[0] + b"\n"
    with busy_file.open_to_read(path) as file:
        return file.read(len(first_line)) == first_line


def _write_atomically(path: Path, data: bytes) -> None:
    # The name is random because two consoles may print at once.
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with temporary.open("xb") as file:
            file.write(data)
        busy_file.replace(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()
