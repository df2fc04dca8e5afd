"""`maproom club notices`: sets up the services through which members are told that it is their move."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from getpass import getpass

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club.notices.services import PLACES, Service
from maproom.tui.cli.common.club import prepare_club_folder
from maproom.tui.server.background import delivery
from maproom.tui.server.background.notice_text import trial_message


def add_arguments(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(metavar="JOB", required=True)

    add_parser = jobs.add_parser("add", help="add a service, or replace its URL")
    add_parser.add_argument("name", metavar="NAME", help="as members will see it, such as mail")
    add_parser.add_argument(
        "url",
        nargs="?",
        metavar="URL",
        help=f"an Apprise URL, with one of {', '.join(PLACES)} for the member's address, or none for a shared channel. "
        "Leave it out to be asked, which keeps a password out of the shell's history",
    )
    add_parser.add_argument("--note", default="", metavar="TEXT", help="for members, such as which server to follow")
    add_parser.set_defaults(run=run_add)

    list_parser = jobs.add_parser("list", help="each service, and for how many members it works")
    list_parser.set_defaults(run=run_list)

    remove_parser = jobs.add_parser("remove", help="remove a service")
    remove_parser.add_argument("name", metavar="NAME")
    remove_parser.set_defaults(run=run_remove)

    test_parser = jobs.add_parser("test", help="send a test now, and say why if it fails")
    test_parser.add_argument("name", metavar="NAME")
    test_parser.add_argument("address", metavar="ADDRESS", help="as a member would give it")
    test_parser.set_defaults(run=run_test)


def run_add(args: Namespace) -> None:
    service = Service(args.name, args.url or _ask_for_url(), args.note)
    delivery.check(service)
    prepare_club_folder().notice_services.add(service)
    kind = service.address_kind
    if kind.mention:
        print(f"{service.name} posts every notice to one channel, and mentions the {kind.noun} that a member gives")
    else:
        print(f"{service.name} sends to the {kind.noun} that a member gives")
    print(f"To try it: maproom club notices test {service.name} {kind.noun.split()[-1].upper()}")


def _ask_for_url() -> str:
    typed = getpass("Apprise URL (not shown): ") if sys.stdin.isatty() else sys.stdin.readline()
    return typed.strip()


def run_list(args: Namespace) -> None:
    club_folder = prepare_club_folder()
    services = club_folder.notice_services.read().services()
    if not services:
        print("There are no services. To add one: maproom club notices add NAME URL")
    subscriptions = club_folder.notices.subscriptions.all()
    users = Counter(subscription.service for subscription in subscriptions)
    for name, service in services.items():
        scheme, _, _ = service.url.partition("://")
        line = f"{name}: {scheme}, by {service.address_kind.noun}, for {counted(users[name], 'member')}"
        failing = sorted(one.member for one in subscriptions if one.service == name and one.failures)
        print(f"{line}; failing for {', '.join(failing)}" if failing else line)


def run_remove(args: Namespace) -> None:
    prepare_club_folder().notice_services.remove(args.name)
    print(f"{args.name} has been removed. Members who chose it get no notices until they choose another")


def run_test(args: Namespace) -> None:
    service = prepare_club_folder().notice_services.service(args.name)
    address = service.address_kind.checked(args.address)
    try:
        delivery.deliver(service, address, trial_message("the server's owner", None))
    except delivery.DeliveryFailed as failure:
        for detail in failure.details:
            print(f"Apprise: {printable(detail)}", file=sys.stderr)
        raise MaproomError(f"the test didn't go through {service.name}: {failure}") from None
    print(f"{service.name} has taken a test for {address}")
