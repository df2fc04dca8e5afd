"""The command line. Each command imports what it needs, and a failure is one line."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.tui.cli import commands
from maproom.tui.server.limits import Limits

_INTERRUPTED = 130

_AddCommand = Callable[..., argparse.ArgumentParser]


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)  # or each abbreviation would have to be kept for good

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"maproom: {printable(message)[:300]} (see {self.prog} --help)\n")


def _later(module: str, command: str) -> Callable[[argparse.Namespace], None]:
    """A command whose module is imported only if it is run."""
    return lambda args: getattr(import_module(f"maproom.tui.{module}"), command)(args)


def _parser() -> argparse.ArgumentParser:
    # Suppressed defaults let these stand before the command or after it.
    ascii_only = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    ascii_only.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    display = _Parser(add_help=False, argument_default=argparse.SUPPRESS, parents=[ascii_only])
    display.add_argument("--plain", action="store_true", help="line by line, for screen readers and slow links")

    parser = _Parser(
        prog="maproom",
        description="Map wargames in the terminal, with the rules enforced. With no command, opens the home screen.",
        parents=[display],
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    parser.set_defaults(run=commands.home)
    add = parser.add_subparsers(metavar="COMMAND").add_parser

    play = add("play", help="go straight into a game", parents=[display])
    play.add_argument(
        "game",
        nargs="?",
        metavar="SCENARIO_OR_SAVE",
        help="a scenario's id or file, or a save's name or file",
    )
    play.add_argument("--side", help="your side, or several with commas; by default the scenario's first")
    play.add_argument(
        "--opponent", metavar="LEVEL", help="marshal, colonel, cadet, scout, random or human; by default the strongest"
    )
    play.add_argument("--seed", type=int, metavar="N", help="the same seed and moves give the same dice")
    play.add_argument("--dice", choices=("seeded", "typed"), help="typed: roll real dice, and enter them")
    play.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="such as boards=2")
    play.set_defaults(run=commands.play)

    companion = add("companion", help="keep the power cards of a boxed Cataclysm", parents=[display])
    companion.add_argument("--new", action="store_true", help="start in 1933, rather than go on with the last")
    companion.set_defaults(run=commands.companion)

    _add_events(add, ascii_only)
    _add_server(add)

    rules = add("rules", help="print a scenario's rules, as Markdown", parents=[ascii_only])
    rules.add_argument("game", nargs="?", metavar="SCENARIO_OR_SAVE")
    rules.set_defaults(run=commands.rules)

    _add_simulate(add, ascii_only)
    _add_odds(add)
    _add_authoring(add, ascii_only)

    add("engine", help="play through JSON lines, for bots and tools").set_defaults(run=commands.engine)
    return parser


def _add_simulate(add: _AddCommand, ascii_only: argparse.ArgumentParser) -> None:
    simulate = add("simulate", help="play computer against computer", parents=[ascii_only])
    simulate.add_argument("game", metavar="SCENARIO_OR_SAVE", help="where every game starts")
    simulate.add_argument("--games", type=int, default=100, metavar="N", help="how many to play (100)")
    simulate.add_argument("--players", metavar="A,B", help="a level for each side, or one for all (cadet)")
    simulate.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same result")
    simulate.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="such as boards=2")
    simulate.add_argument("--workers", type=int, metavar="N", help="processes; by default, one for each core")
    simulate.add_argument("--json", action="store_true", help="as an object")
    simulate.set_defaults(run=_later("cli.simulate", "simulate"))


def _add_odds(add: _AddCommand) -> None:
    odds = add("odds", help="work out a battle's odds, with no game in progress")
    odds.add_argument("attack", type=int, metavar="ATTACK", help="the attackers' strength")
    odds.add_argument("defence", type=int, metavar="DEFENCE", help="the defenders' strength")
    odds.add_argument("--table", help="mobile, prepared (the default), fortress or blitzkrieg")
    odds.add_argument("--terrain", action="append", default=[], metavar="A,B", help="such as forest,minor-river")
    odds.add_argument("--armour", "--armor", action="store_true", help="tanks attack defenders who have none")
    odds.add_argument("--unsupplied", action="store_true", help="the defenders have no supply")
    odds.add_argument("--shift", type=int, default=0, metavar="N", help="net, from cards and markers")
    odds.add_argument("--side", help="the attacker: german (the default) or allied")
    odds.add_argument("--scenario", metavar="ID_OR_FILE", help="whose tables and terrain to use")
    odds.add_argument("--json", action="store_true", help="as an object")
    odds.set_defaults(run=_later("cli.odds", "odds"))


def _add_authoring(add: _AddCommand, ascii_only: argparse.ArgumentParser) -> None:
    report = add("report", help="print a game's battle report, as Markdown", parents=[ascii_only])
    report.add_argument("game", metavar="SAVE", help="a save's name or file")
    report.set_defaults(run=_later("cli.report", "report"))

    scenario = add("scenario", help="list, check or export scenarios")
    add_job = scenario.add_subparsers(metavar="JOB", required=True).add_parser
    listing = add_job("list", help="the scenarios that come with Maproom, and your own")
    listing.add_argument("--json", action="store_true", help="as an array of objects")
    listing.set_defaults(run=_later("cli.scenario", "list_scenarios"))
    check = add_job("check", help="draw a scenario file's map, and report its faults", parents=[ascii_only])
    check.add_argument("file", metavar="FILE")
    check.set_defaults(run=_later("cli.scenario", "check"))
    export = add_job("export", help="print a scenario, or a save's position, as TOML")
    export.add_argument("game", metavar="SCENARIO_OR_SAVE")
    export.add_argument("--opening", action="store_true", help="leave the position out")
    export.set_defaults(run=_later("cli.scenario", "export"))


def _add_events(add: _AddCommand, ascii_only: argparse.ArgumentParser) -> None:
    event = "an event's file; by default the latest"
    organise = add("organise", help="the organiser's console, for a campaign with miniatures", parents=[ascii_only])
    organise.add_argument("file", nargs="?", metavar="FILE", help="an event's file, old or new; or a scenario")
    organise.set_defaults(run=_later("cli.organise", "organise"))
    wall = add("wall", help="show an event to the room, as it goes on", parents=[ascii_only])
    wall.add_argument("file", nargs="?", metavar="FILE", help=event)
    wall.set_defaults(run=_later("cli.organise", "wall"))
    printing = add("print", help="write an event's sheets as HTML, SVG and CSV")
    printing.add_argument("file", nargs="?", metavar="FILE", help=event)
    printing.add_argument("--to", metavar="FOLDER", help="by default, one beside the event's file")
    printing.set_defaults(run=_later("cli.organise", "print_sheets"))
    roster = add("roster", help="show how a sign-up sheet is read")
    roster.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, or one name a line")
    roster.add_argument("--scenario", metavar="ID", help="whose sides to look for; by default, the first that fits")
    roster.add_argument("--json", action="store_true", help="as an object")
    roster.set_defaults(run=_later("cli.organise", "roster"))


def _add_server(add: _AddCommand) -> None:
    run, usual = partial(_later, "cli.serve"), Limits()
    limits = _Parser(add_help=False)
    limits.add_argument("--connections", type=int, metavar="N", help=f"at most, in all ({usual.connections})")
    limits.add_argument("--per-user", type=int, metavar="N", help=f"connections for one name ({usual.per_user})")
    limits.add_argument("--idle-minutes", type=float, metavar="N", help=f"with no key pressed ({usual.idle_minutes})")
    serve = add("serve", help="run a club server, for play over SSH", parents=[limits])
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other machines in (127.0.0.1)")
    serve.add_argument("--port", type=int, default=2222, metavar="N", help="(2222)")
    serve.add_argument("--open", action="store_true", help="bind any new name to the first key that uses it")
    serve.add_argument("--login-seconds", type=int, metavar="N", help=f"to log in ({usual.login_seconds})")
    serve.add_argument("--stall-seconds", type=float, metavar="N", help=f"for a silent link ({usual.stall_seconds})")
    serve.set_defaults(run=run("serve"))
    guest = add("guest", help="the club's lobby in this terminal, for an existing sshd to run", parents=[limits])
    guest.add_argument("name", metavar="NAME")
    guest.set_defaults(run=run("guest"))

    add_job = (
        add("member", help="who may log in to the club server").add_subparsers(metavar="JOB", required=True).add_parser
    )
    named = _Parser(add_help=False)
    named.add_argument("name", metavar="NAME")
    adding = add_job("add", help="add a member, or another key of theirs", parents=[named])
    adding.add_argument("--sshd", action="store_true", help="they come through maproom guest, and need no key here")
    adding.add_argument("key", nargs="*", metavar="KEY", help="a public key's file, or its text")
    adding.add_argument("--organiser", action="store_true", help="they may run events")
    adding.set_defaults(run=run("add_member"))
    add_job("list", help="each member, with their role and keys").set_defaults(run=run("list_members"))
    removing = add_job("remove", help="take away a member's keys", parents=[named])
    removing.add_argument("--key", metavar="FINGERPRINT", help="only this one")
    removing.set_defaults(run=run("remove_member"))
    role = add_job("role", help="grant or withdraw the organiser's role", parents=[named])
    role.add_argument("role", choices=("organiser", "player"))
    role.set_defaults(run=run("set_role"))


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv = list(sys.argv[1:] if argv is None else argv)
    if argv and argv[0].partition("=")[0] in ("--side", "--opponent", "--seed", "--dice", "--option"):
        return _fail(f"{argv[0]} goes with a command: try maproom play {' '.join(argv)[:200]}")
    args = _parser().parse_args(argv)
    try:
        (commands.version if args.version else args.run)(args)
        sys.stdout.flush()
    except MaproomError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return 1
    except Exception as error:
        return _fail(_log_crash(error))
    return 0


def _fail(message: str) -> int:
    print(f"maproom: {printable(message)}", file=sys.stderr)
    return 1


def _log_crash(error: Exception) -> str:
    import traceback

    from maproom.saves.storage.library import default_home

    message = f"stopped by an unexpected {type(error).__name__} ({str(error)[:100]}); your moves are saved"
    with suppress(OSError):
        log = default_home() / "crash.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text("".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
        message += f", and the details are in {log}"
    return message
