"""The scenario, indexed for the questions that the rules keep asking."""

from collections import Counter
from functools import cache
from math import inf

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.board import Board, Hexes
from maproom.core.games.no_retreat.components import CardHalf, Leader, Nation, Table, Unit
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, SIDES, NoRetreatScenario

ARMOUR = ("panzer", "tank", "light-tank")
_MOBILE = (*ARMOUR, "motorised")
_LEAST_SP_FOR_TWO_STEPS = 4


class Index:
    """Everything about a game that never changes. Units, nations and cards are known by their ids."""

    def __init__(self, scenario: NoRetreatScenario, *, conservative: bool = False) -> None:
        self.scenario = scenario
        self.conservative = conservative
        """The designer's variant, with no Mobile table, no Blitzkrieg Phase and no plans."""
        self.has_plans = scenario.setup.plans and not conservative
        self.limits = scenario.limits
        self.special = scenario.special
        self.board = Board(scenario)
        self.named_hexes = scenario.map.named_hexes()
        self.nearest_name = cache(scenario.map.nearest_name)
        self.tables: dict[str, Table] = {table.id: table for table in scenario.tables}
        self.plans = {plan.id: plan for plan in scenario.plans}
        self.leaders = {side: self._leaders(side) for side in SIDES}

        # Nations
        self.nations = {nation.id: nation for nation in scenario.nations}
        self.main_nation = {side: self._main_nation(side) for side in SIDES}
        self.germany = self.board.lands(self.main_nation[GERMAN].lands)
        self.ussr = self.board.lands("".join(nation.lands for nation in scenario.nations if nation.role == "soviet"))
        self.soviets = frozenset(nation.id for nation in scenario.nations if nation.role == "soviet")
        self.box_that_brings = cache(self._box_that_brings)

        # Units
        omitted = scenario.setup.omit.split()
        self.units = {unit.id: unit for unit in scenario.units if unit.id not in omitted}
        self.nation_of = {unit.id: self.nations[unit.nation] for unit in self.units.values()}
        self.side_of = {unit: nation.side for unit, nation in self.nation_of.items()}
        self.army = {side: self._army(side) for side in SIDES}
        self.of_kind = cache(self._of_kind)
        self.with_trait = cache(self._with_trait)
        self.mobile = self.of_kind(*_MOBILE)
        self.forts = self.of_kind("fort")
        self.panzers = self.of_kind("panzer")
        self.full_strength = {unit.id: max(1, unit.sp) for unit in self.units.values()}
        self.two_step = frozenset(unit.id for unit in self.units.values() if _has_two_steps(unit))
        self.weak_zoc = self.with_trait("weak-zoc") | self.of_kind("cavalry")
        self.free_stacking = self.with_trait("free-stacking")
        self.british = self._in_role("british")
        self.of_main_nations = self._in_role("main")
        self.never_attack = self.forts | self.with_trait("dynamo")
        self.able_to_move = {side: self._able_to_move(side) for side in SIDES}
        self.units_of = cache(self._units_of)

        # Units of one stacking class may join just the same stacks.
        self.stacking_class: dict[str, int] = {}
        self.stacking_examples: list[str] = []
        """A unit of each class."""
        self._add_stacking_classes()

        # Initiative Markers and cards
        self.cup = {side: self._cup(side, staff_only=False) for side in SIDES}
        self.staff_cup = {side: self._cup(side, staff_only=True) for side in SIDES}
        self.halves = self._card_halves()
        self.deck = tuple(self.halves[GERMAN])

        # The hexes that give the Allies full or limited supply, and those from which they may evacuate
        self.full_edges: Hexes = 0
        self.limited_edges: Hexes = 0
        self.exits: Hexes = 0
        self._add_edges()

    def home(self, unit: str) -> Hexes:
        """A unit's home country. A nation with no land on the map is at home in its main ally's."""
        nation = self.nation_of[unit]
        return self.board.lands(nation.lands) or self.board.lands(self.main_nation[nation.side].lands)

    def is_in_germany(self, place: str) -> bool:
        return bool(self.board.bit[place] & self.germany)

    def _leaders(self, side: Side) -> list[Leader]:
        return [leader for leader in self.scenario.leaders if leader.side == side]

    def _main_nation(self, side: Side) -> Nation:
        return next(nation for nation in self.scenario.nations if nation.side == side and nation.role == "main")

    def _army(self, side: Side) -> tuple[str, ...]:
        return tuple(unit for unit in self.units if self.side_of[unit] == side)

    def _of_kind(self, *kinds: str) -> frozenset[str]:
        return frozenset(unit.id for unit in self.units.values() if unit.kind in kinds)

    def _with_trait(self, trait: str) -> frozenset[str]:
        """The units of both sides that have a trait."""
        return frozenset(unit.id for unit in self.units.values() if trait in unit.traits)

    def _in_role(self, role: str) -> frozenset[str]:
        return frozenset(unit for unit, nation in self.nation_of.items() if nation.role == role)

    def _units_of(self, nations: frozenset[str]) -> frozenset[str]:
        """The units of some nations."""
        return frozenset(unit.id for unit in self.units.values() if unit.nation in nations)

    def _able_to_move(self, side: Side) -> tuple[str, ...]:
        return tuple(unit for unit in self.army[side] if unit not in self.forts and self.units[unit].mp)

    def _add_stacking_classes(self) -> None:
        classes: dict[object, int] = {}
        for unit, nation in self.nation_of.items():
            likeness = (nation.side, nation.role, unit in self.forts, unit in self.free_stacking)
            if likeness not in classes:
                classes[likeness] = len(self.stacking_examples)
                self.stacking_examples.append(unit)
            self.stacking_class[unit] = classes[likeness]

    def _box_that_brings(self, what: str) -> float:
        """The first box of the stance track that brings something. It is infinitely far if none does."""
        boxes = self.scenario.stance.boxes
        return min((number for number, box in enumerate(boxes) if box.brings == what), default=inf)

    def _cup(self, side: Side, *, staff_only: bool) -> Counter[str]:
        """How many of each kind of Initiative Marker a side has in all."""
        cup: Counter[str] = Counter()
        for marker in self.scenario.markers:
            field_count, staff_count = marker.german if side == GERMAN else marker.allied
            if staff_only:
                field_count = 0
            if self.special.no_staff_markers:
                staff_count = 0
            cup[marker.id] = field_count + staff_count
        return cup

    def _card_halves(self) -> dict[Side, dict[str, CardHalf]]:
        """Each side's half of every card. A filler stands in for any that the scenario doesn't list."""
        deck = self.scenario.deck
        listed = {card.id: card for card in self.scenario.cards}
        german: dict[str, CardHalf] = {}
        allied: dict[str, CardHalf] = {}
        for number in range(deck.first, deck.last + 1):
            card_id = str(number)
            filler = deck.fillers[number % len(deck.fillers)]
            card = listed.get(card_id, filler)
            german[card_id] = card.german or filler.german
            allied[card_id] = card.allied or filler.allied
        return {GERMAN: german, ALLIED: allied}

    def _add_edges(self) -> None:
        for edge in self.scenario.edges:
            hexes = self.board.mask(edge.hexes.split())
            if edge.limited:
                self.limited_edges |= hexes
            else:
                self.full_edges |= hexes
            if edge.exit:
                self.exits |= hexes
        if self.special.comintern:
            soviet_border = self.board.beside(self.ussr) & ~self.ussr
            self.limited_edges |= soviet_border
            self.exits |= soviet_border


def _has_two_steps(unit: Unit) -> bool:
    if unit.steps is None:
        return unit.sp >= _LEAST_SP_FOR_TWO_STEPS
    return unit.steps == 2
