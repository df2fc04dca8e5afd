"""Whether a movement step goes better if an engineer is first laid as a bridge."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.general.deployment import Deployment, March
from maproom.core.games.red_storm.ai.general.ground import Command
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.movement import far_banks
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Bridge, Position

_ENGINEER = 0.15  # what one is worth if it is kept, for a later river and in defence


def best_marches(index: Index, position: Position, command: Command) -> list[March]:
    """The moves of the whole step. They begin with a bridge if what it lets other units do is worth the engineer."""
    deployment = Deployment(index, position, command)
    best = deployment.marches(in_pairs=True)
    worth_to_beat = deployment.worth() + _ENGINEER * deployment.ground.later
    for site in sites(index, position, command.side):
        bridged = Deployment(index, _with_bridge(position, command.side, site), command)
        marches = bridged.marches(in_pairs=True)
        if bridged.worth() > worth_to_beat and units_served(index, position, command.side, marches):
            best = [site, *marches]
            worth_to_beat = bridged.worth()
    return best


def sites(index: Index, position: Position, side: Side) -> Iterator[March]:
    """Each bridge that a side could build now."""
    if "engineers" not in index.house_rules:
        return
    enemy_areas = units.areas_held(index, position, ENEMY[side])
    for start, stack in units.stacks_of(index, position, side).items():
        for unit in stack:
            if units.has_engineer(position, unit):
                for bank in far_banks(index, position, start, enemy_areas):
                    yield March(unit, bank, is_bridging=True)


def units_served(index: Index, position: Position, side: Side, marches: Sequence[March]) -> int:
    """How many of some marches can't be made without a new bridge."""
    routes = RouteFinder(index, position, side)
    moves = [march for march in marches if not march.is_bridging and march.unit not in position.moved]
    return sum(move.end not in routes.reach(move.unit, units.area_of(position, move.unit)) for move in moves)


def _with_bridge(position: Position, side: Side, site: March) -> Position:
    assets = {unit: asset for unit, asset in position.assets.items() if unit != site.unit}
    bridge = Bridge(side, (units.area_of(position, site.unit), site.end))
    return replace(position, assets=assets, bridges=(*position.bridges, bridge))
