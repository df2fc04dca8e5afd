"""A second implementation of the rules, on numbers and bit masks, that is quick enough to search.

`position` explains the representation. A test checks that this agrees with the real rules.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from maproom.core.engine.dice import wins_in_36
from maproom.core.engine.game import Result, Side
from maproom.core.games.blitzkrieg.ai.position import NOWHERE, Army, Arrows, Battle, Deployment, March, Position
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import victory
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.maps.area_bits import AreaBits

_MAX_EDGE = 40  # more than any scenario's modifiers can add up to
_SUPPLY_CACHE_SIZE = 4096
_STRENGTH_CACHE_SIZE = 1024

WIN_CHANCE = {edge: wins_in_36(edge) / THROWS for edge in range(-_MAX_EDGE, _MAX_EDGE + 1)}
"""The attacker's chance, by its modifier less the defender's."""


class FastModel:
    """The rules of one scenario, as functions of a `Position`."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.scenario = scenario = index.scenario
        self.area_bits = areas = AreaBits({name: area.vp for name, area in index.areas.items()}, index.borders)

        self.troop_names = list(index.troops)
        self.troop_number = {name: number for number, name in enumerate(self.troop_names)}
        self.germans: Army = tuple(self.troop_number[troop] for troop in index.army[GERMAN])
        self.allies: Army = tuple(self.troop_number[troop] for troop in index.army[ALLIED])
        self.allied_troops = self.troop_mask(index.army[ALLIED])
        self.special_troops = self.troop_mask(index.special_troops)

        self.barred_areas = areas.mask(scenario.manstein.barred)
        self.manstein_areas = areas.mask(scenario.manstein.until)
        self.complete_victory_areas = areas.mask(scenario.victory.complete_areas)
        self.dunkirk_troop = self.troop_number[scenario.dunkirk.troop]
        self.dunkirk_area = areas.index[scenario.dunkirk.area]
        self._forced_marches: dict[int, int] = {}
        for march in scenario.opening.marches:
            number = self.troop_number[march.troop]
            self._forced_marches[number] = self._forced_marches.get(number, 0) | areas.mask([march.area])

        nations = list(index.nations)
        self.nation_of = [nations.index(troop.nation) for troop in scenario.troops]
        self._first_nation = {side: nations.index(nation) for side, nation in index.first_nation.items()}

        self.supplied_areas = lru_cache(_SUPPLY_CACHE_SIZE)(self._supplied_areas)
        self.strengths = lru_cache(_STRENGTH_CACHE_SIZE)(self._strengths)

    # To and from the real rules

    def army(self, side: Side | None) -> Army:
        return self.germans if side == GERMAN else self.allies

    def troop_mask(self, names: Iterable[str]) -> int:
        return sum(1 << self.troop_number[name] for name in names)

    def troops_named(self, mask: int) -> list[str]:
        """The ids of the troops in a mask."""
        return [name for troop, name in enumerate(self.troop_names) if mask >> troop & 1]

    def areas_named(self, mask: int) -> list[str]:
        """The ids of the areas in a mask."""
        return [self.area_bits.names[area] for area in self.area_bits.members(mask)]

    def position(self, state: State) -> Deployment:
        """Converts a state to a position and its arrows."""
        areas = self.area_bits
        position = Position(
            turn=state.turn,
            german_areas=areas.mask(state.german_areas),
            at=tuple(areas.index[state.at[name]] if name in state.at else NOWHERE for name in self.troop_names),
            fortified=self.troop_mask(state.fortified),
            breached=areas.mask(state.breached),
            out_of_supply=self.troop_mask(state.out_of_supply),
            spent=self.troop_mask(state.spent),
            captured=self.troop_mask(state.captured),
            manstein_lifted=state.manstein_lifted,
            dunkirk_turns=state.dunkirk_turns,
            evacuated=state.evacuated,
        )
        arrows = {self.troop_number[name]: areas.index[origin] for name, origin in state.came_from.items()}
        return Deployment(position, arrows)

    def result(self, position: Position) -> Result:
        """The result by the real rules, were the game to end in this position."""
        state = State(
            turn=self.scenario.turns,
            step="over",
            mover=None,
            german_areas=frozenset(self.areas_named(position.german_areas)),
            at={},
            captured=frozenset(self.troops_named(position.captured)),
            evacuated=position.evacuated,
        )
        return victory.current_result(self.index, state)

    # Supply, strength and room

    def _supplied_areas(self, german_areas: int) -> tuple[int, ...]:
        """For each nation, the areas from which it can trace supply."""
        areas = self.area_bits
        held = {GERMAN: german_areas, ALLIED: areas.everywhere & ~german_areas}
        return tuple(areas.reach(areas.mask(nation.sources), held[nation.side]) for nation in self.scenario.nations)

    def _strengths(self, fortified: int, out_of_supply: int) -> tuple[int, ...]:
        """What each troop adds to its die."""
        strengths = []
        for number, troop in enumerate(self.scenario.troops):
            strength = troop.cv
            if troop.kind == "fortification" and not fortified >> number & 1:
                strength = self.scenario.maginot.field_cv
            if out_of_supply >> number & 1:
                strength += self.scenario.battle.out_of_supply
            strengths.append(strength)
        return tuple(strengths)

    def empty_area_strength(self, german_areas: int, area: int) -> int:
        """What an area's holder adds to its die with no troop there."""
        holder = GERMAN if german_areas >> area & 1 else ALLIED
        supplied = self.supplied_areas(german_areas)[self._first_nation[holder]]
        return 0 if supplied >> area & 1 else self.scenario.battle.out_of_supply

    def intact_forts(self, position: Position) -> int:
        """The areas in which a German win would only breach the Maginot Line."""
        fortified = position.fortified
        if not fortified:
            return 0
        areas = 0
        for troop in self.allies:
            if fortified >> troop & 1:
                areas |= 1 << position.at[troop]
        return areas & ~position.breached

    def full_areas(self, at: Sequence[int], army: Army) -> int:
        """The areas with no room for another of an army's troops."""
        occupied = [at[troop] for troop in army if at[troop] != NOWHERE and not self.special_troops >> troop & 1]
        room = self.scenario.planning.room
        full = 0
        for area in occupied:
            if occupied.count(area) >= room:
                full |= 1 << area
        return full

    def german_targets(self, position: Position) -> int:
        """The Allied areas that the Manstein Plan doesn't bar."""
        if position.manstein_lifted:
            return ~position.german_areas
        return ~position.german_areas & ~self.barred_areas

    # Battles

    def battles(self, position: Position) -> list[Battle]:
        """The battles in a position, those in which the Germans attack first."""
        german_areas = position.german_areas
        strength = self.strengths(position.fortified, position.out_of_supply)
        forts = self.intact_forts(position)
        german_fighters = _fighters(position, self.germans, strength)
        allied_fighters = _fighters(position, self.allies, strength)

        def battle(area: int, sign: int, attacker: int, defender: int | None) -> Battle:
            committed = 1 << attacker
            if defender is None:
                defence = self.empty_area_strength(german_areas, area)
            else:
                defence = strength[defender]
                committed |= 1 << defender
            return Battle(area, strength[attacker] - defence, sign, committed, bool(forts >> area & 1))

        battles = []
        for area, troop in german_fighters.items():
            if not german_areas >> area & 1:
                battles.append(battle(area, 1, troop, allied_fighters.get(area)))
        for area, troop in allied_fighters.items():
            if german_areas >> area & 1:
                battles.append(battle(area, -1, troop, german_fighters.get(area)))
        return battles

    def win_chance(self, battle: Battle, schwerpunkt: int) -> float:
        """The attacker's chance, with the Schwerpunkt on the given area."""
        if battle.area == schwerpunkt:
            return WIN_CHANCE[battle.edge + battle.sign * self.scenario.battle.schwerpunkt]
        return WIN_CHANCE[battle.edge]

    def after_battles(self, position: Position, arrows: Arrows, committed: int, won: int) -> Position:
        """The position before the marches, given the troops that fought and the areas whose attackers won."""
        breached = self.intact_forts(position) & won
        taken = won & ~breached
        german_areas = position.german_areas ^ taken
        spent = position.spent | committed
        at = list(position.at)
        for troop, origin in arrows.items():
            held = ~german_areas if self.allied_troops >> troop & 1 else german_areas
            if held >> origin & 1 and not held >> at[troop] & 1 and not self.special_troops >> troop & 1:
                at[troop] = origin
                spent |= 1 << troop
        for troop in self.allies:
            if self.special_troops >> troop & 1:
                at[troop] = NOWHERE
        return self.after_retreats(
            position._replace(
                german_areas=german_areas, at=tuple(at), breached=position.breached | breached, spent=spent
            )
        )

    def after_retreats(self, position: Position) -> Position:
        """The position once beaten troops have retreated or been captured, and supply has been marked.

        The troop with the fewest ways out goes first. It prefers an area in supply, and then the one of most VP.
        """
        areas = self.area_bits
        german_areas = position.german_areas
        supplied = self.supplied_areas(german_areas)
        at = list(position.at)
        captured = position.captured
        dislodged = 0
        for army, held in ((self.germans, german_areas), (self.allies, areas.everywhere & ~german_areas)):
            beaten = [troop for troop in army if at[troop] != NOWHERE and not held >> at[troop] & 1]
            beaten.sort(key=lambda troop: (areas.near[at[troop]] & held).bit_count())
            for troop in beaten:
                dislodged |= 1 << troop
                exits = areas.near[at[troop]] & held & ~self.full_areas(at, army)
                if exits:
                    supplied_exits = exits & supplied[self.nation_of[troop]]
                    at[troop] = max(areas.members(supplied_exits or exits), key=lambda area: areas.vp[area])
                else:
                    at[troop] = NOWHERE
                    captured |= 1 << troop
        out_of_supply = 0
        for troop, area in enumerate(at):
            if area != NOWHERE and not supplied[self.nation_of[troop]] >> area & 1:
                out_of_supply |= 1 << troop
        return position._replace(
            at=tuple(at),
            fortified=position.fortified & ~dislodged,
            out_of_supply=out_of_supply,
            spent=position.spent | (dislodged & ~captured),
            captured=captured,
        )

    # Marches, and the end of the turn

    def marches(self, position: Position, army: Army) -> list[March]:
        """Every march open to an army."""
        areas = self.area_bits
        held = position.german_areas if army is self.germans else ~position.german_areas
        open_areas = held & ~self.full_areas(position.at, army)
        marches = []
        for troop in army:
            origin = position.at[troop]
            if origin == NOWHERE or position.spent >> troop & 1:
                continue
            in_range = areas.near[origin]
            if position.turn == 1:
                in_range |= self._forced_marches.get(troop, 0)
            for area in areas.members(in_range & open_areas & ~(1 << origin)):
                marches.append((troop, area))
        return marches

    def after_march(self, position: Position, troop: int, area: int) -> Position:
        moved = position.with_troop_at(troop, area)
        return moved._replace(spent=position.spent | 1 << troop, fortified=position.fortified & ~(1 << troop))

    def can_leave_dunkirk(self, position: Position) -> bool:
        """Whether the Dunkirk troop is at its port, and can still march away this turn."""
        if position.at[self.dunkirk_troop] != self.dunkirk_area:
            return False
        return any(troop == self.dunkirk_troop for troop, _ in self.marches(position, self.allies))

    def next_turn(self, position: Position) -> Position:
        """The position at the start of the next turn, after any evacuation and any lifting of the Manstein bar."""
        is_at_port = position.at[self.dunkirk_troop] == self.dunkirk_area
        turns_at_port = position.dunkirk_turns + 1 if is_at_port else 0
        if turns_at_port >= self.scenario.dunkirk.turns:
            others = ~(1 << self.dunkirk_troop)
            position = position.with_troop_at(self.dunkirk_troop, NOWHERE)._replace(
                evacuated=True, out_of_supply=position.out_of_supply & others, fortified=position.fortified & others
            )
            turns_at_port = 0
        is_lifted = position.manstein_lifted or not self.manstein_areas & ~position.german_areas
        return position._replace(
            turn=position.turn + 1, spent=0, manstein_lifted=is_lifted, dunkirk_turns=turns_at_port
        )

    # The score

    def german_lead(self, position: Position) -> int:
        """The German score less the Allied score."""
        german_vp = self.area_bits.points(position.german_areas)
        allied_vp = self.area_bits.points(self.area_bits.everywhere) - german_vp
        allies_captured = (position.captured & self.allied_troops).bit_count()
        germans_captured = position.captured.bit_count() - allies_captured
        return german_vp - allied_vp + self.scenario.victory.capture_vp * (allies_captured - germans_captured)

    def allied_losses(self, position: Position) -> int:
        """How many Allied troops have been captured or evacuated."""
        captured = (position.captured & self.allied_troops).bit_count()
        return captured + 1 if position.evacuated else captured


def _fighters(position: Position, army: Army, strength: Sequence[int]) -> dict[int, int]:
    """The troop that an army would commit in each area: a spent one, as it is committed already, or its strongest."""
    at = position.at
    spent = position.spent
    fighters: dict[int, int] = {}
    for troop in army:
        area = at[troop]
        if area == NOWHERE:
            continue
        rival = fighters.get(area)
        if rival is None or (spent >> troop & 1, strength[troop]) > (spent >> rival & 1, strength[rival]):
            fighters[area] = troop
    return fighters
