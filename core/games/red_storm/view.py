"""What one side may see, and states that would look the same to it."""

from collections import Counter
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import ASSETS, ENEMY
from maproom.core.games.red_storm.state import Position, State

# Listed, so that a field which is added to the state is hidden until it is named here.
_PUBLIC = (
    *("agenda", "turn", "phase", "active", "moving_first", "stacks", "control", "bridges", "marked", "hits"),
    *("revealed", "waiting", "destroyed", "isolated", "moved", "hurried", "fronted", "attacked", "support"),
    *("support_spent", "air", "fighters", "outfought", "chemical", "penalties", "declarer", "launched"),
    *("bonuses_used", "launches"),
)


class View(Struct, frozen=True):
    side: Side | None
    seen: State
    """Its faces and assets are the side's own, and those revealed. Its stock and allotment are the side's own."""


def view_of(index: Index, state: Position, viewer: Side | None) -> View:
    fields: dict[str, Any] = {name: getattr(state, name) for name in _PUBLIC}
    known = {unit for unit, side in index.side.items() if side == viewer} | state.revealed
    seen = State(
        **fields,
        faces={unit: face for unit, face in state.faces.items() if unit in known},
        assets={unit: asset for unit, asset in state.assets.items() if unit in known},
        stock={side: stock for side, stock in state.stock.items() if side == viewer},
        allotted={side: number for side, number in state.allotted.items() if side == viewer},
    )
    return View(viewer, seen)


def resample(index: Index, view: View, random: Random) -> State:
    seen = view.seen
    faces, stock, allotted = dict(seen.faces), dict(seen.stock), dict(seen.allotted)
    to_come = {(step.name, step.side) for step in seen.agenda}
    for side in (each for each in ENEMY if each != view.side):
        army = [unit for unit in index.units.values() if unit.side == side]
        for unit in (each.id for each in army if each.id not in faces):
            faces[unit] = random.choice([u.face for u in army if units.endurance(u.face) > seen.hits.get(unit, 0)])
        in_use = Counter(asset for unit, asset in seen.assets.items() if index.side[unit] == side)
        left = {asset: getattr(index.armies[side].assets, asset) - in_use[asset] for asset in ASSETS}
        stock[side] = tuple(asset for asset in ASSETS for _ in range(random.randint(0, max(left[asset], 0))))
        if ("dogfight", "") in to_come and ("allot", side) not in to_come:
            allotted[side] = random.randint(0, seen.air[side])
    return replace(seen, faces=faces, stock=stock, allotted=allotted)
