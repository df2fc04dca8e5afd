"""`maproom restore`: puts a good backup in the place of a stored file that can't be opened."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from maproom.core.engine.user_text import printable
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.members import MembersFile
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.puzzle_file import PuzzleFile
from maproom.saves.storage.record_file import RecordFile
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import SettingsFile
from maproom.saves.storage.stored_file import StoredFile
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.cli.common import sources

_KINDS = (SaveFile, TournamentFile, SharedGameFile, MembersFile, RecordFile, PuzzleFile, SettingsFile)
"""Every kind of stored file."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a save's name, or the file of a game, an event, members, settings, the record or puzzles",
    )
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    name = args.file.removesuffix(disk.BACKUP_SUFFIX)
    path = sources.find_save(name) or Path(name)
    file = _file_at(path)
    if isinstance(file, SharedGameFile):
        file = _through_its_club(file)
    set_aside_path = file.restore_backup()
    print(f"Restored {printable(str(path))} as it was before its last change.")
    if set_aside_path:
        print(f"The file that wouldn't open is kept as {printable(str(set_aside_path))}")


def _through_its_club(file: SharedGameFile) -> SharedGameFile:
    """Returns a game's file as one that keeps its club's index up to date, if it is in a club's folder."""
    try:
        from maproom.saves.club.folder import ClubFolder
    except ImportError:  # Windows lacks the locks that a club needs, so none runs there
        return file
    folder = file.path.resolve().parent
    club_folder = ClubFolder(folder.parent)
    if folder == club_folder.games.folder and club_folder.database.path.exists():
        return club_folder.games.file(folder / file.path.name)
    return file


def _file_at(path: Path) -> StoredFile:
    """Returns the file, as the kind that its backup is a good copy of. Raises SaveError if there is none."""
    files = [kind(path) for kind in _KINDS]
    if any(file.fault() is None for file in files):
        raise SaveError("restore", path, "it opens as it is")
    for file in files:
        if file.has_good_backup():
            return file
    if disk.has_backup(path):
        raise SaveError("restore", path, "its backup can't be opened either")
    raise SaveError("restore", path, "it has no backup")
