"""`maproom club address`: shows or sets where invitations and notices say that the club is."""

from argparse import ArgumentParser, Namespace

from maproom.saves.club.address import parse_address
from maproom.tui.cli.common.club import prepare_club_folder


def add_arguments(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("address", nargs="?", metavar="ADDRESS", help="HOST, HOST:PORT or, for sshd, ACCOUNT@HOST")
    choice.add_argument("--forget", action="store_true", help="go back to where maproom serve listens")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    club_address = prepare_club_folder().address
    if args.forget:
        club_address.forget()
    elif args.address is not None:
        club_address.set(parse_address(args.address))
    server, sshd = club_address.of_server(), club_address.of_sshd()
    if server:
        print(f"Members connect with: {server.command('NAME')}")
    if sshd:
        print(f"Through sshd, they connect with: {sshd.command('NAME')}")
    if not server and not sshd:
        print("The club has no address yet. Give one, or run maproom serve.")
