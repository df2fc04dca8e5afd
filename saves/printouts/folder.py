"""The folder of printouts: which files it gets, and how they are put there."""

import os
from contextlib import suppress
from pathlib import Path

from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import pages
from maproom.saves.storage import file_names
from maproom.saves.storage.errors import SaveError
from maproom.scenarios import busy_file
from maproom.scenarios.textfile import error_clause


def write_all(tournament: Tournament, folder: Path) -> list[Path]:
    """Writes every printout afresh, making the folder if need be. Returns their paths, with the index page first.

    Raises SaveError if a file can't be written. If one that is not a printout is in the way, nothing is written.
    """
    files = {folder / name: text.encode() for name, text in pages.public_files(tournament).items()}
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
