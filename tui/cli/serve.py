"""`maproom serve`: runs a club server, for play over SSH."""

import asyncio
import logging
import socket
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from maproom.core.engine.english import counted
from maproom.saves.club.address import DEFAULT_PORT, Address
from maproom.saves.club.folder import ClubFolder
from maproom.tui.cli.common.club import DEFAULT_LIMITS, add_limit_flags, limits_from, prepare_club_folder
from maproom.tui.cli.common.progress import show_progress
from maproom.tui.server.index_upkeep import index_kept_up, update_index
from maproom.tui.server.server_log import keep_log, log
from maproom.tui.server.session.damaged_files import log_listed_faults
from maproom.tui.web import listening
from maproom.tui.web.process import SiteProcess

_DEFAULT_HOST = "127.0.0.1"
_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def add_arguments(parser: ArgumentParser) -> None:
    add_limit_flags(parser)
    parser.add_argument(
        "--host", default=_DEFAULT_HOST, metavar="H", help="0.0.0.0 lets other machines in (%(default)s)"
    )
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="(%(default)s)")
    parser.add_argument("--open", action="store_true", help="bind any new name to the first key that uses it")
    parser.add_argument("--login-seconds", type=int, metavar="N", help=f"to log in ({DEFAULT_LIMITS.login_seconds})")
    parser.add_argument(
        "--stall-seconds", type=float, metavar="N", help=f"for a silent link ({DEFAULT_LIMITS.stall_seconds})"
    )
    parser.add_argument("--web", action="store_true", help="serve the club's events as a site too, on the same host")
    parser.add_argument("--web-port", type=int, metavar="N", help=f"the site's port ({listening.DEFAULT_PORT})")
    parser.add_argument("--web-address", default="", metavar="A", help="what phones open, if not the one worked out")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    # Imported here, as the SSH library is slow to load, and members' processes preload this module.
    from maproom.tui.server.gateway.listener import Gateway

    club_folder = prepare_club_folder()
    keep_log(club_folder, logging.StreamHandler())
    update_index(club_folder, show_progress)
    log_listed_faults(club_folder)
    gateway = Gateway(club_folder, limits_from(args), open_to_all=args.open)
    on_listening = partial(_announce, args, club_folder)
    with _site_if_asked(args, club_folder), index_kept_up(club_folder):
        asyncio.run(gateway.serve(args.host, args.port, on_listening))


@contextmanager
def _site_if_asked(args: Namespace, club_folder: ClubFolder) -> Iterator[None]:
    if not args.web and args.web_port is None and not args.web_address:
        yield
        return
    port = listening.DEFAULT_PORT if args.web_port is None else args.web_port
    asked = listening.Listening(args.host, port, args.web_address)
    site = SiteProcess(club_folder.folder / "events", asked, is_silent=False)
    try:
        print(f"The events' site is at {site.url}", flush=True)
        yield
    finally:
        site.stop()


def _announce(args: Namespace, club_folder: ClubFolder, port: int, fingerprint: str) -> None:
    """Tells the owner that the server is up, how to connect, and who may."""
    host = socket.gethostname() if args.host in _EVERY_ADDRESS else args.host
    club_folder.address.record_listening(host, port)
    members_with_keys = [member for member in club_folder.members.current().values() if member.keys]
    if args.open:
        who_may = "Any new name is bound to the first key that uses it"
    else:
        who_may = f"{counted(len(members_with_keys), 'member')} may log in"
    print(f"Maproom is listening on {args.host}, port {port}. Its host key is {fingerprint}")
    address = club_folder.address.of_server() or Address(host, port)
    print(f"Connect with: {address.command('NAME')}")
    print(f"{who_may}. To invite someone: maproom member invite", flush=True)
    log.info("listening on %s, port %d", args.host, port)
