"""The set-up and the sequence of play, with the orders that open a player turn.

A turn is the air phase, the Pact's player turn, NATO's, and then any US convoy. In a player turn, a side takes its
reinforcements, gives its orders, and has an attack step and a movement step in the order that it chooses.
"""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import with_added
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, supply, units
from maproom.core.games.red_storm.rules.events import Secret
from maproom.core.games.red_storm.rules.steps import PROCEDURE, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ASSETS, NATO, PACT, SIDES, Army, Asset
from maproom.core.games.red_storm.state import Position, State


def start(index: Index) -> State:
    """The state in which a game opens: set up, and waiting for its first decision."""
    stacks: dict[str, tuple[str, ...]] = {}
    control = dict(index.territory)
    for unit in index.units.values():
        if unit.start:
            stacks[unit.start] = (*stacks.get(unit.start, ()), unit.id)
            control[unit.start] = unit.side
    position = Position(
        agenda=(Step("open-turn"),),
        stacks=stacks,
        control=control,
        faces={unit.id: unit.face for unit in index.units.values()},
        stock={side: _starting_stock(army) for side, army in index.armies.items()},
        support={side: army.support for side, army in index.armies.items()},
        air={side: army.air for side, army in index.armies.items()},
        penalties=dict.fromkeys(SIDES, 0),
    )
    state: State = PROCEDURE.play(index, position).settled()
    return state


def _starting_stock(army: Army) -> tuple[Asset, ...]:
    stock: list[Asset] = []
    for asset in ASSETS:
        stock += [asset] * army.assets.count(asset)
    return tuple(stock)


@routine("open-turn")
def open_turn(play: Play, step: Step) -> None:
    """Gives each side its new support markers and air units, and lays out the turn."""
    position = play.position
    position.phase = "Air"
    position.active = None
    position.fighters = {}
    position.outfought = None
    play.tell("turn", number=position.turn)
    for side, army in play.index.armies.items():
        if position.turn > 1:
            position.support = with_added(position.support, side, army.support_a_turn)
        if position.turn in army.air_turns:
            position.air = with_added(position.air, side, 1)
    play.then(
        Step("allot", PACT),
        Step("allot", NATO),
        Step("dogfight"),
        Step("player-turn", PACT),
        Step("player-turn", NATO),
        Step("convoy"),
        Step("close-turn"),
    )


@routine("close-turn")
def close_turn(play: Play, step: Step) -> None:
    """Goes on to the next turn. After the last, it leaves the agenda empty, which ends the game."""
    position = play.position
    if position.turn < play.index.scenario.turns:
        position.turn += 1
        play.then(Step("open-turn"))
    else:
        position.phase = "Game over"
        position.active = None


@routine("player-turn")
def open_player_turn(play: Play, step: Step) -> None:
    position = play.position
    side = step.side
    position.phase = "Orders"
    position.active = side
    position.support_spent = 0
    position.moving_first = False
    position.moved = frozenset()
    position.hurried = frozenset()
    position.fronted = frozenset()
    position.attacked = frozenset()
    play.tell("player-turn", side)
    supply.update_isolation(play, side)
    play.then(Step("call-up", side), Step("enter", side), Step("orders", side))


class Orders(Decision, id="orders"):
    """A side may attach assets and declare chemical war. It ends the step by choosing to attack or to move first."""

    unseen = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return True  # a side can always begin, so its moves need not be listed

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = ["begin attack", "begin movement"]
        if chemicals.may_declare(index, position, step.side):
            moves.append("declare chemical")
        return moves + _attach_moves(index, position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "begin":
            _begin(play, step.side, moving_first=nouns[0] == "movement")
            return
        play.again(step)
        if verb == "attach":
            unit, asset = nouns
            _attach(play, unit, units.asset_named(asset))
        else:
            chemicals.declare(play, step.side)


def _attach_moves(index: Index, position: Position, side: Side) -> list[Move]:
    kinds_in_stock = list(dict.fromkeys(position.stock[side]))
    moves: list[Move] = []
    if not kinds_in_stock:
        return moves
    for stack in units.stacks_of(index, position, side).values():
        for unit in stack:
            if unit not in position.assets and unit not in position.isolated:
                moves += [f"attach {unit} {asset}" for asset in kinds_in_stock]
    return moves


def _attach(play: Play, unit: str, asset: Asset) -> None:
    position = play.position
    side = play.index.side[unit]
    stock = list(position.stock[side])
    stock.remove(asset)
    position.stock = {**position.stock, side: tuple(stock)}
    position.assets = {**position.assets, unit: asset}
    play.tell(Secret("attaches", side, f"{unit} {asset}"))


def _begin(play: Play, side: Side, *, moving_first: bool) -> None:
    play.position.moving_first = moving_first
    if moving_first:
        play.tell("moves-first", side)
        play.then(Step("movement-step", side), Step("attack-step", side))
    else:
        play.tell("attacks-first", side)
        play.then(Step("attack-step", side), Step("movement-step", side))


@routine("movement-step")
def open_movement_step(play: Play, step: Step) -> None:
    play.position.phase = "Movement"
    supply.update_isolation(play, step.side)
    play.then(Step("movement", step.side))


@routine("attack-step")
def open_attack_step(play: Play, step: Step) -> None:
    """Lays out nuclear launches, air strikes, ground attacks, and then the retreat of units left in nuked areas."""
    side = step.side
    play.position.phase = "Attack"
    supply.update_isolation(play, side)
    play.then(Step("strike-phase", side), Step("open-strikes", side), Step("attacks", side), Step("evacuate", side))
