"""When a card can be played, and what it does."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import ARMOUR, Box
from maproom.core.games.no_retreat.rules import hands, reserve, units
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Several, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Half
from maproom.core.games.no_retreat.state import Position

IN_BATTLE = ("attack", "defend", "either", "double", "ignore-terrain", "unblock")
_STOPS = ("stop", "stop-mobile", "stop-rear")
_STRATEGIC = (
    *_STOPS,
    "stop-land",
    "restore",
    "clear",
    "score",
    "staff",
    "draw-markers",
    "stance",
    "prepared",
    "initiative",
)
_PLAYED_IN = {
    "strategy": _STRATEGIC,
    "commit": IN_BATTLE,
    "intercept": ("intercept",),
    "movement": ("aufrollen", "evacuate"),
    "after-movement": ("feint",),
    "targets": ("unblock", "evacuate"),
    "deploy": ("evacuate",),
}
_ORDERS_FROM_TURN = 5


def is_event(box: Box, card: str) -> bool:
    """An Alternate Event may be only a discard."""
    return box.special.alternate_events or int(card) not in box.scenario.deck.alternate


def plays(box: Box, now: Position, step: Step) -> list[Move]:
    side = step.side
    return [
        f"play {card}"
        for card in now.hands[side]
        for half in [box.halves[side][card]]
        if half.effect in _PLAYED_IN[step.name] and not half.must_play and is_event(box, card)
        if len(now.markers[side]) >= half.cost
        and not (half.air and now.bad_weather)
        and _has_effect(box, now, side, half)
    ]


def _has_effect(box: Box, now: Position, side: Side, half: Half) -> bool:
    from maproom.core.games.no_retreat.rules.movement import aufrollen_steps  # it offers cards in turn

    if now.battle and half.effect in IN_BATTLE:
        return _fits_battle(box, now, side, half)
    tests: dict[str, Callable[[], object]] = {
        "restore": lambda: restorable(box, now, side, ()),
        "clear": lambda: now.no_actions.intersection(box.army[side]),
        "score": lambda: "vp" in now.markers[side] and len(now.markers[side]) > half.cost,
        "stance": lambda: 0 <= now.stance + half.amount < len(box.scenario.stance.boxes),
        "stop-land": lambda: _in_land(box, now, side, half.land),
        "aufrollen": lambda: aufrollen_steps(box, now),
        "evacuate": lambda: reserve.evacuees(box, now),
        "unblock": lambda: now.blitzing and "unblock" not in now.effects,
        **dict.fromkeys(_STOPS, lambda: stoppable(box, now, side, half.effect)),
    }
    return bool(tests.get(half.effect, lambda: True)())


def _fits_battle(box: Box, now: Position, side: Side, half: Half) -> bool:
    battle = now.battle
    assert battle is not None
    attacking = battle.side == side
    ours = battle.units if attacking else units.units_in(now, *battle.hexes)
    needs = {
        None: True,
        "second-leader": side in now.replaced,
        "rommel": not box.having("rommel").isdisjoint(ours),
        "tanks": any(box.units[unit].kind in ARMOUR for unit in battle.units),
        "main-nation": any(box.nation[unit].role == "main" for unit in ours),
        "city": any(place in now.cities for place in battle.hexes),
    }
    role = half.effect == "either" or attacking == (half.effect not in ("defend", "double"))
    return role and needs[half.needs] and half.effect not in battle.used


def restorable(box: Box, now: Position, side: Side, nations: Sequence[str]) -> list[str]:
    return [
        u for u in units.on_map(box, now, side) if u in now.reduced and (not nations or box.units[u].nation in nations)
    ]


def stoppable(box: Box, now: Position, side: Side, effect: str) -> list[str]:
    """The enemy hexes that a side could give No Actions."""
    front = units.zoc(box, now, side) if effect == "stop-rear" else 0
    able = (u for u in units.at_war(box, now, ENEMY[side]) if u not in now.no_actions and u not in box.forts)
    hexes = {now.at[unit] for unit in able if effect != "stop-mobile" or unit in box.mobile}
    return sorted(place for place in hexes if not box.board.bit[place] & front)


def _in_land(box: Box, now: Position, side: Side, land: str) -> list[str]:
    return [unit for unit in units.on_map(box, now, ENEMY[side]) if box.board.words[now.at[unit]][0] in land]


def play_card(play: Play, side: Side, card: str) -> None:
    half = play.box.halves[side][card]
    hands.give_up(play.now, side, card)
    play.tell("plays", side, card)
    if half.effect == "score":
        score(play, side)
    answer = [Step("intercept", ALLIED)] if half.air and side == GERMAN else []
    play.then(Step("pay", side, half.cost * (not half.must_play)), *answer, Step("take-effect", side, subject=(card,)))


def score(play: Play, side: Side) -> None:
    hands.spend(play.now, side, "vp")
    play.now.event_vp += 1 if side == GERMAN else -1
    play.tell("scores", side)


def shift(now: Position, label: str, amount: int, once: str | None = None) -> None:
    battle = now.battle
    assert battle is not None
    shifts = (*battle.shifts, *[(label, amount)] * bool(amount))
    now.battle = replace(battle, shifts=shifts, used=battle.used | {once} if once else battle.used)


def move_stance(play: Play, by: int) -> None:
    box, now = play.box, play.now
    now.stance = max(0, min(now.stance + by, len(box.scenario.stance.boxes) - 1))
    play.tell("stance", number=now.stance)
    if now.stance > now.stance_reached and units.stance_has(box, now, "dynamo"):
        reserve.bring_on(play, sorted(box.having("dynamo")))
    now.stance_reached = max(now.stance, now.stance_reached)


@routine("take-effect")
def take_effect(play: Play, step: Step) -> None:
    box, now, side, (card,) = play.box, play.now, step.side, step.subject
    half = box.halves[side][card]
    if now.battle and half.effect in ("double", "ignore-terrain"):
        shift(now, half.name, 0, once=half.effect)
    elif now.battle and half.effect in IN_BATTLE:
        shift(now, half.name, half.amount if now.battle.side == side else -half.amount)
    elif half.effect == "intercept":
        now.agenda = now.agenda[1:]  # the air card's own effect
    elif half.effect == "stance":
        move_stance(play, half.amount)
        play.then(*hands.draws(side, cards=half.must_play), *[Step("must-plays", side)] * half.must_play)
    elif half.effect == "stop-land":
        now.no_actions |= set(_in_land(box, now, side, half.land))
    elif half.effect in ("prepared", "initiative", "unblock", "leopold"):
        now.effects |= {half.nation or half.effect}
        waiting = [unit for unit in sorted(box.having("gqg-tank")) if unit not in now.at and unit not in now.boxes]
        reserve.bring_on(play, waiting[: half.effect == "initiative"])
    elif half.effect in ("vive", "gelb"):
        now.discards -= {card}
        hands.give(now, ENEMY[side], card)
    play.then(*_sequel(box, now, side, half))


def _sequel(box: Box, now: Position, side: Side, half: Half) -> list[Step]:
    """The choices and draws that a card leads to."""
    enemy, mobile = ENEMY[side], tuple(unit for unit in units.on_map(box, now, side) if unit in box.mobile)
    sequels: dict[str, list[Step]] = {
        **{effect: [Step("stop", side, half.amount, (effect,))] for effect in _STOPS},
        "stop-mobile": [Step("stop", side, half.amount, ("stop-mobile",)), Step("halt", side)],
        "restore": [Step("restore", side, half.amount)],
        "leopold": [Step("restore", side, half.amount, (half.nation,))],
        "clear": [Step("clear", side, half.amount)],
        "staff": [Step("staff", side, half.amount)],
        "draw-markers": hands.draws(side, markers=half.amount),
        "vive": hands.draws(side, markers=half.amount),
        "gelb": [*hands.draws(side, markers=half.amount), Step("lose", side, 1, mobile)],
        "strafe": [Step("stop", side, half.amount, ("stop",)), Step("lose-marker", enemy)],
        "orders": [Step("lose-card", enemy, half.amount), *hands.replacement(enemy)] * (now.turn >= _ORDERS_FROM_TURN),
        "feint": [Step("feint", side, half.amount)],
        "aufrollen": [Step("aufrollen", side)],
        "evacuate": [Step("rescue", side, half.amount)],
    }
    return sequels.get(half.effect, [])


@routine("must-plays")
def must_plays(play: Play, step: Step) -> None:
    """A stance card that is drawn late waits for the next Strategic Phase."""
    for card in play.now.hands[step.side]:
        half = play.box.halves[step.side][card]
        if half.must_play and is_event(play.box, card) and not (step.subject and half.effect == "stance"):
            play.then(step)
            play_card(play, step.side, card)
            return


class Window(Decision, id="window"):
    """A chance to play one card."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return plays(box, now, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play_card(play, step.side, nouns[0])

    def finish(self, play: Play, step: Step) -> None:
        pass


class Intercept(Window, id="intercept"):
    pass


class AfterMovement(Window, id="after-movement"):
    pass


class Strategy(Window, id="strategy"):
    """The count is of the passes that would end it."""

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.then(Step("strategy", ENEMY[step.side], 2))
        play_card(play, step.side, nouns[0])

    def finish(self, play: Play, step: Step) -> None:
        play.then(Step("strategy", ENEMY[step.side], step.count - 1))


class Stop(Several, id="stop"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"stop {place}" for place in stoppable(box, now, step.side, step.subject[0])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        units.stop(play.now, nouns[0])
        play.tell("stops", step.side, place=nouns[0])
        play.again(step, less=1)


class Halt(Decision, id="halt"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return (
            ["use halt"] if "halt" in now.markers[step.side] and stoppable(box, now, step.side, "stop-mobile") else []
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        hands.spend(play.now, step.side, "halt")
        play.tell("uses", step.side, "halt")
        play.then(Step("stop", step.side, 1, ("stop-mobile",)))


class Clear(Several, id="clear"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return sorted({f"clear {now.at[unit]}" for unit in box.army[step.side] if unit in now.no_actions})

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.no_actions -= set(units.units_in(play.now, nouns[0]))
        play.tell("clears", step.side, place=nouns[0])
        play.again(step, less=1)


class Restore(Several, id="restore"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"improve {unit}" for unit in restorable(box, now, step.side, step.subject)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        reserve.improve(play, nouns[0])
        play.again(step, less=1)


class Staff(Decision, id="staff"):
    """Score a Combat VP! marker or, by finishing, draw markers."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return ["use vp"] * ("vp" in now.markers[step.side])

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        score(play, step.side)

    def finish(self, play: Play, step: Step) -> None:
        play.then(*hands.draws(step.side, markers=step.count))
