"""The plans that a general weighs against each other in each phase, the likeliest first."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from maproom.core.ai.strategy import Choice, Plan, Situation
from maproom.core.games.red_storm.ai.general import bridges, escalation, manoeuvre, orders
from maproom.core.games.red_storm.ai.general.deployment import March
from maproom.core.games.red_storm.ai.general.ground import ONE_MOVE, Command
from maproom.core.games.red_storm.display.names import area_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import NATO, PACT
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import View
from maproom.core.maps.paths import distances

# In chance of winning: how much better another plan must look, in a few playouts, to be believed
_HABIT = 0.02
_USUAL_ORDER = 0.06  # more, since the two orders meet different dice
_NUCLEAR_THRESHOLD = 0.05

_ORDER_NAMES = {"attack": "attack, and then move up", "movement": "move up, and then attack"}

_STANCES: dict[str, dict[str, float]] = {
    "hold the cities in strength": {"city": 3, "raid": 2, "approach": 1.5, "open_city": 3},
    "keep out of harm's way": {"exposure": 2.5, "trap": 2, "open_flank": 2, "attack_later": 0.5},
    "give up ground to guard the rear": {"from_enemy": 0, "raid": 3, "garrison": 4},
    "fight in fewer, stronger stacks": {"line": 0.2},
    "screen the cities": {"screen": 3},
    "close on the enemy's cities": {"city_hit": 3, "attack_later": 2, "from_city": 3, "capture": 2},
    "contest every area": {"ground": 4, "open_ground": 2.5, "open_flank": 0.5, "exposure": 0.5},
}
"""Ways to lean a movement step, each as factors on the doctrine's weights."""


def plans(index: Index, position: Position, command: Command) -> Iterator[Plan | None]:
    if position.phase == "Orders":
        yield from _orders(index, position, command)
    elif position.phase == "Attack":
        yield from _attacks(index, position, command)
    elif position.phase == "Movement":
        yield from _movements(index, position, command)


def _orders(index: Index, position: Position, command: Command) -> Iterator[Plan]:
    usual = orders.better_first_step(index, position, command)
    yield Plan(_ORDER_NAMES[usual], partial(_begin_with, index, command, usual), _USUAL_ORDER)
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


def _movements(index: Index, position: Position, command: Command) -> Iterator[Plan | None]:
    tried: list[set[March]] = []
    for name, leaning in _leanings(index, position, command):
        marches = bridges.best_marches(index, position, leaning)
        if set(marches) in tried:
            yield None
        else:
            yield Plan(name, partial(_march, index, leaning, marches), 0 if tried else _HABIT)
            tried.append(set(marches))


def _leanings(index: Index, position: Position, command: Command) -> Iterator[tuple[str, Command]]:
    """Ways to go about a movement step, with their names. Stances and single cities take turns."""
    yield "balance attack and defence", command
    for stance, city in zip_longest(_STANCES, _contested_cities(index, position)):
        if stance:
            doctrine = command.doctrine
            weights = {weight: getattr(doctrine, weight) * factor for weight, factor in _STANCES[stance].items()}
            yield stance, command._replace(doctrine=doctrine._replace(**weights))
        if city:
            verb = "hold" if position.control[city] == command.side else "close on"
            yield f"{verb} {area_name(index, city)} above all", command._replace(key_city=city)


def _contested_cities(index: Index, position: Position) -> list[str]:
    """NATO's cities that the Pact could reach in one move, the nearest first."""
    from_pact = distances(index.borders, units.areas_held(index, position, PACT))
    cities = [city for city in index.scenario.cities if position.control[city] == NATO and city in from_pact]
    return sorted((city for city in cities if from_pact[city] <= ONE_MOVE), key=from_pact.__getitem__)


def _march(index: Index, command: Command, marches: list[March], situation: Situation[View]) -> Choice:
    return manoeuvre.follow(index, situation.view.seen, command, marches)
