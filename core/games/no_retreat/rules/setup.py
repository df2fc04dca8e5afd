"""Before the first turn: plans, cards, markers and placement."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import hands, movement, reserve, units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.events import Drew
from maproom.core.games.no_retreat.rules.steps import PROCEDURE, Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Deal
from maproom.core.games.no_retreat.state import Position, State


def start(index: Index) -> State:
    scenario, setup, board = index.scenario, index.scenario.setup, index.board
    starts = {
        unit.id: unit.start
        for unit in index.units.values()
        if unit.start and (unit.turn or 0) < scenario.calendar.first
    }
    at = {unit: place for unit, place in starts.items() if place != "reserve"}
    cities = {
        place: GERMAN if city.id in setup.german_cities or board.bit[place] & index.germany else ALLIED
        for place, city in board.city_at.items()
    }
    position = Position(
        turn=scenario.calendar.first,
        agenda=(
            *_plans(index),
            *_deals(index),
            *(Step("placement", side) for side in (ALLIED, GERMAN)),
            Step("show-perks", ""),  # a perk hints at its plan, so not before the armies are placed
            Step("game-turn", "", scenario.calendar.first),
        ),
        at=at,
        boxes={unit: "reserve" for unit in starts if unit not in at},
        reduced=frozenset(unit for unit in index.two_step if index.units[unit].reduced or index.special.one_step),
        airborne=setup.airborne,
        neutrals=frozenset(setup.neutrals),
        cities=cities | {place: index.side[unit] for unit, place in at.items() if place in cities},
        surrender=frozenset(place for place, city in board.city_at.items() if city.id in setup.surrender),
        hands=dict.fromkeys(ENEMY, ()),
        markers=dict.fromkeys(ENEMY, ()),
        plans=dict.fromkeys(ENEMY, ()),
        stance=scenario.stance.start,
        stance_up=scenario.stance.face_up,
        stance_reached=scenario.stance.start,
        event_vp=setup.event_vp,
    )
    state: State = PROCEDURE.play(index, position).settled()
    return state


def deal_for(index: Index, side: Side) -> Deal:
    return index.scenario.setup.german if side == GERMAN else index.scenario.setup.allied


def plans_for(index: Index, side: Side) -> list[str]:
    return list(deal_for(index, side).plans or (plan.id for plan in index.plans.values() if plan.side == side))


def _plans(index: Index) -> list[Step]:
    if not index.scenario.setup.plans:
        return []
    german = [Step("open-plan", GERMAN), Step("secret-plan", GERMAN), Step("keep-plan", GERMAN)]
    allied = [Step("secret-plan", ALLIED), Step("keep-plan", ALLIED)]
    return [
        each
        for side, full in ((GERMAN, german), (ALLIED, allied))
        for each in ([Step("secret-plan", side)] if deal_for(index, side).plans else full)
    ]


def _deals(index: Index) -> list[Step]:
    steps: list[Step] = []
    for side in ENEMY:
        deal = deal_for(index, side)
        steps += (*hands.draws(side, deal.cards), Step("put-back", side, deal.cards - deal.keep))
    for side in ENEMY:
        deal = deal_for(index, side)
        name = "choose-marker" if deal.markers_from == "chosen" else "pull"
        steps.append(Step(name, side, deal.markers, ("staff",) * (deal.markers_from == "staff")))
    return steps


class SecretPlan(Decision, id="secret-plan"):
    by_chance = unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"plan {plan}" for plan in plans_for(index, step.side) if plan not in position.plans[step.side]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.plans[step.side] += nouns
        play.tell(Drew("plan", step.side, nouns[0]))


class OpenPlan(SecretPlan, id="open-plan"):
    unseen = False

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.plans[step.side], play.position.open_plan = nouns, nouns[0]
        play.tell("open-plan", step.side, nouns[0])


class KeepPlan(Decision, id="keep-plan"):
    """French Initiative may be shown instead: once for Tank Doctrine, and again for the Initiative."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        held = position.plans[step.side]
        shown = (f"reveal {plan}" for plan in held if index.plans[plan].perk == "initiative")
        return [*(f"keep {plan}" for plan in held or plans_for(index, step.side)), *shown]

    def can_finish(self, index: Index, position: Position, step: Step) -> bool:
        """Finishing keeps it too. If only French Initiative gave a choice, to be asked would give it away."""
        return len(position.plans[step.side]) == 1

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        position.plans[step.side] = nouns if verb == "keep" else ()
        if verb == "reveal":
            perk = "initiative" if "tank-doctrine" in position.perks else "tank-doctrine"
            position.perks |= {perk}
            play.tell("perk", step.side, perk)
            play.then(*[Step("secret-plan", step.side)] * (perk != "initiative"), step)


@routine("show-perks")
def show_perks(play: Play, step: Step) -> None:
    for side in ENEMY:
        for perk in (play.index.plans[plan].perk for plan in play.position.plans[side]):
            if perk and perk != "initiative":
                play.position.perks |= {perk}
                play.tell("perk", side, perk)


def _places(index: Index, position: Position, unit: str) -> Hexes:
    board, setup, side = index.board, index.scenario.setup, index.side[unit]
    friends = [each for each in units.on_map(index, position, side) if each != unit]
    if side == GERMAN and setup.free_deployment:
        group = board.mask(
            position.at[each] for each in friends if index.units[each].group == index.units[unit].group != ""
        )
        near = board.within(group, 1) or board.everywhere
    else:
        near = board.within(board.bit[position.at[unit]], setup.leeway)
    alike = (position.at[each] for each in friends if (each in index.forts) == (unit in index.forts))
    crowded = board.mask(alike) if side == ALLIED and setup.allies_spread else 0
    taken = (
        units.occupied(index, position, ENEMY[side])
        | units.no_room(index, position, unit)
        | crowded
        | board.bit[position.at[unit]]
    )
    return near & index.home(unit) & ~taken


class Placement(Decision, id="placement"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        setup = index.scenario.setup
        free = [unit for unit in units.on_map(index, position, step.side) if unit not in position.acted]
        room = step.side == GERMAN and len(reserve.in_box(index, position, GERMAN, "reserve")) < setup.german_reserve
        held_back = (
            u for u in free if room and index.nation[u].role == "main" and (u in index.mobile or setup.reserve_any_kind)
        )
        return movement.written(index, "place", ((u, _places(index, position, u)) for u in free)) + [
            f"withdraw {u}" for u in held_back
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "withdraw":
            play.tell("withdraws", step.side, nouns[0], play.position.at[nouns[0]])
            units.take_off(play, nouns[0], "reserve")
        else:
            movement.go(play, "deploys", *nouns)
        play.again(step)
