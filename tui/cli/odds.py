"""`maproom odds`: a combat calculator for a game that is on a real table."""

import json
from argparse import Namespace
from dataclasses import asdict

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.extensions.calculator import Attack
from maproom.core.registry import definition_for
from maproom.scenarios import loader
from maproom.tui.render.odds_text import lines
from maproom.tui.session import catalogue


def odds(args: Namespace) -> None:
    scenario = catalogue.load(args.scenario) if args.scenario else _first_with_tables()
    calculate = definition_for(scenario.game).calculator
    if calculate is None:
        raise MaproomError(f"{scenario.name} has no combat tables to work odds out from")
    terrain = tuple(name for names in args.terrain for name in names.replace(",", " ").split())
    asked = Attack(args.attack, args.defence, args.table, args.side, terrain, args.armour, args.unsupplied, args.shift)
    found = calculate(scenario, asked)
    shifts = [{"why": why, "amount": amount} for why, amount in found.shifts]
    print(json.dumps(asdict(found) | {"shifts": shifts}) if args.json else "\n".join(lines(asked, found)))


def _first_with_tables() -> Scenario:
    return next(each for each in map(loader.load_builtin, loader.builtin_ids()) if definition_for(each.game).calculator)
