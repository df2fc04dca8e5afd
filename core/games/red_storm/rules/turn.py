"""The set-up and the sequence of play, with the orders that open a player turn."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, units
from maproom.core.games.red_storm.rules.events import Secret
from maproom.core.games.red_storm.rules.steps import PROCEDURE, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ASSETS, ENEMY
from maproom.core.games.red_storm.state import Position, State


def start(index: Index) -> State:
    stacks: dict[str, tuple[str, ...]] = {}
    for unit in index.units.values():
        if unit.start:
            stacks[unit.start] = (*stacks.get(unit.start, ()), unit.id)
    armies = index.armies.items()
    position = Position(
        agenda=(Step("open-turn"),),
        stacks=stacks,
        control=index.territory | {area: index.side[stack[0]] for area, stack in stacks.items()},
        faces={unit.id: unit.face for unit in index.units.values()},
        stock={side: tuple(a for a in ASSETS for _ in range(getattr(army.assets, a))) for side, army in armies},
        support={side: army.support for side, army in armies},
        air={side: army.air for side, army in armies},
        penalties=dict.fromkeys(ENEMY, 0),
    )
    state: State = PROCEDURE.play(index, position).settled()
    return state


@routine("open-turn")
def open_turn(play: Play, step: Step) -> None:
    position = play.position
    position.phase, position.active, position.fighters, position.outfought = "Air", None, {}, None
    play.tell("turn", number=position.turn)
    for side, army in play.index.armies.items():
        position.support[side] += army.support_a_turn * (position.turn > 1)
        position.air[side] += position.turn in army.air_turns
    play.then(
        *(Step("allot", side) for side in ENEMY),
        Step("dogfight"),
        *(Step("player-turn", side) for side in ENEMY),
        Step("convoy"),
        Step("close-turn"),
    )


@routine("close-turn")
def close_turn(play: Play, step: Step) -> None:
    if play.position.turn < play.index.scenario.turns:
        play.position.turn += 1
        play.then(Step("open-turn"))
    else:
        play.position.phase, play.position.active = "Game over", None


@routine("player-turn")
def player_turn(play: Play, step: Step) -> None:
    position, side = play.position, step.side
    position.phase, position.active, position.support_spent, position.moving_first = "Orders", side, 0, False
    position.moved = position.hurried = position.fronted = position.attacked = frozenset()
    play.tell("player-turn", side)
    units.check_isolation(play, side)
    play.then(Step("call-up", side), Step("enter", side), Step("orders", side))


class Orders(Decision, id="orders"):
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [
            *("begin attack", "begin movement"),
            *["declare chemical"] * chemicals.may_declare(index, position, step.side),
            *(
                f"attach {unit} {asset}"
                for stack in units.held_by(index, position, step.side).values()
                for unit in stack
                if unit not in position.assets and unit not in position.isolated
                for asset in dict.fromkeys(position.stock[step.side])
            ),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, side = play.position, step.side
        if verb == "begin":
            position.moving_first = nouns[0] == "movement"
            halves = [Step("attack-step", side), Step("movement-step", side)]
            play.tell("moves-first" if position.moving_first else "attacks-first", side)
            play.then(*halves[:: -1 if position.moving_first else 1])
            return
        play.again(step)
        if verb == "attach":
            stock = list(position.stock[side])
            position.assets[nouns[0]] = stock.pop([*map(str, stock)].index(nouns[1]))
            position.stock[side] = tuple(stock)
            play.tell(Secret("attaches", side, " ".join(nouns)))
        else:
            chemicals.declare(play, side)


@routine("movement-step")
def movement_step(play: Play, step: Step) -> None:
    play.position.phase = "Movement"
    units.check_isolation(play, step.side)
    play.then(Step("movement", step.side))


@routine("attack-step")
def attack_step(play: Play, step: Step) -> None:
    play.position.phase = "Attack"
    units.check_isolation(play, step.side)
    play.then(*(Step(name, step.side) for name in ("strike-phase", "open-strikes", "attacks", "evacuate")))
