"""`maproom guest`: the club's lobby in this terminal, for an existing sshd to run.

sshd has already checked the visitor's key, and the name is the one that the owner wrote beside that key.
"""

import os
import sys
import time
from argparse import ArgumentParser, Namespace

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, member_name
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.tui.cli.common.club import add_limit_flags, limits_from, prepare_club_folder
from maproom.tui.cli.common.progress import show_progress
from maproom.tui.server.gateway import spawn
from maproom.tui.server.guest import Guest
from maproom.tui.server.index_upkeep import complete_index, index_kept_up
from maproom.tui.server.limits import Limits
from maproom.tui.server.server_log import keep_log, log
from maproom.tui.server.session.damaged_files import log_unopenable
from maproom.tui.server.session.status import answer_command
from maproom.tui.server.visit import visit


def add_arguments(parser: ArgumentParser) -> None:
    add_limit_flags(parser)
    parser.add_argument("name", metavar="NAME")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    SaveError.hides_paths = True
    name = member_name(args.name)
    club_folder = prepare_club_folder()
    limits = limits_from(args)
    keep_log(club_folder)
    command = os.environ.get("SSH_ORIGINAL_COMMAND")
    try:
        if command:
            _answer(club_folder, name, command)
            return
        _admit(club_folder, name, limits)
        complete_index(club_folder, show_progress)
    except MaproomError as error:
        log.info("refused %s, under sshd: %s", name, error)
        if isinstance(error, UnopenableFile):
            log_unopenable(error)
        raise
    spawn.restrict_environment(os.environ)
    with index_kept_up(club_folder):
        sys.exit(visit(Guest(name, club_folder.folder, limits.idle_minutes)))


def _answer(club_folder: ClubFolder, name: str, command: str) -> None:
    _claim_name(club_folder, name)
    complete_index(club_folder, show_progress)
    print(answer_command(club_folder, name, command, int(time.time())))


def _admit(club_folder: ClubFolder, name: str, limits: Limits) -> None:
    """Raises MaproomError unless the visitor may have a screen."""
    refusal = limits.refusal(name, who_is_on(club_folder.online))
    if refusal:
        raise MaproomError(refusal)
    _claim_name(club_folder, name)


def _claim_name(club_folder: ClubFolder, name: str) -> None:
    """Makes a new name a member. Raises if the name belongs to a member who may not come through sshd."""

    def add_if_new(members: dict[str, Member]) -> dict[str, Member]:
        if name in members:
            return members
        return {name: Member(through_sshd=True)} | members

    members = club_folder.members.update(add_if_new)
    if not members[name].through_sshd:
        raise MaproomError(
            f"the name {name} is not yours here. The owner can allow it: maproom member add {name} --sshd"
        )
