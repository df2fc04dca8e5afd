"""Before the first turn: plans, cards, markers and placement."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import hands, movement, reserve, units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.events import Drew
from maproom.core.games.no_retreat.rules.steps import PROCEDURE, Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Deal
from maproom.core.games.no_retreat.state import Position, State


def start(box: Box) -> State:
    scenario, setup, board = box.scenario, box.scenario.setup, box.board
    starts = {
        unit.id: unit.start for unit in box.units.values() if unit.start and (unit.turn or 0) < scenario.calendar.first
    }
    at = {unit: place for unit, place in starts.items() if place != "reserve"}
    cities = {
        place: GERMAN if city.id in setup.german_cities or board.bit[place] & box.germany else ALLIED
        for place, city in board.city_at.items()
    }
    position = Position(
        turn=scenario.calendar.first,
        agenda=(
            *_plans(box),
            *_deals(box),
            *(Step("placement", side) for side in (ALLIED, GERMAN)),
            Step("show-perks", ""),  # a perk hints at its plan, so not before the armies are placed
            Step("game-turn", "", scenario.calendar.first),
        ),
        at=at,
        boxes={unit: "reserve" for unit in starts if unit not in at},
        reduced=frozenset(unit for unit in box.two_step if box.units[unit].reduced or box.special.one_step),
        airborne=setup.airborne,
        neutrals=frozenset(setup.neutrals),
        cities=cities | {place: box.side[unit] for unit, place in at.items() if place in cities},
        surrender=frozenset(place for place, city in board.city_at.items() if city.id in setup.surrender),
        hands=dict.fromkeys(ENEMY, ()),
        markers=dict.fromkeys(ENEMY, ()),
        plans=dict.fromkeys(ENEMY, ()),
        stance=scenario.stance.start,
        stance_up=scenario.stance.face_up,
        stance_reached=scenario.stance.start,
        event_vp=setup.event_vp,
    )
    state: State = PROCEDURE.play(box, position).settled()
    return state


def deal_for(box: Box, side: Side) -> Deal:
    return box.scenario.setup.german if side == GERMAN else box.scenario.setup.allied


def plans_for(box: Box, side: Side) -> list[str]:
    return list(deal_for(box, side).plans or (plan.id for plan in box.plans.values() if plan.side == side))


def _plans(box: Box) -> list[Step]:
    if not box.scenario.setup.plans:
        return []
    german = [Step("open-plan", GERMAN), Step("secret-plan", GERMAN), Step("keep-plan", GERMAN)]
    allied = [Step("secret-plan", ALLIED), Step("keep-plan", ALLIED)]
    return [
        each
        for side, full in ((GERMAN, german), (ALLIED, allied))
        for each in ([Step("secret-plan", side)] if deal_for(box, side).plans else full)
    ]


def _deals(box: Box) -> list[Step]:
    steps: list[Step] = []
    for side in ENEMY:
        deal = deal_for(box, side)
        steps += (*hands.draws(side, deal.cards), Step("put-back", side, deal.cards - deal.keep))
    for side in ENEMY:
        deal = deal_for(box, side)
        name = "choose-marker" if deal.markers_from == "chosen" else "pull"
        steps.append(Step(name, side, deal.markers, ("staff",) * (deal.markers_from == "staff")))
    return steps


class SecretPlan(Decision, id="secret-plan"):
    by_chance = unseen = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"plan {plan}" for plan in plans_for(box, step.side) if plan not in now.plans[step.side]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.plans[step.side] += nouns
        play.tell(Drew("plan", step.side, nouns[0]))


class OpenPlan(SecretPlan, id="open-plan"):
    unseen = False

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.plans[step.side], play.now.open_plan = nouns, nouns[0]
        play.tell("open-plan", step.side, nouns[0])


class KeepPlan(Decision, id="keep-plan"):
    """French Initiative may be shown instead: once for Tank Doctrine, and again for the Initiative."""

    unseen = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        held = now.plans[step.side]
        shown = (f"reveal {plan}" for plan in held if box.plans[plan].perk == "initiative")
        return [*(f"keep {plan}" for plan in held or plans_for(box, step.side)), *shown]

    def can_finish(self, box: Box, now: Position, step: Step) -> bool:
        """Finishing keeps it too. If only French Initiative gave a choice, to be asked would give it away."""
        return len(now.plans[step.side]) == 1

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now = play.now
        now.plans[step.side] = nouns if verb == "keep" else ()
        if verb == "reveal":
            perk = "initiative" if "tank-doctrine" in now.perks else "tank-doctrine"
            now.perks |= {perk}
            play.tell("perk", step.side, perk)
            play.then(*[Step("secret-plan", step.side)] * (perk != "initiative"), step)


@routine("show-perks")
def show_perks(play: Play, step: Step) -> None:
    for side in ENEMY:
        for perk in (play.box.plans[plan].perk for plan in play.now.plans[side]):
            if perk and perk != "initiative":
                play.now.perks |= {perk}
                play.tell("perk", side, perk)


def _places(box: Box, now: Position, unit: str) -> Hexes:
    board, setup, side = box.board, box.scenario.setup, box.side[unit]
    friends = [each for each in units.on_map(box, now, side) if each != unit]
    if side == GERMAN and setup.free_deployment:
        group = board.mask(now.at[each] for each in friends if box.units[each].group == box.units[unit].group != "")
        near = board.within(group, 1) or board.everywhere
    else:
        near = board.within(board.bit[now.at[unit]], setup.leeway)
    alike = (now.at[each] for each in friends if (each in box.forts) == (unit in box.forts))
    crowded = board.mask(alike) if side == ALLIED and setup.allies_spread else 0
    taken = units.occupied(box, now, ENEMY[side]) | units.no_room(box, now, unit) | crowded | board.bit[now.at[unit]]
    return near & box.home(unit) & ~taken


class Placement(Decision, id="placement"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        setup = box.scenario.setup
        free = [unit for unit in units.on_map(box, now, step.side) if unit not in now.acted]
        room = step.side == GERMAN and len(reserve.in_box(box, now, GERMAN, "reserve")) < setup.german_reserve
        held_back = (
            u for u in free if room and box.nation[u].role == "main" and (u in box.mobile or setup.reserve_any_kind)
        )
        return movement.written(box, "place", ((u, _places(box, now, u)) for u in free)) + [
            f"withdraw {u}" for u in held_back
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "withdraw":
            play.tell("withdraws", step.side, nouns[0], play.now.at[nouns[0]])
            units.take_off(play, nouns[0], "reserve")
        else:
            movement.go(play, "deploys", *nouns)
        play.again(step)
