"""All that is in the box: the scenario, indexed for the questions that the rules keep asking."""

from collections import Counter

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.rules.board import Board
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Half, NoRetreatScenario

ARMOUR = ("panzer", "tank", "light-tank")


class Index:
    def __init__(self, scenario: NoRetreatScenario) -> None:
        self.scenario, self.limits, self.special = scenario, scenario.limits, scenario.special
        self.board = board = Board(scenario)
        omitted = scenario.setup.omit.split()
        self.units = units = {unit.id: unit for unit in scenario.units if unit.id not in omitted}
        self.nations = {nation.id: nation for nation in scenario.nations}
        self.nation = {name: self.nations[unit.nation] for name, unit in units.items()}
        self.side = {name: nation.side for name, nation in self.nation.items()}
        self.army = {side: tuple(name for name in units if self.side[name] == side) for side in ENEMY}
        self.mobile = frozenset(name for name, unit in units.items() if unit.kind in (*ARMOUR, "motorised"))
        self.forts = frozenset(name for name, unit in units.items() if unit.kind == "fort")
        self.panzers = frozenset(name for name, unit in units.items() if unit.kind == "panzer")
        self.two_step = frozenset(name for name, unit in units.items() if (unit.steps or 1 + (unit.sp >= 4)) == 2)
        self.weak_zoc = self.having("weak-zoc") | {name for name, unit in units.items() if unit.kind == "cavalry"}
        self.free_stacking = self.having("free-stacking")
        self.main = {side: next(n for n in scenario.nations if (n.side, n.role) == (side, "main")) for side in ENEMY}
        self.germany = board.lands(self.main[GERMAN].lands)
        self.ussr = board.lands("".join(nation.lands for nation in scenario.nations if nation.role == "soviet"))
        self.tables = {table.id: table for table in scenario.tables}
        self.leaders = {side: [leader for leader in scenario.leaders if leader.side == side] for side in ENEMY}
        self.plans = {plan.id: plan for plan in scenario.plans}
        self.markers = {marker.id: marker for marker in scenario.markers}
        self.staff_cup, self.cup = ({side: self._cup(side, field=field) for side in ENEMY} for field in (False, True))
        self.halves = self._halves()
        self.deck = tuple(self.halves[GERMAN])

        edges = [(board.mask(edge.hexes.split()), edge) for edge in scenario.edges]
        border = board.beside(self.ussr) & ~self.ussr if self.special.comintern else 0
        self.full_edges = board.mask(h for mask, edge in edges if not edge.limited for h in board.hexes(mask))
        self.limited_edges = border | board.mask(h for mask, edge in edges if edge.limited for h in board.hexes(mask))
        self.exits = border | board.mask(h for mask, edge in edges if edge.exit for h in board.hexes(mask))

    def having(self, trait: str) -> frozenset[str]:
        return frozenset(name for name, unit in self.units.items() if trait in unit.traits)

    def home(self, unit: str) -> int:
        """A nation with no land on the map is at home in its main ally's."""
        return self.board.lands(self.nation[unit].lands) or self.board.lands(self.main[self.side[unit]].lands)

    def _cup(self, side: Side, *, field: bool) -> Counter[str]:
        counts = {marker.id: marker.german if side == GERMAN else marker.allied for marker in self.scenario.markers}
        return Counter(
            {kind: ours * field + staff * (not self.special.no_staff_markers) for kind, (ours, staff) in counts.items()}
        )

    def _halves(self) -> dict[Side, dict[str, Half]]:
        deck, listed = self.scenario.deck, {card.id: card for card in self.scenario.cards}
        halves: dict[Side, dict[str, Half]] = {GERMAN: {}, ALLIED: {}}
        for number in range(deck.first, deck.last + 1):
            card, filler = listed.get(str(number)), deck.fillers[number % len(deck.fillers)]
            halves[GERMAN][str(number)] = (card.german if card else None) or filler.german
            halves[ALLIED][str(number)] = (card.allied if card else None) or filler.allied
        return halves
