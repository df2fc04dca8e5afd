"""The two folders of printouts: one that can be published as it is, and a private one for all that is secret."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import markup, pages, private_pages
from maproom.saves.storage import file_names
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.site_address import SiteAddress, site_address
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import busy_file
from maproom.scenarios.textfile import error_clause

_PRIVATE_SUFFIX = "-private"
_OWNER_ONLY = 0o700
_FIXED_HEADINGS = 7  # a spreadsheet's later columns come and go, as that of awards does
_SIGNED_PAGE = f"<!DOCTYPE html>{markup.SIGNATURE}\n".encode()


class Printed(NamedTuple):
    """The files that were written to each folder, with its index page first."""

    public: list[Path]
    private: list[Path]


def print_event(file: TournamentFile, folder: Path | None = None, private_folder: Path | None = None) -> Printed:
    """Writes the printouts of a stored event, with the address of its site if it has had one."""
    site = site_address(file.path)
    tournament = file.read_with_links() if site else file.read()
    folder = folder or file.print_folder
    return write_all(tournament, folder, private_folder or _usable_private_folder(folder, file), site)


def write_all(
    tournament: Tournament, folder: Path, private_folder: Path | None = None, site: SiteAddress | None = None
) -> Printed:
    """Writes every printout afresh, making the folders if need be. By default the private one is beside the other.

    Raises SaveError if a file can't be written. If one that is not a printout is in the way, nothing is written.
    """
    path = folder  # always the one being worked on, for the error message
    try:
        _check_folder(folder)
        private_folder = private_folder or _private_beside(folder)
        _check_folder(private_folder)
        if _real(private_folder).is_relative_to(_real(folder)):
            raise SaveError("print the secret sheets to", private_folder, "they would be published with the others")

        public = {folder / name: text.encode() for name, text in pages.public_files(tournament, site).items()}
        secret_files = private_pages.private_files(tournament, site)
        private = {private_folder / name: text.encode() for name, text in secret_files.items()}
        files = public | private
        for path, data in files.items():
            if os.path.lexists(path) and not _is_earlier_copy(path, data):
                raise SaveError("replace", path, "it is not this campaign's printout; move it, or print elsewhere")

        path = folder
        folder.mkdir(parents=True, exist_ok=True)
        path = private_folder
        private_folder.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        for path, data in files.items():
            _write_atomically(path, data)
        for path in _orders_in(folder):
            if path not in public:
                busy_file.delete(path)
    except (OSError, ValueError) as error:  # ValueError is for a name that no file can have
        raise SaveError("write", path, error_clause(error)) from None
    return Printed(list(public), list(private))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _private_beside(folder: Path) -> Path:
    if folder.name in ("", ".."):
        folder = _real(folder)
    return folder.parent / f"{folder.name}{_PRIVATE_SUFFIX}"


def _usable_private_folder(folder: Path, file: TournamentFile) -> Path:
    """A user may have the right to write in a folder but not beside it. The secret sheets then stay with the event."""
    beside = _private_beside(folder)
    can_be_made = os.access(beside.parent, os.W_OK)
    if os.access(folder, os.W_OK) and not os.path.lexists(beside) and not can_be_made:
        return _private_beside(file.print_folder)
    return beside


def _check_folder(folder: Path) -> None:
    file_names.check(folder)
    if folder.exists() and not folder.is_dir():
        raise SaveError("print to", folder, "it is not a folder")


def _orders_in(folder: Path) -> list[Path]:
    """Returns Maproom's sheets of orders. The first release put them, secrets and all, among the public sheets."""
    return [path for path in folder.glob("orders-*.html") if _is_earlier_copy(path, _SIGNED_PAGE)]


def _is_earlier_copy(path: Path, data: bytes) -> bool:
    """Whether a file begins as `data` does: with Maproom's signature or, in a spreadsheet, its first headings."""
    if path.is_symlink() or not path.is_file():
        return False
    if path.suffix == ".csv":
        beginning = b",".join(data.split(b",")[:_FIXED_HEADINGS]) + b","
    else:
        beginning = data.partition(b"\n")[0] + b"\n"
    with busy_file.open_to_read(path) as file:
        return file.read(len(beginning)) == beginning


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
