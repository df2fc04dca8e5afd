"""`maproom roster`: shows how a sign-up sheet is read."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import has_campaign
from maproom.core.tournament.entrant import Entrant
from maproom.saves.roster import read_file
from maproom.tui.cli.common import flags
from maproom.tui.cli.common.output import print_json
from maproom.tui.session import catalogue


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, or one name a line")
    parser.add_argument("--scenario", metavar="ID", help="whose sides to look for; by default, the first that fits")
    flags.add_json(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    if args.scenario:
        candidates = [catalogue.load(args.scenario)]
    else:
        candidates = [scenario for scenario in catalogue.Catalogue().scenarios.values() if has_campaign(scenario)]
    scenario, entrants = _read_for_first_fit(Path(args.file), candidates)
    if args.json:
        print_json({"players": entrants})
        return
    for entrant in entrants:
        print(entrant.name, entrant.side or "either", entrant.club or "", sep="\t")
    print(f"{counted(len(entrants), 'player')}, for {scenario.name}")


def _read_for_first_fit(path: Path, scenarios: Sequence[Scenario]) -> tuple[Scenario, Sequence[Entrant]]:
    """The first scenario whose sides fit the sheet, and the entrants. If none fits, raises the first one's error."""
    errors = []
    for scenario in scenarios:
        try:
            return scenario, read_file(path, scenario.sides)
        except MaproomError as error:
            errors.append(error)
    raise errors[0]
