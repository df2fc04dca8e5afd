"""When a card can be played, and what it does."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import ARMOUR, Index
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


def is_event(index: Index, card: str) -> bool:
    """An Alternate Event may be only a discard."""
    return index.special.alternate_events or int(card) not in index.scenario.deck.alternate


def plays(index: Index, position: Position, step: Step) -> list[Move]:
    side = step.side
    return [
        f"play {card}"
        for card in position.hands[side]
        for half in [index.halves[side][card]]
        if half.effect in _PLAYED_IN[step.name] and not half.must_play and is_event(index, card)
        if len(position.markers[side]) >= half.cost
        and not (half.air and position.bad_weather)
        and _has_effect(index, position, side, half)
    ]


def _has_effect(index: Index, position: Position, side: Side, half: Half) -> bool:
    from maproom.core.games.no_retreat.rules.movement import aufrollen_steps  # it offers cards in turn

    if position.battle and half.effect in IN_BATTLE:
        return _fits_battle(index, position, side, half)
    tests: dict[str, Callable[[], object]] = {
        "restore": lambda: restorable(index, position, side, ()),
        "clear": lambda: position.no_actions.intersection(index.army[side]),
        "score": lambda: "vp" in position.markers[side] and len(position.markers[side]) > half.cost,
        "stance": lambda: 0 <= position.stance + half.amount < len(index.scenario.stance.boxes),
        "stop-land": lambda: _in_land(index, position, side, half.land),
        "aufrollen": lambda: aufrollen_steps(index, position),
        "evacuate": lambda: reserve.evacuees(index, position),
        "unblock": lambda: position.blitzing and "unblock" not in position.effects,
        **dict.fromkeys(_STOPS, lambda: stoppable(index, position, side, half.effect)),
    }
    return bool(tests.get(half.effect, lambda: True)())


def _fits_battle(index: Index, position: Position, side: Side, half: Half) -> bool:
    battle = position.battle
    assert battle is not None
    attacking = battle.side == side
    ours = battle.units if attacking else units.units_in(position, *battle.hexes)
    needs = {
        None: True,
        "second-leader": side in position.replaced,
        "rommel": not index.having("rommel").isdisjoint(ours),
        "tanks": any(index.units[unit].kind in ARMOUR for unit in battle.units),
        "main-nation": any(index.nation[unit].role == "main" for unit in ours),
        "city": any(place in position.cities for place in battle.hexes),
    }
    role = half.effect == "either" or attacking == (half.effect not in ("defend", "double"))
    return role and needs[half.needs] and half.effect not in battle.used


def restorable(index: Index, position: Position, side: Side, nations: Sequence[str]) -> list[str]:
    return [
        u
        for u in units.on_map(index, position, side)
        if u in position.reduced and (not nations or index.units[u].nation in nations)
    ]


def stoppable(index: Index, position: Position, side: Side, effect: str) -> list[str]:
    """The enemy hexes that a side could give No Actions."""
    front = units.zoc(index, position, side) if effect == "stop-rear" else 0
    able = (
        u for u in units.at_war(index, position, ENEMY[side]) if u not in position.no_actions and u not in index.forts
    )
    hexes = {position.at[unit] for unit in able if effect != "stop-mobile" or unit in index.mobile}
    return sorted(place for place in hexes if not index.board.bit[place] & front)


def _in_land(index: Index, position: Position, side: Side, land: str) -> list[str]:
    return [
        unit for unit in units.on_map(index, position, ENEMY[side]) if index.board.words[position.at[unit]][0] in land
    ]


def play_card(play: Play, side: Side, card: str) -> None:
    half = play.index.halves[side][card]
    hands.give_up(play.position, side, card)
    play.tell("plays", side, card)
    if half.effect == "score":
        score(play, side)
    answer = [Step("intercept", ALLIED)] if half.air and side == GERMAN else []
    play.then(Step("pay", side, half.cost * (not half.must_play)), *answer, Step("take-effect", side, subject=(card,)))


def score(play: Play, side: Side) -> None:
    hands.spend(play.position, side, "vp")
    play.position.event_vp += 1 if side == GERMAN else -1
    play.tell("scores", side)


def shift(position: Position, label: str, amount: int, once: str | None = None) -> None:
    battle = position.battle
    assert battle is not None
    shifts = (*battle.shifts, *[(label, amount)] * bool(amount))
    position.battle = replace(battle, shifts=shifts, used=battle.used | {once} if once else battle.used)


def move_stance(play: Play, by: int) -> None:
    index, position = play.index, play.position
    position.stance = max(0, min(position.stance + by, len(index.scenario.stance.boxes) - 1))
    play.tell("stance", number=position.stance)
    if position.stance > position.stance_reached and units.stance_has(index, position, "dynamo"):
        reserve.bring_on(play, sorted(index.having("dynamo")))
    position.stance_reached = max(position.stance, position.stance_reached)


@routine("take-effect")
def take_effect(play: Play, step: Step) -> None:
    index, position, side, (card,) = play.index, play.position, step.side, step.subject
    half = index.halves[side][card]
    if position.battle and half.effect in ("double", "ignore-terrain"):
        shift(position, half.name, 0, once=half.effect)
    elif position.battle and half.effect in IN_BATTLE:
        shift(position, half.name, half.amount if position.battle.side == side else -half.amount)
    elif half.effect == "intercept":
        position.agenda = position.agenda[1:]  # the air card's own effect
    elif half.effect == "stance":
        move_stance(play, half.amount)
        play.then(*hands.draws(side, cards=half.must_play), *[Step("must-plays", side)] * half.must_play)
    elif half.effect == "stop-land":
        position.no_actions |= set(_in_land(index, position, side, half.land))
    elif half.effect in ("prepared", "initiative", "unblock", "leopold"):
        position.effects |= {half.nation or half.effect}
        waiting = [
            unit for unit in sorted(index.having("gqg-tank")) if unit not in position.at and unit not in position.boxes
        ]
        reserve.bring_on(play, waiting[: half.effect == "initiative"])
    elif half.effect in ("vive", "gelb"):
        position.discards -= {card}
        hands.give(position, ENEMY[side], card)
    play.then(*_sequel(index, position, side, half))


def _sequel(index: Index, position: Position, side: Side, half: Half) -> list[Step]:
    """The choices and draws that a card leads to."""
    enemy, mobile = ENEMY[side], tuple(unit for unit in units.on_map(index, position, side) if unit in index.mobile)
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
        "orders": [Step("lose-card", enemy, half.amount), *hands.replacement(enemy)]
        * (position.turn >= _ORDERS_FROM_TURN),
        "feint": [Step("feint", side, half.amount)],
        "aufrollen": [Step("aufrollen", side)],
        "evacuate": [Step("rescue", side, half.amount)],
    }
    return sequels.get(half.effect, [])


@routine("must-plays")
def must_plays(play: Play, step: Step) -> None:
    """A stance card that is drawn late waits for the next Strategic Phase."""
    for card in play.position.hands[step.side]:
        half = play.index.halves[step.side][card]
        if half.must_play and is_event(play.index, card) and not (step.subject and half.effect == "stance"):
            play.then(step)
            play_card(play, step.side, card)
            return


class Window(Decision, id="window"):
    """A chance to play one card."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return plays(index, position, step)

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
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"stop {place}" for place in stoppable(index, position, step.side, step.subject[0])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        units.stop(play.position, nouns[0])
        play.tell("stops", step.side, place=nouns[0])
        play.again(step, less=1)


class Halt(Decision, id="halt"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return (
            ["use halt"]
            if "halt" in position.markers[step.side] and stoppable(index, position, step.side, "stop-mobile")
            else []
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        hands.spend(play.position, step.side, "halt")
        play.tell("uses", step.side, "halt")
        play.then(Step("stop", step.side, 1, ("stop-mobile",)))


class Clear(Several, id="clear"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return sorted({f"clear {position.at[unit]}" for unit in index.army[step.side] if unit in position.no_actions})

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.no_actions -= set(units.units_in(play.position, nouns[0]))
        play.tell("clears", step.side, place=nouns[0])
        play.again(step, less=1)


class Restore(Several, id="restore"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"improve {unit}" for unit in restorable(index, position, step.side, step.subject)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        reserve.improve(play, nouns[0])
        play.again(step, less=1)


class Staff(Decision, id="staff"):
    """Score a Combat VP! marker or, by finishing, draw markers."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return ["use vp"] * ("vp" in position.markers[step.side])

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        score(play, step.side)

    def finish(self, play: Play, step: Step) -> None:
        play.then(*hands.draws(step.side, markers=step.count))
