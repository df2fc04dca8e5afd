"""The organiser's commands."""

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.core.registry import has_campaign
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.session import catalogue
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.terminal import ascii_only, has_screen, run_app

if TYPE_CHECKING:
    from maproom.tui.app import Opening
    from maproom.tui.screens.navigation import Navigator


def organise(args: Namespace) -> None:
    library, path = Library(default_home()), Path(args.file) if args.file else None
    file, scenario = None, catalogue.find(args.file) if args.file else None
    if scenario:
        path = None
        if refusal := catalogue.tournament_refusal(scenario):
            raise MaproomError(refusal)
    elif path and os.path.lexists(path):
        file = library.open_tournament(path)
    elif path and not path.parent.is_dir():
        raise MaproomError(f"can't make {printable(str(path))}: there is no such folder")

    async def opening(navigator: "Navigator") -> None:
        from maproom.tui.organiser import opening
        from maproom.tui.screens import navigation

        if file:
            await opening.open_console(navigator, file)
            return
        await navigator.go(navigation.Home())
        await (opening.new_tournament(navigator, path, scenario) if args.file else opening.choose_tournament(navigator))

    _run(args, library, opening)


def wall(args: Namespace) -> None:
    library = Library(default_home())
    file = _event_file(args.file, library)
    file.read()

    async def opening(navigator: "Navigator") -> None:
        from maproom.tui.organiser.open_tournament import OpenTournament
        from maproom.tui.organiser.wall import Wall

        await navigator.show(Wall(OpenTournament(navigator, file)))

    _run(args, library, opening)


def print_sheets(args: Namespace) -> None:
    from maproom.saves.printouts import write_all

    file = _event_file(args.file, Library(default_home()))
    print(*write_all(file.read(), Path(args.to) if args.to else file.print_folder), sep="\n")


def roster(args: Namespace) -> None:
    from maproom.saves.roster import read_file

    offered = filter(has_campaign, Catalogue().scenarios.values())
    scenarios = [catalogue.load(args.scenario)] if args.scenario else offered
    refusals = []
    for scenario in scenarios:
        try:
            entrants = read_file(Path(args.file), scenario.sides)
            break
        except MaproomError as error:
            refusals.append(error)
    else:
        raise refusals[0]
    if args.json:
        print(msgspec.json.encode({"players": entrants}).decode())
        return
    for entrant in entrants:
        print(entrant.name, entrant.side or "either", entrant.club or "", sep="\t")
    print(f"{counted(len(entrants), 'player')}, for {scenario.name}")


def _event_file(name: str | None, library: Library) -> TournamentFile:
    if name:
        return TournamentFile(Path(name))
    for tournament in library.events():
        return TournamentFile(tournament.path)
    raise MaproomError("there is no event yet: start one with maproom organise")


def _run(args: Namespace, library: Library, opening: "Opening") -> None:
    if not has_screen() or "plain" in args:
        raise MaproomError("this needs a terminal with a screen; maproom print writes an event out as files")
    run_app(library, opening, ascii_only=ascii_only(args))
