"""Before the first turn: plans, cards, markers and placement."""

from collections.abc import Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.components import Unit
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import alternate_events, boxes, hands, mobility, units
from maproom.core.games.no_retreat.rules.events import Drew
from maproom.core.games.no_retreat.rules.steps import PROCEDURE, Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, SIDES, Deal
from maproom.core.games.no_retreat.state import Position, State


def start(index: Index) -> State:
    """The state in which a game opens, waiting for its first draw."""
    scenario = index.scenario
    setup = scenario.setup
    at = starting_hexes(index)
    in_reserve = [unit.id for unit in _starting_units(index) if unit.start == "reserve"]
    position = Position(
        turn=scenario.calendar.first,
        agenda=tuple(_setup_steps(index)),
        at=at,
        boxes=dict.fromkeys(in_reserve, "reserve"),
        reduced=frozenset(unit for unit in index.two_step if index.units[unit].reduced or index.special.one_step),
        airborne=setup.airborne,
        neutrals=frozenset(setup.neutrals),
        cities=_starting_cities(index, at),
        surrender=frozenset(place for place, city in index.board.city_at.items() if city.id in setup.surrender),
        hands=dict.fromkeys(SIDES, ()),
        markers=dict.fromkeys(SIDES, ()),
        plans=dict.fromkeys(SIDES, ()),
        stance=scenario.stance.start,
        stance_up=scenario.stance.face_up,
        stance_reached=scenario.stance.start,
        event_vp=setup.event_vp,
    )
    state: State = PROCEDURE.play(index, position).settled()
    return state


def _starting_units(index: Index) -> list[Unit]:
    """The units that are not due as reinforcements on the first turn or later."""
    first_turn = index.scenario.calendar.first
    return [unit for unit in index.units.values() if unit.turn is None or unit.turn < first_turn]


def starting_hexes(index: Index) -> dict[str, str]:
    """The hex of each unit that starts on the map."""
    return {unit.id: unit.start for unit in _starting_units(index) if unit.start and unit.start != "reserve"}


def _starting_cities(index: Index, at: dict[str, str]) -> dict[str, str]:
    holders: dict[str, str] = {}
    for place, city in index.board.city_at.items():
        is_german = city.id in index.scenario.setup.german_cities or index.is_in_germany(place)
        holders[place] = GERMAN if is_german else ALLIED
    for unit, place in at.items():
        if place in holders:
            holders[place] = index.side_of[unit]
    return holders


def _deal_for(index: Index, side: Side) -> Deal:
    return index.scenario.setup.german if side == GERMAN else index.scenario.setup.allied


def _setup_steps(index: Index) -> Iterator[Step]:
    if index.has_plans:
        for side in SIDES:
            yield from _plan_steps(index, side)
    for side in SIDES:
        deal = _deal_for(index, side)
        yield from hands.draw_steps(side, cards=deal.cards)
        yield Step("put-back", side, deal.cards - deal.keep)
    for side in SIDES:
        yield _marker_step(side, _deal_for(index, side))
    if index.special.alternate_setup and index.special.alternate_events:
        yield Step("alternate-events", ALLIED)
        yield Step("alternate-events", GERMAN)
    yield Step("placement", ALLIED)
    yield Step("placement", GERMAN)
    yield Step("show-perks")  # a perk hints at its plan, so not before the armies are placed
    yield Step("game-turn", count=index.scenario.calendar.first)


def _plan_steps(index: Index, side: Side) -> list[Step]:
    if _deal_for(index, side).plans:
        return [Step("secret-plan", side)]
    if side == GERMAN:
        return [Step("open-plan", side), Step("secret-plan", side), Step("keep-plan", side)]
    return [Step("secret-plan", side), Step("keep-plan", side)]


def _marker_step(side: Side, deal: Deal) -> Step:
    if deal.markers_from == "chosen":
        return Step("choose-marker", side, deal.markers)
    if deal.markers_from == "staff":
        return Step("pull", side, deal.markers, ("staff",))
    return Step("pull", side, deal.markers)


def plans_for(index: Index, side: Side) -> list[str]:
    """The plans from which a side draws."""
    shortlist = _deal_for(index, side).plans
    if shortlist:
        return list(shortlist)
    return [plan.id for plan in index.plans.values() if plan.side == side]


def announced_perks(index: Index, plan: str) -> set[str]:
    """The perk, if any, that is announced for a side that keeps a plan. French Initiative gives none when kept."""
    perk = index.plans[plan].perk
    if perk is None or perk == "initiative":
        return set()
    return {perk}


def perk_for_revealing(position: Position) -> str:
    """What the Allies would gain by revealing French Initiative: first Tank Doctrine, and then the Initiative."""
    return "initiative" if "tank-doctrine" in position.perks else "tank-doctrine"


class SecretPlan(Decision, id="secret-plan"):
    """Chance deals a side a plan, face down."""

    by_chance = True
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"plan {plan}" for plan in plans_for(index, step.side) if plan not in position.plans[step.side]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (plan,) = nouns
        play.position.plans = {**play.position.plans, step.side: (*play.position.plans[step.side], plan)}
        play.tell(Drew("plan", step.side, plan))


class OpenPlan(SecretPlan, id="open-plan"):
    """Chance deals Germany its first plan, face up."""

    unseen = False

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (plan,) = nouns
        play.position.plans = {**play.position.plans, step.side: (plan,)}
        play.position.open_plan = plan
        play.tell("open-plan", step.side, plan)


class KeepPlan(Decision, id="keep-plan"):
    """A side keeps one plan. The Allies may reveal French Initiative instead, for a perk and another plan."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        held = position.plans[step.side]
        choices = held or plans_for(index, step.side)  # after a second reveal, any plan may be kept
        moves = [f"keep {plan}" for plan in choices]
        return moves + [f"reveal {plan}" for plan in held if index.plans[plan].perk == "initiative"]

    def can_finish(self, index: Index, position: Position, step: Step) -> bool:
        """Finishing keeps a lone plan too. If only French Initiative gave a choice, to be asked would give it away."""
        return len(position.plans[step.side]) == 1

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        if verb == "keep":
            position.plans = {**position.plans, step.side: nouns}
            return
        position.plans = {**position.plans, step.side: ()}
        perk = perk_for_revealing(position)
        _gain_perk(play, step.side, perk)
        if perk == "initiative":
            play.then(step)
        else:
            play.then(Step("secret-plan", step.side), step)


def _gain_perk(play: Play, side: Side, perk: str) -> None:
    play.position.perks |= {perk}
    play.tell("perk", side, perk)


@routine("show-perks")
def show_perks(play: Play, step: Step) -> None:
    """Announces the perks of the plans that have been kept."""
    for side in SIDES:
        for plan in play.position.plans[side]:
            play.read_secret(side)
            for perk in announced_perks(play.index, plan):
                _gain_perk(play, side, perk)


class Placement(Decision, id="placement"):
    """A side may move each unit from its usual start, once. In some setups, Germany may hold units in the Reserve."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        setup = index.scenario.setup
        unmoved = [unit for unit in units.on_map(index, position, step.side) if unit not in position.acted]
        moves = mobility.list_moves(index, "place", {unit: _placement_hexes(index, position, unit) for unit in unmoved})
        if step.side == GERMAN and len(boxes.in_box(index, position, GERMAN, "reserve")) < setup.german_reserve:
            for unit in unmoved:
                if units.is_main(index, unit) and (unit in index.mobile or setup.reserve_any_kind):
                    moves.append(f"withdraw {unit}")
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "withdraw":
            boxes.withdraw(play, nouns[0])
        else:
            unit, place = nouns
            units.relocate(play, "deploys", unit, place)
        play.again(step)


def _placement_hexes(index: Index, position: Position, unit: str) -> Hexes:
    """The other hexes in which a unit may be set up."""
    setup = index.scenario.setup
    side = index.side_of[unit]
    start_hex = index.board.bit[position.at[unit]]
    friends = [friend for friend in units.on_map(index, position, side) if friend != unit]
    if side == GERMAN and setup.free_deployment:
        allowed = _with_own_group(index, position, unit, friends)
    else:
        allowed = index.board.within(start_hex, setup.leeway)
    barred = start_hex | units.occupied(index, position, ENEMY[side]) | units.full_hexes(index, position, unit)
    if side == ALLIED and setup.allies_spread:  # only a fort and a field unit may share a hex
        alike = [friend for friend in friends if (friend in index.forts) == (unit in index.forts)]
        barred |= units.hexes_of(index, position, alike)
    kept_neutral = alternate_events.kept_neutral(index, position)
    barred |= units.lands_of(index, kept_neutral - {index.units[unit].nation})
    return allowed & index.home(unit) & ~barred


def _with_own_group(index: Index, position: Position, unit: str, friends: list[str]) -> Hexes:
    """The hexes in or beside the rest of a unit's group, or every hex if there is no such unit."""
    group = index.units[unit].group
    members = [friend for friend in friends if index.units[friend].group == group]
    if not group or not members:
        return index.board.everywhere
    return index.board.in_or_beside(units.hexes_of(index, position, members))
