"""The set-up and the sequence of play, with the orders that open a player turn."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import chemicals, units
from maproom.core.games.red_storm.rules.events import Secret
from maproom.core.games.red_storm.rules.steps import PROCEDURE, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ASSETS, ENEMY
from maproom.core.games.red_storm.state import Position, State


def start(box: Box) -> State:
    stacks: dict[str, tuple[str, ...]] = {}
    for unit in box.units.values():
        if unit.start:
            stacks[unit.start] = (*stacks.get(unit.start, ()), unit.id)
    armies = box.armies.items()
    position = Position(
        agenda=(Step("open-turn"),),
        stacks=stacks,
        control=box.territory | {area: box.side[stack[0]] for area, stack in stacks.items()},
        faces={unit.id: unit.face for unit in box.units.values()},
        stock={side: tuple(a for a in ASSETS for _ in range(getattr(army.assets, a))) for side, army in armies},
        support={side: army.support for side, army in armies},
        air={side: army.air for side, army in armies},
        penalties=dict.fromkeys(ENEMY, 0),
    )
    state: State = PROCEDURE.play(box, position).settled()
    return state


@routine("open-turn")
def open_turn(play: Play, step: Step) -> None:
    now = play.now
    now.phase, now.active, now.fighters, now.outfought = "Air", None, {}, None
    play.tell("turn", number=now.turn)
    for side, army in play.box.armies.items():
        now.support[side] += army.support_a_turn * (now.turn > 1)
        now.air[side] += now.turn in army.air_turns
    play.then(
        *(Step("allot", side) for side in ENEMY),
        Step("dogfight"),
        *(Step("player-turn", side) for side in ENEMY),
        Step("convoy"),
        Step("close-turn"),
    )


@routine("close-turn")
def close_turn(play: Play, step: Step) -> None:
    if play.now.turn < play.box.scenario.turns:
        play.now.turn += 1
        play.then(Step("open-turn"))
    else:
        play.now.phase, play.now.active = "Game over", None


@routine("player-turn")
def player_turn(play: Play, step: Step) -> None:
    now, side = play.now, step.side
    now.phase, now.active, now.support_spent, now.moving_first = "Orders", side, 0, False
    now.moved = now.hurried = now.fronted = now.attacked = frozenset()
    play.tell("player-turn", side)
    units.check_isolation(play, side)
    play.then(Step("call-up", side), Step("enter", side), Step("orders", side))


class Orders(Decision, id="orders"):
    unseen = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [
            *("begin attack", "begin movement"),
            *["declare chemical"] * chemicals.may_declare(box, now, step.side),
            *(
                f"attach {unit} {asset}"
                for stack in units.held_by(box, now, step.side).values()
                for unit in stack
                if unit not in now.assets and unit not in now.isolated
                for asset in dict.fromkeys(now.stock[step.side])
            ),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, side = play.now, step.side
        if verb == "begin":
            now.moving_first = nouns[0] == "movement"
            halves = [Step("attack-step", side), Step("movement-step", side)]
            play.tell("moves-first" if now.moving_first else "attacks-first", side)
            play.then(*halves[:: -1 if now.moving_first else 1])
            return
        play.again(step)
        if verb == "attach":
            stock = list(now.stock[side])
            now.assets[nouns[0]] = stock.pop([*map(str, stock)].index(nouns[1]))
            now.stock[side] = tuple(stock)
            play.tell(Secret("attaches", side, " ".join(nouns)))
        else:
            chemicals.declare(play, side)


@routine("movement-step")
def movement_step(play: Play, step: Step) -> None:
    play.now.phase = "Movement"
    units.check_isolation(play, step.side)
    play.then(Step("movement", step.side))


@routine("attack-step")
def attack_step(play: Play, step: Step) -> None:
    play.now.phase = "Attack"
    units.check_isolation(play, step.side)
    play.then(*(Step(name, step.side) for name in ("strike-phase", "open-strikes", "attacks", "evacuate")))
