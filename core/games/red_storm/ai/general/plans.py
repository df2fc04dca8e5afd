"""The plans that a general weighs against each other in each phase, the likeliest first."""

from collections.abc import Iterator
from functools import partial

from maproom.core.ai.strategy import Choice, Plan, Situation
from maproom.core.games.red_storm.ai.general import escalation, manoeuvre, orders
from maproom.core.games.red_storm.ai.general.deployment import Deployment, March
from maproom.core.games.red_storm.ai.general.ground import Command
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import View

# In chance of winning: how much better another plan must look, in a few playouts, to be believed
_HABIT = 0.02
_USUAL_ORDER = 0.06  # more, since the value of a position is blind to who is better placed for the next turn
_NUCLEAR_THRESHOLD = 0.05

_ORDER_NAMES = {"attack": "attack, and then move up", "movement": "move up, and then attack"}

_STANCES: dict[str, dict[str, float]] = {
    "hold the cities in strength": {"city": 3, "raid": 2, "approach": 1.5, "open_city": 3},
    "close on the enemy's cities": {"city_hit": 3, "attack_later": 2, "from_city": 3, "capture": 2},
    "contest every area": {"ground": 4, "open_ground": 2.5, "open_flank": 0.5, "exposure": 0.5},
    "keep out of harm's way": {"exposure": 2.5, "trap": 2, "open_flank": 2, "attack_later": 0.5},
}
"""Ways to lean a movement step, each as factors on the doctrine's weights."""


def plans(index: Index, position: Position, command: Command) -> Iterator[Plan]:
    if position.phase == "Orders":
        yield from _orders(index, position, command)
    elif position.phase == "Attack":
        yield from _attacks(index, position, command)
    elif position.phase == "Movement":
        yield from _movements(index, position, command)


def _orders(index: Index, position: Position, command: Command) -> Iterator[Plan]:
    usual = orders.better_first_step(index, position, command)
    bonus = _HABIT if position.turn == index.scenario.turns else _USUAL_ORDER
    yield Plan(_ORDER_NAMES[usual], partial(_begin_with, index, command, usual), bonus)
    for other, name in _ORDER_NAMES.items():
        if other != usual:
            yield Plan(name, partial(_begin_with, index, command, other))


def _begin_with(index: Index, command: Command, first_step: str, situation: Situation[View]) -> Choice | None:
    position = situation.view.seen
    if position.agenda[0].name != "orders":
        return None
    preparation = orders.preparation(index, position, command, situation.moves)
    return preparation or orders.begin(index, position, command, first_step)


def _attacks(index: Index, position: Position, command: Command) -> Iterator[Plan]:
    may_declare = position.active == command.side and position.agenda[0].name == "strikes"
    if may_declare and escalation.is_nuclear_war_thinkable(index, position, command):
        yield Plan("attack without nuclear weapons", lambda situation: None, _NUCLEAR_THRESHOLD)
        yield Plan("open the last cities with nuclear weapons", partial(_go_nuclear, index, command))


def _go_nuclear(index: Index, command: Command, situation: Situation[View]) -> Choice | None:
    position = situation.view.seen
    if position.agenda[0].name == "strikes" and "declare nuclear" in situation.moves:
        return escalation.declare_nuclear(index, position, command.side)
    return None


def _movements(index: Index, position: Position, command: Command) -> Iterator[Plan]:
    marches = Deployment(index, position, command).marches(in_pairs=True)
    yield Plan("balance attack and defence", partial(_march, index, command, marches), _HABIT)
    tried = [set(marches)]
    for name, factors in _STANCES.items():
        weights = {weight: getattr(command.doctrine, weight) * factor for weight, factor in factors.items()}
        leaning = command._replace(doctrine=command.doctrine._replace(**weights))
        marches = Deployment(index, position, leaning).marches(in_pairs=True)
        if set(marches) not in tried:
            tried.append(set(marches))
            yield Plan(name, partial(_march, index, leaning, marches))


def _march(index: Index, command: Command, marches: list[March], situation: Situation[View]) -> Choice:
    return manoeuvre.follow(index, situation.view.seen, command, marches)
