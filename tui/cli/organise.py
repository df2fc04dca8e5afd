"""`maproom organise`: the organiser's console, for a tournament that is old or new."""

import os
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import printable
from maproom.saves.storage import file_names
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.cli.common import flags, tournaments
from maproom.tui.cli.common.output import needs_ascii
from maproom.tui.session import catalogue
from maproom.tui.terminal import run_app

if TYPE_CHECKING:
    from maproom.tui.app import Opening
    from maproom.tui.screens.navigation import Navigator


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    parser.add_argument("file", nargs="?", metavar="FILE", help="an event's file, old or new; or a scenario")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    library = Library(default_home())
    opening = _opening_for(args.file, library)
    tournaments.require_screen(args)
    run_app(library, opening, ascii_only=needs_ascii(args))


def _opening_for(name: str | None, library: Library) -> "Opening":
    """What the app does first, for a scenario, an existing file or a new one. Raises if the name can't be used."""
    if not name:
        return _choose_tournament
    scenario = catalogue.find(name)
    if scenario:
        refusal = catalogue.tournament_refusal(scenario)
        if refusal:
            raise MaproomError(refusal)
        return partial(_new_tournament, scenario=scenario)
    path = Path(name)
    refusal = file_names.refusal(path)
    if refusal:
        raise MaproomError(f"can't make {printable(name)}: {refusal}")
    if os.path.lexists(path) or TournamentFile(path).has_good_backup():
        return partial(_open_console, file=library.open_tournament(path))
    if not path.parent.is_dir():
        raise MaproomError(f"can't make {printable(str(path))}: there is no such folder")
    return partial(_new_tournament, path=path)


# These import their screens late, since `run_app` must set Textual up before it is imported.


async def _choose_tournament(navigator: "Navigator") -> None:
    from maproom.tui.screens import navigation

    await navigator.go(navigation.Home())
    await navigator.go(navigation.Organise())


async def _new_tournament(navigator: "Navigator", path: Path | None = None, scenario: Scenario | None = None) -> None:
    from maproom.tui.organiser.opening import new_tournament
    from maproom.tui.screens import navigation

    await navigator.go(navigation.Home())
    await new_tournament(navigator, path, scenario)


async def _open_console(navigator: "Navigator", file: TournamentFile) -> None:
    from maproom.tui.organiser.opening import open_console

    await open_console(navigator, file)
