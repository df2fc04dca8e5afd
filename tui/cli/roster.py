"""`maproom roster`: shows how a sign-up sheet is read. Its flags answer what the console's preview would ask."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import clean_line, printable, quoted
from maproom.core.registry import has_campaign
from maproom.core.tournament.entrant import LIST_LIMIT, Entrant
from maproom.saves.roster.delimited import SEPARATORS, split
from maproom.saves.roster.reading import Answers, Reading, read
from maproom.saves.roster.sheet import Sheet, open_sheet
from maproom.saves.roster.sides import Sides
from maproom.tui.cli.common import flags
from maproom.tui.cli.common.output import print_json
from maproom.tui.session import catalogue


class _Fit(NamedTuple):
    """The sheet as it reads for one scenario."""

    scenario: Scenario
    answers: Answers
    reading: Reading

    def players_with_a_side(self) -> int:
        return sum(bool(line.entrant.side) for line in self.reading.lines)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, xls, ODS, or one name a line")
    parser.add_argument("--scenario", metavar="ID", help="whose sides to look for; by default, the one that fits best")
    flags.add_json(parser)
    group = parser.add_argument_group(
        "answers", "Each overrules a guess. A COLUMN is a letter, a heading or none; a ROW is a number."
    )
    group.add_argument("--encoding", metavar="NAME", help="of a text file, such as utf-8 or cp1254")
    group.add_argument("--separator", choices=SEPARATORS, help="what is between the cells of a text file")
    group.add_argument("--worksheet", metavar="TITLE", help="the one that has the players")
    group.add_argument("--headings", metavar="ROW", type=int, help="the row of headings, or 0 if there is none")
    group.add_argument("--name", metavar="COLUMN", action="append", help="the names; give it again for the surnames")
    group.add_argument("--side", metavar="COLUMN", help="the sides")
    group.add_argument("--club", metavar="COLUMN", help="the clubs")
    group.add_argument("--nation", metavar="COLUMN", help="the armies' nations")
    group.add_argument("--list", metavar="COLUMN", dest="army_list", help="the army lists")
    group.add_argument("--means", metavar="WORD=SIDE", action="append", default=[], help="such as Italian=German")
    group.add_argument("--row", metavar="ROW=NAME,SIDE,CLUB", action="append", default=[], help="put a row right")
    group.add_argument("--leave-out", metavar="ROW", type=int, action="append", default=[], help="leave a row out")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    """Prints the players that could be read. Raises MaproomError if a guess is in doubt, or any row is bad."""
    if args.scenario:
        candidates = [catalogue.load(args.scenario)]
    else:
        candidates = [scenario for scenario in catalogue.Catalogue().scenarios.values() if has_campaign(scenario)]
    sheet = open_sheet(Path(args.file), args.encoding)
    file_name = printable(args.file)
    try:
        scenario, answers, reading = _best_fit(sheet, candidates, args)
        _check_settled(reading, answers)
    except MaproomError as error:
        raise MaproomError(f"can't read {file_name}: {error}") from None

    if args.json:
        print_json({"players": reading.entrants})
    else:
        # A script expects three columns, unless it asks for the army.
        shows_army = sys.stdout.isatty() or args.nation or args.army_list
        for entrant in reading.entrants:
            cells = [entrant.name, entrant.side or "either", entrant.club or ""]
            if shows_army:
                cells += [entrant.nation or "", entrant.army_list or ""]
            print(*cells, sep="\t")
        print(f"{counted(len(reading.entrants), 'player')}, for {scenario.name}")

    if sheet.guessed_encoding:
        _warn(f"the encoding was guessed to be {sheet.guessed_encoding}: if names look wrong, give --encoding")
    if scenario is not candidates[0]:
        _warn(f"read for {scenario.name}, whose sides fit best: --scenario chooses another")
    for problem in reading.problems:
        _warn(problem)
    if reading.problems:
        raise MaproomError(
            f"{counted(len(reading.problems), 'row')} of {file_name} could not be read for {scenario.name}: "
            "see --means, --row, --leave-out and --headings"
        )


def _warn(text: str) -> None:
    print(f"maproom: {text}", file=sys.stderr)


def _check_settled(reading: Reading, answers: Answers) -> None:
    if reading.doubts:
        raise MaproomError("; ".join(f"{doubt}: settle it with --{flag}" for flag, doubt in reading.doubts.items()))
    if not reading.lines:
        raise MaproomError("there are no players in it")
    unknown_rows = {*answers.left_out, *answers.corrections} - {line.number for line in reading.lines}
    if unknown_rows:
        raise MaproomError(f"row {min(unknown_rows)} has no player")


def _best_fit(sheet: Sheet, scenarios: Sequence[Scenario], args: Namespace) -> _Fit:
    """Returns the first scenario that gives the most players a side. If the flags suit none, raises the first error."""
    fits = []
    errors = []
    for scenario in scenarios:
        try:
            answers = _answers(args, scenario)
            fits.append(_Fit(scenario, answers, read(sheet, scenario.sides_with_nations(), answers)))
        except MaproomError as error:
            errors.append(error)
    if not fits:
        raise errors[0]
    return max(fits, key=_Fit.players_with_a_side)


def _answers(args: Namespace, scenario: Scenario) -> Answers:
    sides = Sides(scenario.sides_with_nations(), {})
    meanings: dict[str, Side | None] = {}
    for given in args.means:
        word, _, side = given.rpartition("=")
        if not word.strip():
            raise MaproomError(f"--means takes a word and a side, as in Italian=German, not {quoted(given)}")
        meanings[word.strip()] = sides.read(side)
    answers = Answers(args.worksheet, args.separator, args.headings, args.name, args.side, args.club, meanings)
    answers = replace(answers, nation=args.nation, army_list=args.army_list)
    corrections = dict(_correction(given, sides) for given in args.row)
    return replace(answers, corrections=corrections, left_out=frozenset(args.leave_out))


def _correction(given: str, sides: Sides) -> tuple[int, Entrant]:
    number, _, cells = given.partition("=")
    row = next(split(cells, ","), None)
    if not number.isdecimal() or row is None or not row.cell(0):
        raise MaproomError(f"--row takes a number and a player, as in '7=Ann Lee,German,Ghent', not {quoted(given)}")
    club = clean_line(row.cell(2), "a club's name")
    nation = sides.nation_in(row.cell(3) or row.cell(1)) or clean_line(row.cell(3), "a nation")
    army_list = clean_line(row.cell(4), "a list", LIST_LIMIT)
    name = clean_line(row.cell(0), "a name")
    return int(number), Entrant(name, sides.read(row.cell(1)), club or None, nation or None, army_list or None)
