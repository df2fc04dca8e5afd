"""What the club server's commands share: its folder, and the flags that set its limits."""

from argparse import ArgumentParser, Namespace

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.limits import Limits

DEFAULT_LIMITS = Limits()
_MILLION = 10**6


def prepare_club_folder() -> ClubFolder:
    """Returns the club's folder, which is created if need be."""
    club_folder = ClubFolder()
    club_folder.prepare()
    return club_folder


def add_limit_flags(parser: ArgumentParser) -> None:
    """Adds the limits that apply however a member connects."""
    parser.add_argument("--connections", type=int, metavar="N", help=f"at most, in all ({DEFAULT_LIMITS.connections})")
    parser.add_argument(
        "--per-user", type=int, metavar="N", help=f"connections for one name ({DEFAULT_LIMITS.per_user})"
    )
    parser.add_argument(
        "--idle-minutes", type=float, metavar="N", help=f"with no key pressed ({DEFAULT_LIMITS.idle_minutes})"
    )


def limits_from(args: Namespace) -> Limits:
    """The limits that the flags set, with the defaults for the rest. Raises if one is out of range."""
    given = {}
    for name in Limits._fields:
        value = getattr(args, name, None)  # not every command has every flag
        if value is None:
            continue
        if not 0 < value < _MILLION:
            raise MaproomError(f"--{name.replace('_', '-')} must be above 0, and under a million")
        given[name] = value
    return Limits(**given)
