"""`maproom odds`: a combat calculator for a game that is on a real table."""

import json
from argparse import ArgumentParser, Namespace

from msgspec import to_builtins

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.extensions.calculator import Attack, AttackOdds
from maproom.core.registry import definition_for
from maproom.scenarios import loader
from maproom.tui.cli.common import flags
from maproom.tui.render import odds_text
from maproom.tui.session import catalogue


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Tables, terrain and sides are the scenario's own. An unknown name is answered with the choices."
    parser.add_argument("attack", type=int, metavar="ATTACK", help="the attackers' strength")
    parser.add_argument("defence", type=int, metavar="DEFENCE", help="the defenders' strength")
    parser.add_argument("--table", help="the combat table; by default the game's usual one")
    parser.add_argument("--terrain", action="append", default=[], metavar="A,B", help="what shelters the defenders")
    parser.add_argument("--armour", "--armor", action="store_true", help="tanks attack defenders who have none")
    parser.add_argument("--unsupplied", action="store_true", help="the defenders have no supply")
    parser.add_argument("--shift", type=int, default=0, metavar="N", help="net, from cards and markers")
    parser.add_argument("--side", help="the attacker; by default the game's usual one")
    parser.add_argument("--scenario", metavar="ID_OR_FILE", help="whose tables and terrain to use")
    flags.add_json(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    scenario = catalogue.load(args.scenario) if args.scenario else _first_scenario_with_tables()
    calculator = definition_for(scenario.game).calculator
    if calculator is None:
        raise MaproomError(f"{scenario.name} has no combat tables to work odds out from")
    attack = _attack_from(args)
    odds = calculator.odds(scenario, attack)
    if args.json:
        print(_to_json(odds))
    else:
        print("\n".join(odds_text.lines(attack, odds)))


def _first_scenario_with_tables() -> Scenario:
    scenarios = map(loader.load_builtin, loader.builtin_ids())
    return next(scenario for scenario in scenarios if definition_for(scenario.game).calculator)


def _attack_from(args: Namespace) -> Attack:
    terrain = " ".join(args.terrain).replace(",", " ").split()
    return Attack(
        attack=args.attack,
        defence=args.defence,
        table=args.table,
        side=args.side,
        terrain=tuple(terrain),
        armour=args.armour,
        unsupplied=args.unsupplied,
        shift=args.shift,
    )


def _to_json(odds: AttackOdds) -> str:
    data = to_builtins(odds)
    data["shifts"] = [{"why": reason, "amount": amount} for reason, amount in odds.shifts]
    return json.dumps(data)
