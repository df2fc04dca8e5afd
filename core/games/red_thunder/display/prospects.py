"""What a move may bring about: the areas at stake, their odds, and the front that a win would leave."""

from collections.abc import Iterator

from maproom.core.display.prospects import Prospect, Wording, fact, gain, risk
from maproom.core.engine.english import series
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_thunder.display.ground import throws_counted
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import arrows, control, pins, victory
from maproom.core.games.red_thunder.rules.ground import ground_of
from maproom.core.games.red_thunder.rules.odds import battle_odds, best_bonus_area
from maproom.core.games.red_thunder.scenario import ENEMY, Stance
from maproom.core.games.red_thunder.state import Battle, State

PLAYS_FOR = Wording("plays for {this}, not {other}", "plays for {this}")
GAINS = Wording("gains {this}, not {other}", "gains {this}")
RISKS = Wording("risks only {this}, not {other}", "risks no VP, instead of {other}")
LOSES = risk("losing {what}")
COUNTERATTACKS = gain("takes {what} by counterattack")
# In these, {where} is "a win " for what depends on a battle, and is otherwise empty.
LEADS = fact("{where}takes the lead")
SURROUNDS = fact("{where}surrounds {what}, from which no attack can then start")
IS_SURROUNDED = fact("avoids leaving {what} surrounded")
OPENS = fact("{where}opens {what} to attack")
SHIELDS = fact("{where}puts {what} out of the enemy's reach")
NEXT_ATTACK = Wording("{where}sets up an attack worth {this}, not {other}", "{where}sets up an attack worth {this}")
ENEMY_ATTACK = Wording(
    "{where}holds the enemy's best attack to {this}, not {other}", "{where}leaves the enemy no attack"
)
FRONT = Wording(
    "{where}cuts the enemy's lines of attack from {other} to {this}", "{where}leaves the enemy no way to attack"
)
FROM_SALIENT = fact("avoids attacking from {what}, a salient")
INTO_BIG_CITY = fact("avoids a battle for {what}, a big city")
STRIKES_SALIENT = fact("strikes at the flanks of {what}, a salient")
DIGS_IN = fact("digs in at {what}, a big city")
OPEN_IF_LOST = fact("keeps {what} covered, even if the attack is thrown back")

# What things are worth, roughly in VP. These only decide which reason is given first.
_ORIGIN_SHARE = 0.5  # an origin falls less often than a target
_LEAD = 1.5
_GROUND = 2.0
_SURROUNDING = 1.0
_NEXT_BATTLE_SHARE = 0.3
_REACH_SHARE = 0.2
_ARROW = 0.05


def prospects(index: Index, state: State, move: Move) -> Iterator[Prospect]:
    """The mover's prospects after a legal move."""
    side = state.mover
    assert side is not None
    match move.split():
        case ["attack", origin, target]:
            yield from _attack_prospects(index, state, side, origin, target)
        case ["stance", stance] if state.current and not index.at_tables:
            yield from _stance_prospects(index, state, state.current, index.stances[stance])
        case ["take", area]:
            yield _stake(index, GAINS, [area], 1)
            yield from _front_prospects(index, side, state, control.flip(state, area), "")
        case ["done"]:
            yield from _front_prospects(index, side, state, state, "")


def _named(index: Index, areas: list[str]) -> str:
    """Such as "Kassel and Fulda (5 VP)"."""
    return f"{series(index.areas[area].name for area in areas)} ({_vp(index, areas)} VP)"


def _vp(index: Index, areas: list[str]) -> int:
    return sum(index.areas[area].vp for area in areas)


def _stake(index: Index, wording: Wording, areas: list[str], worth: float) -> Prospect:
    return Prospect(wording, "", _vp(index, areas), worth, figure=_named(index, areas))


def _winnings(index: Index, state: State, attacker: Side, target: str) -> list[str]:
    """The target, and the richest area that could be taken with it."""
    bonus_area = best_bonus_area(index, state, attacker, target)
    return [target, bonus_area] if bonus_area else [target]


def _attack_prospects(index: Index, state: State, side: Side, origin: str, target: str) -> Iterator[Prospect]:
    winnings = _winnings(index, state, side, target)
    yield _stake(index, PLAYS_FOR, winnings, 1)
    yield _stake(index, RISKS, [origin], -_ORIGIN_SHARE)
    ground = ground_of(index, state, origin, target)
    if ground.salient:
        yield Prospect(FROM_SALIENT, index.areas[origin].name, 1, -_GROUND)
    if ground.big_city:
        yield Prospect(INTO_BIG_CITY, index.areas[target].name, 1, -_GROUND)
    won = state
    for area in winnings:
        won = control.flip(won, area)
    won = pins.award(won, pins.next_free(state), side)
    yield from _front_prospects(index, side, state, won, "a win ")
    if pins.is_any_free(won):
        reached = _targets(index, state, ENEMY[side])
        for area in _targets(index, control.flip(state, origin), ENEMY[side]):
            if area not in reached:
                value = _ORIGIN_SHARE * _REACH_SHARE * index.areas[area].vp
                yield Prospect(OPEN_IF_LOST, _named(index, [area]), 1, -value)


def _stance_prospects(index: Index, state: State, battle: Battle, stance: Stance) -> Iterator[Prospect]:
    ground = ground_of(index, state, battle.origin, battle.target)
    if stance.ground and stance.ground.salient and ground.salient:
        yield Prospect(STRIKES_SALIENT, index.areas[battle.origin].name, 1, _GROUND)
    if stance.ground and stance.ground.big_city and ground.big_city:
        yield Prospect(DIGS_IN, index.areas[battle.target].name, 1, _GROUND)
    odds = battle_odds(index, stance, ground)
    throws = throws_counted(index, odds)
    at_stake = _winnings(index, state, battle.attacker, battle.target)
    yield Prospect(LOSES, _named(index, at_stake), odds.attacker_wins / throws, -_vp(index, at_stake) - _ARROW)
    origin = [battle.origin]
    yield Prospect(COUNTERATTACKS, _named(index, origin), odds.origin_falls / throws, _vp(index, origin) + _ARROW)


def _targets(index: Index, state: State, side: Side) -> list[str]:
    return list(dict.fromkeys(arrow.target for arrow in arrows.legal_arrows(index, state, side)))


def _front_prospects(index: Index, side: Side, before: State, after: State, lead_in: str) -> Iterator[Prospect]:
    """What has changed along the front. `lead_in` says what it depends on."""
    if victory.standing(index, after).winner == side and victory.standing(index, before).winner != side:
        yield Prospect(LEADS, "", 1, _LEAD, place=lead_in)
    if not pins.is_any_free(after):
        return
    for area in index.areas:
        if control.is_surrounded(index, after, area) and not control.is_surrounded(index, before, area):
            name = index.areas[area].name
            if control.controller(after, area) == side:
                yield Prospect(IS_SURROUNDED, name, 1, -_SURROUNDING)
            else:
                yield Prospect(SURROUNDS, name, 1, _SURROUNDING, place=lead_in)
    yield from _reach_prospects(index, side, before, after, lead_in)

    for attacker, wording, sign in ((side, NEXT_ATTACK, 1), (ENEMY[side], ENEMY_ATTACK, -1)):
        stakes = [_vp(index, _winnings(index, after, attacker, area)) for area in _targets(index, after, attacker)]
        if stakes:
            most = max(stakes)
            yield Prospect(wording, "", most, sign * _NEXT_BATTLE_SHARE, figure=f"{most} VP", place=lead_in)
    ways = len(arrows.legal_arrows(index, after, ENEMY[side]))
    yield Prospect(FRONT, "", ways, -_ARROW, figure=str(ways), place=lead_in)


def _reach_prospects(index: Index, side: Side, before: State, after: State, lead_in: str) -> Iterator[Prospect]:
    """The areas that have come within either side's reach, or gone out of the enemy's."""
    our_targets = _targets(index, before, side)
    for area in _targets(index, after, side):
        if area not in our_targets:
            value = _REACH_SHARE * index.areas[area].vp
            yield Prospect(OPENS, _named(index, [area]), 1, value, place=lead_in)
    were_open = _targets(index, before, ENEMY[side])
    are_open = _targets(index, after, ENEMY[side])
    for area in were_open:
        if area not in are_open:
            value = _REACH_SHARE * index.areas[area].vp
            yield Prospect(SHIELDS, _named(index, [area]), 1, value, place=lead_in)
