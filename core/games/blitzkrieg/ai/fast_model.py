"""A turn's battles and their aftermath, in numbers and bits. A test holds it to the real rules."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from maproom.core.engine.dice import wins_in_36
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.maps.area_bits import AreaBits

OFF = -1
"""In place of an area, for a troop that is not on the map; or of a troop or an area, for none."""

CHANCE_OF = {edge: wins_in_36(edge) / 36 for edge in range(-40, 41)}

Arrows = dict[int, int]
"""Where each attacking troop came from."""


class Position(NamedTuple):
    turn: int
    german: int
    at: tuple[int, ...]
    fortified: int
    breached: int
    dry: int
    """The troops that are out of supply."""
    spent: int
    captured: int
    lifted: bool
    dunkirk_turns: int
    evacuated: bool

    def moved(self, troop: int, area: int) -> "Position":
        return self._replace(at=(*self.at[:troop], area, *self.at[troop + 1 :]))


class Battle(NamedTuple):
    area: int
    edge: int
    """The attacker's, without the Schwerpunkt."""
    sign: int
    """1 where the Germans attack, -1 where the Allies do."""
    committed: int
    breach_only: bool


class FastModel:
    def __init__(self, index: Index) -> None:
        self.index, self.rules = index, index.scenario
        rules = self.rules
        self.ground = ground = AreaBits({name: area.vp for name, area in index.areas.items()}, index.borders)
        self.troops = list(index.troops)
        self.number = {name: number for number, name in enumerate(self.troops)}
        self.germans, self.allies = (tuple(map(self.number.__getitem__, index.army[s])) for s in (GERMAN, ALLIED))
        self.allied = self.mask(index.army[ALLIED])
        self.specials = self.mask(index.specials)
        self.barred, self.keys = ground.mask(rules.manstein.barred), ground.mask(rules.manstein.until)
        self.goals = ground.mask(rules.victory.complete_areas)
        self.evacuee, self.port = self.number[rules.dunkirk.troop], ground.index[rules.dunkirk.area]
        self._cv = [troop.cv for troop in rules.troops]
        self._field_cv = [rules.maginot.field_cv if t.kind == "fortification" else t.cv for t in rules.troops]
        self.nation = [list(index.nations).index(troop.nation) for troop in rules.troops]
        self._lead = [list(index.nations).index(index.lead_nation[side]) for side in (GERMAN, ALLIED)]
        self.supply = lru_cache(4096)(self._supply)
        self.strengths = lru_cache(1024)(self._strengths)

    def mask(self, troops: Iterable[str]) -> int:
        return sum(1 << self.number[troop] for troop in troops)

    def position(self, state: State) -> tuple[Position, Arrows]:
        ground = self.ground
        at = tuple(ground.index[state.at[troop]] if troop in state.at else OFF for troop in self.troops)
        fortified, dry, spent, captured = map(
            self.mask, (state.fortified, state.out_of_supply, state.spent, state.captured)
        )
        german, breached = ground.mask(state.german_areas), ground.mask(state.breached)
        marks = state.manstein_lifted, state.dunkirk_turns, state.evacuated
        arrows = {self.number[troop]: ground.index[area] for troop, area in state.came_from.items()}
        return Position(state.turn, german, at, fortified, breached, dry, spent, captured, *marks), arrows

    def _supply(self, german: int) -> tuple[int, ...]:
        """For each nation, the areas from which it can be traced."""
        ground, held = self.ground, {GERMAN: german, ALLIED: self.ground.everywhere & ~german}
        return tuple(ground.reach(ground.mask(nation.sources), held[nation.side]) for nation in self.rules.nations)

    def _strengths(self, fortified: int, dry: int) -> tuple[int, ...]:
        penalty = self.rules.battle.out_of_supply
        return tuple(
            (self._cv if fortified >> troop & 1 else self._field_cv)[troop] + penalty * (dry >> troop & 1)
            for troop in range(len(self.troops))
        )

    def unmanned(self, german: int, area: int) -> int:
        """What an area's holder adds with no troop there."""
        lines = self.supply(german)[self._lead[not german >> area & 1]]
        return 0 if lines >> area & 1 else self.rules.battle.out_of_supply

    def forts(self, position: Position) -> int:
        """The areas in which a German win would only breach the line."""
        if not position.fortified:
            return 0
        return sum({1 << position.at[t] for t in self.allies if position.fortified >> t & 1}) & ~position.breached

    def full(self, at: Sequence[int], army: tuple[int, ...]) -> int:
        places = [at[troop] for troop in army if at[troop] != OFF and not self.specials >> troop & 1]
        room = self.rules.planning.room
        return sum(1 << area for area in set(places) if places.count(area) >= room)

    def battles(self, position: Position) -> list[Battle]:
        """Each side commits a troop that is spent already, as one that has been committed is; else its strongest."""
        at, german, spent = position.at, position.german, position.spent
        strength = self.strengths(position.fortified, position.dry)
        best: tuple[dict[int, int], dict[int, int]] = ({}, {})
        for leaders, army in zip(best, (self.germans, self.allies), strict=True):
            for troop in army:
                if (area := at[troop]) != OFF:
                    rival = leaders.get(area)
                    if rival is None or (spent >> troop & 1, strength[troop]) > (spent >> rival & 1, strength[rival]):
                        leaders[area] = troop
        found, forts = [], self.forts(position)
        for sign, attackers, defenders in ((1, best[0], best[1]), (-1, best[1], best[0])):
            for area, troop in attackers.items():
                if german >> area & 1 == (sign < 0):
                    foe = defenders.get(area)
                    defence = self.unmanned(german, area) if foe is None else strength[foe]
                    committed = 1 << troop | (0 if foe is None else 1 << foe)
                    found.append(Battle(area, strength[troop] - defence, sign, committed, bool(forts >> area & 1)))
        return found

    def chance(self, battle: Battle, schwerpunkt: int) -> float:
        return CHANCE_OF[battle.edge + battle.sign * self.rules.battle.schwerpunkt * (battle.area == schwerpunkt)]

    def after_battles(self, position: Position, arrows: Arrows, committed: int, won: int) -> Position:
        """Up to the marches, given the areas whose attackers `won`."""
        forts = self.forts(position) & won
        german, at, spent = position.german ^ won ^ forts, list(position.at), position.spent | committed
        for troop, area in enumerate(at):
            if area != OFF:
                allied = self.allied >> troop & 1
                if self.specials >> troop & 1:
                    at[troop] = OFF
                elif german >> area & 1 == allied and troop in arrows and german >> arrows[troop] & 1 != allied:
                    at[troop] = arrows[troop]
                    spent |= 1 << troop
        return self.after_retreats(
            position._replace(german=german, at=tuple(at), breached=position.breached | forts, spent=spent)
        )

    def after_retreats(self, position: Position) -> Position:
        """The troop with the fewest ways out goes first: into supply, and then to the richest area."""
        german, at, ground = position.german, list(position.at), self.ground
        lines, moved, captured = self.supply(german), 0, position.captured
        for army, held in ((self.germans, german), (self.allies, ground.everywhere & ~german)):
            beaten = [troop for troop in army if at[troop] != OFF and not held >> at[troop] & 1]
            beaten.sort(key=lambda troop: (ground.near[at[troop]] & held).bit_count())
            for troop in beaten:
                ways = ground.near[at[troop]] & held & ~self.full(at, army)
                at[troop] = max(
                    ground.members(ways & lines[self.nation[troop]] or ways), key=ground.vp.__getitem__, default=OFF
                )
                moved |= 1 << troop
                captured |= (at[troop] == OFF) << troop
        dry = sum(
            1 << troop for troop, area in enumerate(at) if area != OFF and not lines[self.nation[troop]] >> area & 1
        )
        fortified, spent = position.fortified & ~moved, position.spent | moved & ~captured
        return position._replace(at=tuple(at), fortified=fortified, dry=dry, spent=spent, captured=captured)

    def marches(self, position: Position, army: tuple[int, ...]) -> list[tuple[int, int]]:
        at, ground = position.at, self.ground
        held = position.german if army is self.germans else ~position.german
        open_areas = held & ~self.full(at, army)
        far = {
            self.number[m.troop]: 1 << ground.index[m.area] for m in self.rules.opening.marches if position.turn == 1
        }
        return [
            (troop, area)
            for troop in army
            if at[troop] != OFF and not position.spent >> troop & 1
            for area in ground.members((ground.near[at[troop]] | far.get(troop, 0)) & open_areas & ~(1 << at[troop]))
        ]

    def can_leave_port(self, position: Position) -> bool:
        at_port = position.at[self.evacuee] == self.port
        return at_port and any(troop == self.evacuee for troop, _ in self.marches(position, self.allies))

    def marched(self, position: Position, troop: int, area: int) -> Position:
        return position.moved(troop, area)._replace(
            spent=position.spent | 1 << troop, fortified=position.fortified & ~(1 << troop)
        )

    def next_turn(self, position: Position) -> Position:
        turns = position.dunkirk_turns + 1 if position.at[self.evacuee] == self.port else 0
        if turns >= self.rules.dunkirk.turns:
            keep = ~(1 << self.evacuee)
            position, turns = (
                position.moved(self.evacuee, OFF)._replace(
                    evacuated=True, dry=position.dry & keep, fortified=position.fortified & keep
                ),
                0,
            )
        lifted = position.lifted or position.german & self.keys == self.keys
        return position._replace(turn=position.turn + 1, spent=0, lifted=lifted, dunkirk_turns=turns)

    def lead(self, position: Position) -> int:
        ground, captured = self.ground, position.captured
        prisoners = 2 * (captured & self.allied).bit_count() - captured.bit_count()
        return (
            2 * ground.points(position.german)
            - ground.points(ground.everywhere)
            + self.rules.victory.capture_vp * prisoners
        )

    def losses(self, position: Position) -> int:
        return (position.captured & self.allied).bit_count() + position.evacuated

    def standing(self, position: Position) -> State:
        """Enough of a state to be scored by the real rules."""
        german = frozenset(self.ground.names[area] for area in self.ground.members(position.german))
        captured = frozenset(name for troop, name in enumerate(self.troops) if position.captured >> troop & 1)
        return State(
            turn=self.rules.turns,
            step="over",
            mover=None,
            german_areas=german,
            at={},
            captured=captured,
            evacuated=position.evacuated,
        )
