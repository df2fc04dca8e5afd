"""Plans for a Movement Phase: the layouts that are worth trying, and the moves that carry one out."""

from collections.abc import Generator, Iterator
from itertools import product
from random import Random

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import FINISH
from maproom.core.games.no_retreat.ai.general import reasons, tactics
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal, Temper
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.ai.general.planner import Options, Planner
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import stacking, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.scenario import GERMAN
from maproom.core.games.no_retreat.state import Position
from maproom.core.games.no_retreat.view import View

_TARGETS_TRIED = 8
_HEXES_TRIED = 4  # for each unit
_SHAKES = 6  # for each layout after the first
_TEMPERS = (Temper(), Temper(attack=1.4, caution=0.7), Temper(caution=1.5), Temper(haste=1.6))


def layouts(appraisal: Appraisal, random: Random) -> Iterator[Layout | None]:
    """A quick layout and then, by turns, an improvement of the best so far and a fresh one in another temper.

    It yields None between the planner's passes, where a search that is short of time may pause.
    """
    options = _options(appraisal)
    best = yield from _fresh_layout(appraisal, options, random)
    yield best
    seen = [best.at]
    for temper in _TEMPERS:
        improved = yield from _improved(appraisal, options, best, random)
        fresh = yield from _fresh_layout(appraisal.with_temper(temper), options, random)
        for layout in (improved, fresh):
            if layout.at not in seen:
                seen.append(layout.at)
                yield layout
            best = max(best, layout, key=appraisal.value)


def _fresh_layout(appraisal: Appraisal, options: dict[str, Options], random: Random) -> Generator[None, None, Layout]:
    planner = Planner(appraisal, options, appraisal.layout(), random)
    for plan_attacks in (planner.mass_attacks, planner.rethink_attacks):
        plan_attacks(_TARGETS_TRIED)
        yield
        planner.reposition(_HEXES_TRIED)
        yield
    return planner.layout


def _improved(
    appraisal: Appraisal, options: dict[str, Options], layout: Layout, random: Random
) -> Generator[None, None, Layout]:
    planner = Planner(appraisal, options, layout, random)
    for _ in range(_SHAKES):
        planner.shake(_HEXES_TRIED)
        yield
    planner.reposition(2 * _HEXES_TRIED)
    return planner.layout


def _mended_layout(appraisal: Appraisal, draft: Layout) -> Layout:
    """A layout for the rest of the phase, from as much of a draft as is still possible."""
    options = _options(appraisal)
    layout = appraisal.layout()
    _follow(appraisal.index, layout, draft, options)
    planner = Planner(appraisal, options, layout, Random(0))
    planner.mass_attacks(_TARGETS_TRIED)
    planner.reposition(_HEXES_TRIED)
    return planner.layout


def name_of(appraisal: Appraisal, layout: Layout) -> str:
    """What a layout is chiefly for."""
    values = appraisal.attack_values(layout)
    target = max(values, key=values.__getitem__, default=None)
    if target is None or values[target] <= 0:
        return "advance without a battle" if appraisal.side == GERMAN else "hold the line"
    is_trapped = appraisal.index.board.bit[target] & appraisal.trapped_enemies(layout)
    return f"{'encircle' if is_trapped else 'attack'} {reasons.enemy_at(appraisal.index, target)}"


def _options(appraisal: Appraisal) -> dict[str, Options]:
    """For each unit that could yet move or attack. One that has moved has only its own hex."""
    index = appraisal.index
    position = appraisal.position
    own = Mobility(index, position, appraisal.side)
    movers = own.movers()
    at_war = units.at_war(index, position, appraisal.side)
    options = {}
    for unit in units.on_map(index, position, appraisal.side):
        if not index.units[unit].mp:
            continue
        here = index.board.bit[position.at[unit]]
        anywhere = here
        if unit in movers:
            anywhere |= own.destinations(unit) | own.crowded_destinations(unit)
        ready = anywhere
        if unit in position.no_actions or unit not in at_war:
            ready = 0
        elif unit not in index.mobile:
            ready &= here | own.first_hexes(unit) | ~own.enemy_zoc
        options[unit] = Options(anywhere, ready)
    return options


def _follow(index: Index, layout: Layout, draft: Layout, options: dict[str, Options]) -> None:
    """Moves units to where a draft has them. A second pass finds the room that the first has made."""
    for unit in [*options, *options]:
        place = draft.at.get(unit, layout.at[unit])
        bit = index.board.bit[place]
        if bit & options[unit].anywhere and stacking.can_stack(index, unit, layout.others_in(place, unit)):
            layout.put(unit, place, draft.targets.get(unit), halted=not bit & options[unit].ready)


class March:
    """Carries out a layout, a move at a time. If units have gone elsewhere, it lays out the rest afresh."""

    def __init__(self, appraisal: Appraisal, layout: Layout, by_aufrollen: str | None = None) -> None:
        """`by_aufrollen` is the panzer, if any, that gets to its hex by that card."""
        self._by_aufrollen = by_aufrollen
        self._appraisal = appraisal
        self._layout = layout
        self._mended: March | None = None
        self._choices: dict[frozenset[str], Choice] = {}

    def choose(self, situation: Situation[View]) -> Choice | None:
        position = situation.view.seen
        if self._by_aufrollen and not position.acted:
            choice = self._aufrollen(self._by_aufrollen, position)
            if choice:
                return choice
        if position.agenda[0].name != "movement":
            return None
        if not self._fits(position):
            return self._mended_for(position).choose(situation)
        if position.acted not in self._choices:  # every playout asks the same
            self._choices[position.acted] = self._next_choice(position)
        return self._choices[position.acted]

    def _aufrollen(self, unit: str, position: Position) -> Choice | None:
        """The card comes before any other move, and then the panzer's step."""
        step = position.agenda[0].name
        if step == "aufrollen":
            move: str | None = f"move {unit} {self._layout.at[unit]}"
        elif step == "movement":
            move = tactics.aufrollen_move(self._appraisal.index, position)
        else:
            return None
        return Choice(move, reasons.for_move(self._appraisal, self._layout, unit)) if move else None

    def _fits(self, position: Position) -> bool:
        """Whether every unit is where it started or, if it has moved, where the layout has it."""
        start = self._appraisal.position
        if position.at.keys() != start.at.keys() or not position.acted >= start.acted:
            return False
        moved = position.acted.intersection(position.at)  # a card may have evacuated one since
        return all(position.at[unit] == self._layout.at[unit] for unit in moved)

    def _mended_for(self, position: Position) -> "March":
        mended = self._mended
        if mended is None or not mended._fits(position):
            old = self._appraisal
            appraisal = Appraisal(old.index, position, old.side, old.aim)
            mended = March(appraisal, _mended_layout(appraisal, self._layout))
            self._mended = mended
        return mended

    def _next_choice(self, position: Position) -> Choice:
        for unit in self._movable(position):
            place = self._layout.at[unit]
            return Choice(f"move {unit} {place}", reasons.for_move(self._appraisal, self._layout, unit))
        return Choice(FINISH, "no other move would gain ground or make the army safer")

    def _movable(self, position: Position) -> Iterator[str]:
        """The units that can make their moves now, in the best order."""
        index = self._appraisal.index
        layout = self._layout
        own = Mobility(index, position, self._appraisal.side)
        waiting = [unit for unit, place in layout.at.items() if position.at[unit] != place]

        attack_values = self._appraisal.attack_values(layout)

        def precedence(unit: str) -> tuple[bool, float]:
            """A move from zone to zone must be made before the friend that allows it leaves."""
            place = layout.at[unit]
            needs_friend = own.is_in_enemy_zoc(unit) and index.board.bit[place] & own.first_hexes(unit) & own.enemy_zoc
            importance = attack_values.get(layout.targets.get(unit, ""), 0)
            importance += self._appraisal.city_points(index.board.bit[place] & ~self._appraisal.held)
            return not needs_friend, -importance

        waiting.sort(key=precedence)
        for is_halted, reach in product((False, True), (own.destinations, own.crowded_destinations)):
            for unit in waiting:
                # Halted units go last, or their No Actions would spread to those that have yet to leave.
                if (unit in layout.halted) == is_halted and reach(unit) & index.board.bit[layout.at[unit]]:
                    yield unit
