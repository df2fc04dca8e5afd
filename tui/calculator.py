"""`maproom odds`: a combat calculator for a game that is on a real table."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from maproom.core.calculator import Attack, Reckoning
from maproom.core.errors import MaproomError
from maproom.core.games import kit_for
from maproom.core.scenario import Scenario
from maproom.core.words import percent
from maproom.scenarios import loader
from maproom.tui import catalogue


def odds(args: Namespace) -> None:
    scenario = catalogue.load(args.scenario) if args.scenario else _first_with_tables()
    calculate = kit_for(scenario.game).calculator
    if calculate is None:
        raise MaproomError(f"{scenario.name} has no combat tables to work odds out from")
    terrain = tuple(name for names in args.terrain for name in names.replace(",", " ").split())
    asked = Attack(args.attack, args.defence, args.table, args.side, terrain, args.armour, args.unsupplied, args.shift)
    found = calculate(scenario, asked)
    shifts = [{"why": why, "amount": amount} for why, amount in found.shifts]
    print(json.dumps(asdict(found) | {"shifts": shifts}) if args.json else "\n".join(lines(asked, found)))


def _first_with_tables() -> Scenario:
    return next(each for each in map(loader.load_builtin, loader.builtin_ids()) if kit_for(each.game).calculator)


def lines(asked: Attack, found: Reckoning) -> Iterator[str]:
    yield f"{f'{asked.attack} v {asked.defence}':<20} {found.base:>3}"
    yield from (f"{why:<20} {amount:>+3d}" for why, amount in found.shifts)
    yield f"{f'{found.table_name} table':<20} {found.column:>3}"
    yield from found.notes
    yield ""
    for each in found.outcomes:
        yield f"{each.result:<2} {percent(each.chance):>4}  die {','.join(map(str, each.dice)):<7} {each.meaning}"
