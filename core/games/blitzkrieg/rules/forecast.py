"""Looking ahead: the exact odds of each battle, the retreats after it, and the threats of the next turn."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.dice import FACES, wins_in_36
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, low_luck, planning, strategic
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.rules.events import Force
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State


class Odds(Struct, frozen=True):
    """The attacker's prospects in one battle."""

    area: str
    attack: Force
    defence: Force
    wins: int
    """On how many of the 36 throws the attacker wins."""
    breach_only: bool
    """Whether a win would only breach the Maginot Line."""

    @property
    def chance(self) -> float:
        return self.wins / THROWS

    @property
    def german_wins(self) -> int:
        """On how many of the 36 throws the Germans win, whether they attack or defend."""
        return self.wins if self.attack.side == GERMAN else THROWS - self.wins


class StagedMove(NamedTuple):
    """A move made without going on to the next step, so that the odds that it leaves can be worked out."""

    state: State
    area: str
    """The area whose battle it affects."""


class ComingArrival(NamedTuple):
    """The troop that arrives after the German arrows, and the areas that it may go to."""

    troop: str
    areas: list[str]


# The odds of battles


def stage(state: State, move: Move) -> StagedMove | None:
    """Makes a move that affects a battle, and nothing that follows from it. Returns None for any other move."""
    match move.split():
        case ["attack", troop, area]:
            return StagedMove(planning.attack(state, troop, area, None), area)
        case ["place", troop, area]:
            return StagedMove(planning.place(state, troop, area, None), area)
        case [_, area] if state.step == "schwerpunkt":
            return StagedMove(replace(state, schwerpunkt=area), area)
        case ["commit", troop]:
            return StagedMove(replace(state, committed=(*state.committed, troop)), state.at[troop])
        case ["roll", face]:
            return StagedMove(replace(state, rolls=(*state.rolls, int(face))), battle.area_of(state, len(state.rolls)))
    return None


def coming_arrival(index: Index, state: State) -> ComingArrival | None:
    """This turn's arrival, if there is one and the Germans are still placing arrows."""
    arrival = index.arrivals.get(state.turn)
    if arrival and planning.is_german_planning(state) and arrival.troop not in state.at:
        return ComingArrival(arrival.troop, planning.arrival_areas(index, state))
    return None


def with_certain_arrival(index: Index, state: State) -> State:
    """The state with the coming arrival already placed, if it has only one area to go to."""
    arrival = coming_arrival(index, state)
    if arrival and len(arrival.areas) == 1:
        return planning.place(state, arrival.troop, arrival.areas[0], None)
    return state


def _strongest_force(index: Index, state: State, area: str, side: Side) -> Force:
    troops = index.troops_in(state, area, side)
    if not troops:
        return battle.force(index, state, area, side, None)
    forces = [battle.force(index, state, area, side, troop) for troop in troops]
    return max(forces, key=lambda force: force.total)


def odds(index: Index, state: State, area: str) -> Odds:
    """The odds in an area, given the commits and rolls so far. A side yet to commit uses its strongest troop."""
    state = with_certain_arrival(index, state)
    committed: tuple[str | None, ...] = ()
    rolls: tuple[int, ...] = ()
    if area in state.battles:
        number = state.battles.index(area)
        committed = battle.entries_for(state.committed, number)
        rolls = battle.entries_for(state.rolls, number)

    forces = []
    for entry, side in enumerate((battle.attacker(state, area), controller(state, area))):
        if entry < len(committed):
            forces.append(battle.force(index, state, area, side, committed[entry]))
        else:
            forces.append(_strongest_force(index, state, area, side))
    attack, defence = forces
    wins = _winning_throws(attack.total - defence.total, rolls)
    return Odds(area, attack, defence, wins, battle.is_maginot_intact(state, area))


def _winning_throws(edge: int, rolls: tuple[int, ...]) -> int:
    """The attacker's chance in 36ths, given its net modifier and whichever of the battle's dice have been rolled."""
    if not rolls:
        return wins_in_36(edge)
    attack_die, *rolled_defence = rolls
    defence_dice = rolled_defence or FACES
    beaten = sum(attack_die + edge > die for die in defence_dice)
    return THROWS * beaten // len(defence_dice)


def battles(index: Index, state: State) -> list[Odds]:
    """The odds of each battle that is still to be settled this turn."""
    if state.step in ("retreat", "march", "over"):
        return []
    state = with_certain_arrival(index, state)
    return [odds(index, state, area) for area in planning.battle_areas(index, state)]


def low_luck_chances(index: Index, state: State) -> dict[low_luck.GermanWins, float]:
    """The chance of each way that the `battles` can go together under low luck, given any dice rolled so far."""
    before_dice = [odds.german_wins for odds in battles(index, replace(state, rolls=()))]
    after_dice = [odds.german_wins for odds in battles(index, state)]
    weights = {}
    for german_wins, offsets in low_luck.outcomes(before_dice).items():
        weight: float = offsets
        # By Bayes' rule, a battle's dice make each of its results likelier by the same ratio as with ordinary luck.
        for is_win, before, after in zip(german_wins, before_dice, after_dice, strict=True):
            weight *= after / before if is_win else (THROWS - after) / (THROWS - before)
        if weight:
            weights[german_wins] = weight
    total = sum(weights.values())
    return {german_wins: weight / total for german_wins, weight in weights.items()}


# Retreats


def after_retreats(index: Index, state: State) -> State:
    """The state once both sides have retreated as a careful player would, and trapped troops are captured."""
    for side in SIDES:
        exits: dict[str, list[str]] = {}
        for move in strategic.retreats(index, state, side):
            _, troop, area = move.split()
            exits.setdefault(troop, []).append(area)
        while exits:
            troop = min(exits, key=lambda troop: len(exits[troop]))
            area = _safest_exit(index, state, troop, exits.pop(troop), exits)
            state = strategic.retreat(state, troop, area, None)
            is_wanted = any(area in areas for areas in exits.values())
            if is_wanted and area in index.full_areas(state, side):
                exits = _without_exit(exits, area)
    return strategic.capture_trapped(index, state, None)


def _safest_exit(index: Index, state: State, troop: str, areas: list[str], others: dict[str, list[str]]) -> str:
    """The best of a troop's ways out: one in supply, and then one that the other beaten troops need least."""
    if len(areas) == 1:
        return areas[0]
    supplied = index.supplied_areas(state.german_areas, index.troops[troop].nation)

    def drawbacks(area: str) -> tuple[bool, int, str]:
        rivals = sum(area in exits for exits in others.values())
        return area not in supplied, rivals, area

    return min(areas, key=drawbacks)


def _without_exit(exits: dict[str, list[str]], full_area: str) -> dict[str, list[str]]:
    """Each troop's ways out once an area is full. A troop that has none left is dropped."""
    remaining = {}
    for troop, areas in exits.items():
        still_open = [area for area in areas if area != full_area]
        if still_open:
            remaining[troop] = still_open
    return remaining


# Next turn


def next_turn(index: Index, state: State) -> State:
    """The start of the next turn, from a state after the retreats, if nobody marches any more."""
    state = strategic.evacuate(index, state, None)
    state = strategic.lift_manstein(index, state, None)
    return replace(state, turn=state.turn + 1, step="arrows", mover=GERMAN, spent=frozenset())


def threats(index: Index, state: State, side: Side) -> list[Odds]:
    """The odds of every attack that a side could make next turn, from a state after the retreats."""
    if index.is_last_turn(state):
        return []
    return open_attacks(index, next_turn(index, state), side)


def open_attacks(index: Index, state: State, side: Side) -> list[Odds]:
    """The odds of every attack that a side could yet make this turn, from a state in the Planning Phase."""
    found = []
    if planning.has_arrows(index, side, state.turn):
        for move in planning.attacks(index, state, side):
            _, troop, area = move.split()
            found.append(odds(index, planning.attack(state, troop, area, None), area))
    arrival = coming_arrival(index, state) if side == ALLIED else None
    if arrival:
        for area in arrival.areas:
            if area in state.german_areas:
                found.append(odds(index, planning.place(state, arrival.troop, area, None), area))
    return found


def supply_chokepoints(index: Index, state: State, side: Side) -> dict[str, list[str]]:
    """The areas open to attack next turn whose loss alone would cut off troops of a side, each with those troops."""
    if state.turn + 1 >= index.scenario.turns:
        return {}  # supply lost on the last turn costs nothing
    threatened = {threat.area for threat in threats(index, state, ENEMY[side])}
    state = strategic.evacuate(index, state, None)
    already_cut_off = strategic.cut_off_troops(index, state)
    chokepoints = {}
    for area in index.areas:
        if area not in threatened:
            continue
        after_loss = replace(state, german_areas=state.german_areas ^ {area})
        newly_cut_off = strategic.cut_off_troops(index, after_loss) - already_cut_off
        troops = [troop for troop in index.army[side] if troop in newly_cut_off and state.at[troop] != area]
        if troops:
            chokepoints[area] = troops
    return chokepoints
