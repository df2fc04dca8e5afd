"""`maproom web`: serves an event's site, for the phones in the room."""

from argparse import ArgumentParser, Namespace
from functools import partial

from maproom.core.engine.english import series
from maproom.core.engine.user_text import printable
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.site_address import SiteAddress
from maproom.tui.cli.common import tournaments
from maproom.tui.web.listening import DEFAULT_PORT, EVERY_ADDRESS, LOOPBACK, Listening, room_addresses


def add_arguments(parser: ArgumentParser) -> None:
    tournaments.add_file_argument(parser)
    parser.add_argument("--host", default=LOOPBACK, metavar="H", help=f"{EVERY_ADDRESS} lets the room in (%(default)s)")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="(%(default)s)")
    parser.add_argument("--address", default="", metavar="A", help="what phones open, if not the one worked out")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    # Imported here, as Flask is slow to load, and members' processes preload this module.
    from maproom.tui.web.server import serve

    file = tournaments.named_or_latest(args.file, Library(default_home()))
    name = file.read().book.settings.name
    listening = Listening(args.host, args.port, args.address)
    serve(file.path.absolute(), listening, partial(_announce, name, listening))


def _announce(name: str, listening: Listening, url: str) -> None:
    print(url)
    print(f"This is the site of {printable(name)}, until Ctrl+C. maproom wall shows its QR code.")
    is_loopback = SiteAddress(url, is_running=True).is_loopback
    if listening.host == EVERY_ADDRESS and not listening.address:
        _, *others = room_addresses() or [LOOPBACK]
        if is_loopback:
            print("This computer is on no network. Join the room's, and start again.")
        elif others:
            print(f"If phones can't open it, try --address with {series(others, 'or')}.")
    elif is_loopback:
        print(f"Only this computer can open it. To let the room's network in: --host {EVERY_ADDRESS}")
    print(end="", flush=True)
