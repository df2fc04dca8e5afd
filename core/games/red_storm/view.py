"""What one side may see, and states that would look the same to it."""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import ASSETS, ENEMY, SIDES, Asset
from maproom.core.games.red_storm.state import Position, State

# The public fields are listed, so that one which is added to the state stays hidden until it is named here.
_PUBLIC_FIELDS = (
    "agenda", "turn", "phase", "active", "moving_first",
    "stacks", "control", "bridges", "marked",
    "hits", "revealed", "waiting", "destroyed", "isolated",
    "moved", "hurried", "fronted", "attacked",
    "support", "support_spent", "air", "fighters", "outfought",
    "chemical", "chemicals_until", "penalties", "declarer", "launched", "bonuses_used", "launches",
)  # fmt: skip

# A face bears on a unit's moves only by whether it is armour.
_INFANTRY_FACE = "I1"
_ARMOUR_FACE = "A5"

_CACHED_FACES = 64


class View(Struct, frozen=True):
    """A state with the enemy's secrets left out."""

    side: Side | None
    seen: State
    """It has only the side's own stock and allotment, and the faces and assets of its own and revealed units."""


def view_of(index: Index, state: Position, viewer: Side | None) -> View:
    """The view of a side or, with None, of a spectator."""
    public: dict[str, Any] = {name: getattr(state, name) for name in _PUBLIC_FIELDS}
    known = state.revealed | index.units_of[viewer] if viewer else state.revealed
    seen = State(
        **public,
        faces={unit: face for unit, face in state.faces.items() if unit in known},
        assets={unit: asset for unit, asset in state.assets.items() if unit in known},
        stock={side: stock for side, stock in state.stock.items() if side == viewer},
        allotted={side: fighters for side, fighters in state.allotted.items() if side == viewer},
    )
    return View(viewer, seen)


def resample(index: Index, view: View, random: Random) -> State:
    """A state that would give this view, with the hidden faces, stocks and allotments drawn at random."""
    seen = view.seen
    faces = dict(seen.faces)
    stock = dict(seen.stock)
    allotted = dict(seen.allotted)
    for side in SIDES:
        if side == view.side:
            continue
        faces |= _random_faces(index, seen, side, random)
        stock[side] = _random_stock(index, seen, side, random)
        if _has_allotted_in_secret(seen, side):
            allotted[side] = random.randint(0, seen.air[side])
    return replace(seen, faces=faces, stock=stock, allotted=allotted)


def _random_faces(index: Index, seen: State, side: Side, random: Random) -> dict[str, str]:
    """For each hidden unit of a side, the face of any unit in that army that could survive its hits."""
    faces = {}
    for unit in index.units.values():
        if unit.side == side and unit.id not in seen.faces:
            faces[unit.id] = random.choice(faces_that_survive(index, side, seen.hits.get(unit.id, 0)))
    return faces


@lru_cache(_CACHED_FACES)
def faces_that_survive(index: Index, side: Side, hits: int) -> tuple[str, ...]:
    """The face of each unit in a side's army that could survive some hits."""
    faces = [unit.face for unit in index.units.values() if unit.side == side]
    return tuple(face for face in faces if units.hits_to_destroy(face) > hits)


def _random_stock(index: Index, seen: State, side: Side, random: Random) -> tuple[Asset, ...]:
    """Any number of the assets that a side started with, and that are not seen on its units."""
    attached = Counter(asset for unit, asset in seen.assets.items() if index.side[unit] == side)
    stock: list[Asset] = []
    for asset in ASSETS:
        unseen = max(index.armies[side].assets.count(asset) - attached[asset], 0)
        stock += [asset] * random.randint(0, unseen)
    return tuple(stock)


def _has_allotted_in_secret(seen: State, side: Side) -> bool:
    """Whether a side has chosen its fighters, and they have not yet met the enemy's."""
    is_dogfight_to_come = any(step.name == "dogfight" for step in seen.agenda)
    is_yet_to_allot = any(step.name == "allot" and step.side == side for step in seen.agenda)
    return is_dogfight_to_come and not is_yet_to_allot


def extremes(index: Index, view: View) -> list[State]:
    """The enemy's hidden units as infantry with no assets; as armour with a full stock; and with each kind of asset."""
    assert view.side is not None
    seen = view.seen
    enemy = ENEMY[view.side]
    hidden = [unit for unit in index.units if unit not in seen.faces]
    infantry = {**seen.faces, **dict.fromkeys(hidden, _INFANTRY_FACE)}
    armour = {**seen.faces, **dict.fromkeys(hidden, _ARMOUR_FACE)}
    bare = replace(seen, faces=infantry, stock={**seen.stock, enemy: ()})
    stocked = replace(seen, faces=armour, stock={**seen.stock, enemy: tuple(ASSETS)})
    equipped = [replace(stocked, assets={**seen.assets, **dict.fromkeys(hidden, asset)}) for asset in ASSETS]
    return [bare, stocked, *equipped]
