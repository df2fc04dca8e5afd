"""Every decision but movement: what each move is worth, against finishing the step."""

from functools import cached_property
from random import Random

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.red_storm.ai.area_values import GUESS, Survey, hits_left, strength
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import chemicals, combat, nuclear, retreats, units, victory
from maproom.core.games.red_storm.scenario import ENEMY, PACT
from maproom.core.games.red_storm.state import Position

_NEVER = -9.0
_ENOUGH_IN_CONTACT = 4
_DESPERATE_FROM, _DESPERATE_BY = 3, 3  # turns before the last, and VP


class Scales:
    def __init__(self, index: Index, position: Position, random: Random) -> None:
        self._index, self._position, self._step, self._side = (
            index,
            position,
            position.agenda[0],
            position.agenda[0].side,
        )
        # A fixed share of fighters could be outbid by one.
        self._fighters = position.air[self._side] / 2 + random.uniform(-1, 1)

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self._index, self._position, self._side)

    def worth(self, move: Move) -> float:
        index, position, side = self._index, self._position, self._side
        match move.split():
            case ["fighters", number]:
                return -abs(int(number) - self._fighters)
            case ["attack", unit, area]:
                return self._attack(unit, area, "nothing")
            case ["commit", aid]:
                return self._aid(aid)
            case ["begin", half]:
                touching = {attack.split()[1] for attack in combat.attacks(index, position, side)}
                return 0.1 * ((half == "attack") == (len(touching) >= _ENOUGH_IN_CONTACT))
            case ["attach", unit, asset]:
                return self._attachment(unit, asset)
            case ["declare", warfare]:
                return 9 if (self._wants_chemicals() if warfare == "chemical" else self._is_desperate()) else _NEVER
            case ["strike", area]:
                return self._prize(area) + 1.5 / hits_left(position, position.stacks[area][0])
            case ["launch", area, size]:
                return self._launch(area) + 0.1 * (size == "boosted")
            case ["retreat", unit, area] if area == units.area_of(position, unit):
                return _NEVER if hits_left(position, unit) == 1 else self._survey.worth(unit, area) - 1
            case ["retreat" | "place", unit, area]:
                return self._survey.worth(unit, area)
            case ["advance", unit, area]:
                return 1 if side == PACT or area in index.cities else _NEVER
            case ["hit", unit]:
                return -strength(position, unit)
        return {"take helicopter": 0.2, "take armour": 0.2}.get(move, 2.0 * move.startswith("bomb"))

    def _prize(self, area: str) -> float:
        return 1 + 1.5 * (area in self._index.cities) + 0.5 * (len(self._position.stacks[area]) == 1)

    def _attack(self, unit: str, area: str, aid: str) -> float:
        index, position = self._index, self._position
        defender = position.stacks[area][0]
        odds = combat.odds_of(index, position, unit, area, aid)
        chances = (replace(odds, defence=strength(position, defender)) if odds.defence is None else odds).chances()
        stays, hit = retreats.stands_fast(index, area), 1 / hits_left(position, defender)
        won = chances["destroyed"] + chances["hit and retreat"] * (hit if stays else max(hit, 0.8))
        return (won + chances["hit or retreat"] * 0.4 * (not stays)) * self._prize(area)

    def _aid(self, aid: str) -> float:
        position, (support, helicopter) = self._position, combat.AIDS[aid]
        turns_left = self._index.scenario.turns - position.turn
        scarcity = 0.2 + 0.25 * (position.support[self._side] <= turns_left)
        return self._attack(self._step.subject[0], self._step.subject[1], aid) - (
            scarcity * support + 0.2 * helicopter
        ) * (turns_left > 0)

    def _attachment(self, unit: str, asset: str) -> float:
        index, position = self._index, self._position
        area = units.area_of(position, unit) or ""
        if self._survey.gap.get(area) != 1 or hits_left(position, unit) == 1:
            return _NEVER
        in_front, armour = position.stacks[area][0] == unit, units.is_armour(position.faces.get(unit, GUESS))
        suits = {"armour": not armour, "helicopter": True, "engineer": "engineers" not in index.rules or not in_front}
        return 1 + 0.2 * strength(position, unit) + 0.5 * suits[asset] + 0.6 * (in_front and asset != "engineer")

    def _wants_chemicals(self) -> bool:
        index, position, side = self._index, self._position, self._side
        if side == PACT:
            return len(chemicals.deserters(index, position, side)) <= 1 and position.turn < index.scenario.turns - 2
        return chemicals.cost(index, position, side) == 0

    def _is_desperate(self) -> bool:
        """Late in the game, and losing by more than the Pact's pace so far would make up."""
        index, position = self._index, self._position
        turns_left = index.scenario.turns - position.turn
        final = (
            victory.lead(index, position) + turns_left * len(victory.conquests(index, position, PACT)) / position.turn
        )
        behind = index.scenario.victory.pact - final if self._side == PACT else final - index.scenario.victory.nato
        return 0 < turns_left <= _DESPERATE_FROM and behind >= _DESPERATE_BY

    def _launch(self, area: str) -> float:
        index, position, side = self._index, self._position, self._side
        stack, again = position.stacks[area], any(launch.area == area for launch in position.launches)
        harm = sum(strength(position, unit) / hits_left(position, unit) for unit in stack) / 4
        in_contact = area in units.beside_enemy(index, position, ENEMY[side])
        opens_a_city = in_contact and area in index.cities and position.active == side and not again
        return (
            harm + 1.5 * opens_a_city + 0.3 * in_contact - 0.6 - 0.5 * again - 0.7 * nuclear.next_cost(position, side)
        )
