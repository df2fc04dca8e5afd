"""The sequence of play: the legal moves at each step, and what they lead to.

A battle goes through these steps:

    initiative      a die decides who attacks, unless the pin's block always gives the arrow to the Pact
    arrow           the attacker chooses an origin and a target
    stance          the defender chooses a stance
    battle          each side rolls a die, the attacker first
    bonus           if the Pact attacked and won, it may take one more area
    counterattack   if the defender won, it rolls to take the origin

At real tables there is no `battle` step. The campaign rests at `tables`, where chance starts a new battle or reports
the result of an open one, so several can be under way at once.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.dice import ROLLS
from maproom.core.engine.game import CHANCE, FINISH, Move, Side, Tell
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import arrows, control, events, pins
from maproom.core.games.red_thunder.rules.ground import defenders_edge, ground_of
from maproom.core.games.red_thunder.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_thunder.state import Battle, State

NOBODY = "nobody"
WINNERS = (PACT, NATO, NOBODY)
"""The last word of a `result` move."""


def start(index: Index) -> State:
    """The state in which a campaign opens."""
    set_up = State(
        step="tables",
        mover=CHANCE,
        pact_areas=frozenset(index.scenario.pact_areas),
        pins=(None,) * len(index.blocks),
    )
    return _next_battle(index, set_up, None)


def resume(index: Index, state: State) -> State:
    """A state with the same areas and pins, in which every battle that was under way is called off."""
    return _next_battle(index, replace(state, open=()), None)


def legal_moves(index: Index, state: State) -> Sequence[Move]:
    """Every legal move, in a repeatable order."""
    if state.step == "over":
        return ()
    if state.step == "tables":
        return _table_moves(index, state)
    if state.step == "arrow":
        side = PACT if state.mover == PACT else NATO
        return [f"attack {origin} {target}" for origin, target in arrows.legal_arrows(index, state, side)]
    if state.step == "stance":
        return [f"stance {stance}" for stance in index.legal_stances]
    if state.step == "bonus" and state.current:
        takes = [f"take {area}" for area in control.neighbours(index, state, state.current.target, NATO)]
        return [*takes, FINISH]
    return ROLLS


def _table_moves(index: Index, state: State) -> list[Move]:
    moves = []
    if arrows.can_start_battle(index, state):
        moves.append("start")
    for battle in state.open:
        moves += [f"result {battle.pin} {winner}" for winner in WINNERS]
    moves.append("end")
    return moves


def apply(index: Index, state: State, move: Move, tell: Tell) -> State:
    """The state after a move, which must be legal."""
    battle = state.current
    match move.split():
        case ["start"]:
            return _take_pin(index, state, tell)
        case ["attack", origin, target]:
            return _place_arrow(state, origin, target, tell)
        case ["stance", stance] if battle:
            return _choose_stance(index, state, replace(battle, stance=stance), tell)
        case ["roll", die] if battle and state.step == "battle":
            return _roll_for_battle(index, state, battle, int(die), tell)
        case ["roll", die] if battle:
            return _roll_for_counterattack(index, state, battle, int(die), tell)
        case ["roll", die]:
            return _roll_for_initiative(index, state, int(die), tell)
        case ["result", pin, winner]:
            return _report_result(index, state, int(pin), winner, tell)
        case ["take", area]:
            return _next_battle(index, control.capture(state, PACT, area, tell), tell)
        case ["end"]:
            return replace(state, step="over", mover=None, open=())
        case _:  # the Pact declines its bonus area
            return _next_battle(index, state, tell)


def _next_battle(index: Index, state: State, tell: Tell) -> State:
    """Puts the current battle aside, and goes on to another, to the tables, or to the end of the campaign."""
    state = replace(state, current=None, attack_die=None)
    if not state.open and not arrows.can_start_battle(index, state):
        return replace(state, step="over", mover=None)
    if index.at_tables:
        return replace(state, step="tables", mover=CHANCE)
    return _take_pin(index, state, tell)


def _take_pin(index: Index, state: State, tell: Tell) -> State:
    pin = pins.next_free(state)
    if tell:
        tell(events.PinTaken(pin))
    if index.blocks[pin].pact_always_attacks:
        return _offer_arrow(index, state, PACT, tell)
    return replace(state, step="initiative", mover=CHANCE)


def _roll_for_initiative(index: Index, state: State, die: int, tell: Tell) -> State:
    needed = index.blocks[pins.next_free(state)].pact_arrow
    side = PACT if die >= needed else NATO
    if tell:
        tell(events.InitiativeRolled(die, needed, side))
    return _offer_arrow(index, state, side, tell)


def _offer_arrow(index: Index, state: State, side: Side, tell: Tell) -> State:
    """Gives the arrow to a side or, if it has nowhere to put one, to its enemy."""
    if not arrows.legal_arrows(index, state, side):
        if tell:
            tell(events.ArrowPassed(side))
        side = ENEMY[side]
    return replace(state, step="arrow", mover=side)


def _place_arrow(state: State, origin: str, target: str, tell: Tell) -> State:
    battle = Battle(pins.next_free(state), control.controller(state, origin), origin, target)
    if tell:
        tell(events.ArrowPlaced(battle))
    return replace(state, step="stance", mover=ENEMY[battle.attacker], current=battle)


def _choose_stance(index: Index, state: State, battle: Battle, tell: Tell) -> State:
    if tell:
        tell(events.StanceChosen(battle))
    if index.at_tables:
        return _next_battle(index, replace(state, open=(*state.open, battle)), tell)
    return replace(state, step="battle", mover=CHANCE, current=battle)


def _roll_for_battle(index: Index, state: State, battle: Battle, die: int, tell: Tell) -> State:
    if state.attack_die is None:
        return replace(state, attack_die=die)

    ground = ground_of(index, state, battle.origin, battle.target)
    edge = defenders_edge(index, index.stance_of(battle), ground)
    attack = state.attack_die
    defence = die + edge.bonus
    if attack > defence:
        winner = battle.attacker
    elif defence > attack or edge.wins_ties:
        winner = ENEMY[battle.attacker]
    else:
        winner = None
    if tell:
        tell(events.BattleEnded(battle, winner, dice=(attack, die), ground=ground))
    return _end_battle(index, replace(state, attack_die=None), battle, winner, tell)


def _report_result(index: Index, state: State, pin: int, reported_winner: str, tell: Tell) -> State:
    battle = next(battle for battle in state.open if battle.pin == pin)
    still_open = tuple(other for other in state.open if other != battle)
    winner = None if reported_winner == NOBODY else reported_winner
    if tell:
        tell(events.BattleEnded(battle, winner, dice=None))
    return _end_battle(index, replace(state, open=still_open), battle, winner, tell)


def _end_battle(index: Index, state: State, battle: Battle, winner: Side | None, tell: Tell) -> State:
    if winner is None:
        return _next_battle(index, state, tell)
    state = pins.award(state, battle.pin, winner)
    if winner != battle.attacker:
        return replace(state, step="counterattack", mover=CHANCE, current=battle)
    state = control.capture(state, winner, battle.target, tell)
    if winner == PACT:
        return replace(state, step="bonus", mover=PACT, current=battle)
    return _next_battle(index, state, tell)


def _roll_for_counterattack(index: Index, state: State, battle: Battle, die: int, tell: Tell) -> State:
    needed = index.stance_of(battle).captures
    if tell:
        tell(events.CounterattackRolled(battle, die, needed))
    if die >= needed:
        state = control.capture(state, ENEMY[battle.attacker], battle.origin, tell)
    return _next_battle(index, state, tell)
