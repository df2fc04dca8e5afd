"""Puts a backup in the place of the club's folder, while the server runs.

The backup is unpacked and checked beside the folder, and the two then change places. Killed before that, a restore has
changed nothing. Killed between the two renames, it is finished by `ClubFolder.prepare`.
"""

import errno
import os
import shutil
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from maproom.core.engine.user_text import quoted
from maproom.saves.club import outage
from maproom.saves.club.backup import archive as archives
from maproom.saves.club.backup.archive import Manifest
from maproom.saves.club.database import DamagedDatabase
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_index import DamagedGame
from maproom.saves.club.progress import Progress, unreported
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import MIB, UnreadableFile

_OWNER_ONLY = 0o600


class Restored(NamedTuple):
    manifest: Manifest
    replaced: Path | None
    """Where the club's folder is kept as it was, if there was one."""
    damaged_games: list[DamagedGame]
    """Those that were damaged already when the backup was made."""


def restore_club(club_folder: ClubFolder, path: Path, progress: Progress = unreported) -> Restored:
    """Raises SaveError, having changed nothing, if the backup can't be restored whole."""
    folder = club_folder.folder.resolve()
    staging = ClubFolder(folder.with_name(f".{folder.name}.unpacking"))
    with archives.as_save_error("restore", path), archives.open_archive(path) as archive:
        manifest = archives.checked_manifest(archive)
        _check_owner(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with club_folder.locked_against_restoring():
            try:
                _clear_away(staging.folder, club_folder.restored_folder)  # of a restore that was killed
                _check_room(folder.parent, archives.unpacked_size(archive))
                _unpack(archive, manifest, staging, progress)
                _check_and_index(staging, progress)
                _give_back_time(staging, manifest)
                replaced = _exchange(club_folder, staging)
            finally:
                _clear_away(staging.folder)
    return Restored(manifest, replaced, club_folder.games.index.damaged())


def _check_owner(folder: Path) -> None:
    if folder.exists() and folder.stat().st_uid != os.geteuid():
        raise UnreadableFile("the club's folder is another user's, who couldn't read the files: run this as that user")


def _check_room(parent: Path, needed: int) -> None:
    free = shutil.disk_usage(parent).free
    if needed > free:
        raise UnreadableFile(f"it needs {needed // MIB + 1:,} MiB, and the disk has {free // MIB:,} MiB free")


def _clear_away(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def _unpack(archive: ZipFile, manifest: Manifest, staging: ClubFolder, progress: Progress) -> None:
    """Every file is checked against its CRC as it is read, and none is made as a link."""
    staging.prepare()
    for name, modified_ns in progress("Unpacking files", list(manifest.files.items())):
        path = staging.folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(_OWNER_ONLY, exist_ok=False)
        except (FileExistsError, NotADirectoryError):
            raise UnreadableFile(f"it is damaged (a file and a folder both claim {quoted(name)})") from None
        with archives.reporting_damage(), archive.open(name) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        os.utime(path, ns=(modified_ns, modified_ns))


def _check_and_index(staging: ClubFolder, progress: Progress) -> None:
    if not staging.database.path.is_file():
        raise UnreadableFile("it is damaged (it has no database)")
    try:
        staging.members.current()
    except SaveError as error:
        raise UnreadableFile(f"its list of members can't be opened: {error.cause}") from None
    try:
        with closing(staging.database):
            staging.database.check()
            staging.games.index.adopt_copies()
            staging.games.index.scan(progress)
    except DamagedDatabase:
        raise UnreadableFile("its database is damaged") from None
    except SaveError as error:
        raise UnreadableFile(error.cause) from None


def _give_back_time(staging: ClubFolder, manifest: Manifest) -> None:
    """Or every clock would have run on since the backup was made."""
    if not outage.has_been_alive(staging):
        outage.mark_alive(staging, int(manifest.made.timestamp()))
    with closing(staging.database):
        outage.give_back_time(staging, int(time.time()))


def _exchange(club_folder: ClubFolder, staging: ClubFolder) -> Path | None:
    """Returns where the club's folder has been set aside, if there was one."""
    folder = club_folder.folder.resolve()
    staging.mark_restored()
    with suppress(OSError):
        staging.log.hardlink_to(club_folder.log)  # so that it goes on without a break
    os.sync()  # far quicker than syncing each file
    with club_folder.games.writes_held_up():
        staging.folder.rename(club_folder.restored_folder)
        try:
            replaced = disk.set_aside(folder)
        except OSError:
            _clear_away(club_folder.restored_folder)
            raise
        while not _has_moved_in(club_folder.restored_folder, folder):
            disk.set_aside(folder)  # a running server made it again in that instant
    disk.sync_folder(folder.parent)
    return replaced


def _has_moved_in(restored_folder: Path, folder: Path) -> bool:
    try:
        restored_folder.rename(folder)
    except FileNotFoundError:
        return True  # a running server has moved it in
    except OSError as error:
        if error.errno in (errno.ENOTEMPTY, errno.EEXIST):
            return False
        raise
    return True
