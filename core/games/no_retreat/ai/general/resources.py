"""How a general spends cards and markers: in battle, on replacements, and on withdrawals and evacuations."""

from collections.abc import Mapping

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.attacks import Attacks, expected
from maproom.core.games.no_retreat.rules import battles, evacuation, forecast, retreats, units
from maproom.core.games.no_retreat.rules.odds import RETREATS
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Battle
from maproom.core.games.no_retreat.view import View

# In VP, while there is time to spend them on something else
_CARD = {GERMAN: 0.16, ALLIED: 0.2}
_MARKER = 0.07
_AIRBORNE = 0.18
_TURN_OF_MARCHING = 0.3  # which a unit gives up by going to the Reserve
_LEAST_GAIN = 0.01

# Shares of a unit's service
_REBUILT_SHARE = 0.7  # it comes back reduced, and late
_IMPROVED_SHARE = 0.35

_FACES = 6
_KEEP = Choice(FINISH, "keeps the cards and markers for a better use")


def _best(gains: Mapping[Choice, float]) -> Choice:
    return max(gains, key=gains.__getitem__)


def _nouns_of(situation: Situation[View], verb: str) -> list[str]:
    return [move.split()[1] for move in situation.moves if move.startswith(verb)]


def card_cost(appraisal: Appraisal) -> float:
    return _CARD[appraisal.side] if appraisal.stakes.turns_left else 0


def commit(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """The card or marker that changes the battle by most more than it costs."""
    index = appraisal.index
    position = appraisal.position
    battle = battles.current(position)
    attacks = Attacks(index, position, battle.side, appraisal.stakes)
    values = []
    for place in battle.hexes:
        trapped = not retreats.can_retreat(index, position, units.units_in(position, place)[0])
        values.append(attacks.values(place, battle.units, trapped))

    def own_value(fought: Battle) -> float:
        assert fought.table is not None
        results = battles.odds_of(index, position, fought, fought.table).results
        value = sum(expected(by_result, results) for by_result in values)
        return value if fought.side == appraisal.side else -value

    gains = {_KEEP: own_value(battle) + _LEAST_GAIN}
    for move in situation.moves:
        after = forecast.battle_after(index, position, move)
        if after and move != FINISH:
            reason = _change_of_odds(appraisal, battle, after.battle)
            gains[Choice(move, reason)] = own_value(after.battle) - _commit_cost(appraisal, move)
    return _best(gains)


def _change_of_odds(appraisal: Appraisal, before: Battle, after: Battle) -> str:
    def chance(battle: Battle) -> float:
        assert battle.table is not None
        return battles.odds_of(appraisal.index, appraisal.position, battle, battle.table).chance(*RETREATS, "DE")

    is_attacker = before.side == appraisal.side
    if chance(before) == chance(after):
        return "makes the likely losses fall more on the enemy"
    aim = "raises the chance of clearing" if is_attacker else "cuts the chance of losing"
    return f"{aim} the hex from {chance(before):.0%} to {chance(after):.0%}"


def _commit_cost(appraisal: Appraisal, move: Move) -> float:
    if move.startswith("play"):
        return card_cost(appraisal)
    return (_AIRBORNE if move == "use airborne" else _MARKER) * appraisal.stakes.use_left


def organize(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """The replacement that is worth most. The Allies keep the cards that would do more by evacuating units."""
    gains = {_KEEP: max(_LEAST_GAIN, card_cost(appraisal), _last_cards_use(appraisal))}
    for unit in _nouns_of(situation, "improve"):
        gain = _IMPROVED_SHARE * appraisal.stakes.service(unit) + 2 * _LEAST_GAIN
        gains[Choice(f"improve {unit}", "its full strength will do more than the cards would")] = gain
    for unit in _nouns_of(situation, "rebuild"):
        reason = "there is time for it to return and do more than the card would"
        gains[Choice(f"rebuild {unit}", reason)] = _rebuilding_gain(appraisal, unit)
    return _best(gains)


def _rebuilding_gain(appraisal: Appraisal, unit: str) -> float:
    index = appraisal.index
    position = appraisal.position
    cities = appraisal.held & ~units.out_of_bounds(index, position, unit)
    cities &= ~index.board.in_or_beside(appraisal.enemies)
    if unit in position.lost_at:
        cities &= index.board.bit[position.lost_at[unit]]
    if not cities:  # it could not come on, and would fill the Reserve
        return 0
    gain = _REBUILT_SHARE * appraisal.stakes.service(unit) + _CARD[appraisal.side]
    if unit in index.panzers:
        gain -= index.scenario.victory.panzer_destroyed
    return gain


def _last_cards_use(appraisal: Appraisal) -> float:
    """What an evacuation would gain by the last card in hand, if there are units enough waiting for them all."""
    if appraisal.side == GERMAN:
        return 0
    waiting = evacuation.evacuees(appraisal.index, appraisal.position)
    paying = [unit for unit in waiting if not evacuation.is_free(appraisal.index, appraisal.position, unit)]
    cards = len(appraisal.position.hands[ALLIED])
    if not 0 < cards <= len(paying):
        return 0
    gains = sorted((_leaving_gain(appraisal, unit) for unit in paying), reverse=True)
    return gains[cards - 1] * _chance_to_leave(appraisal)


def _chance_to_leave(appraisal: Appraisal) -> float:
    return (_FACES + 1 - appraisal.index.limits.evacuation) / _FACES


def _leaving_gain(appraisal: Appraisal, unit: str) -> float:
    return appraisal.bearings.evacuation_gain(unit) - _gap_left(appraisal, unit)


def _gap_left(appraisal: Appraisal, unit: str) -> float:
    """How much more the enemy's next turn could cost, without a unit. Less than 0 if it is itself in danger."""
    layout = appraisal.layout()
    exposure = appraisal.exposure(layout)
    layout.lift(unit)
    return appraisal.exposure(layout) - exposure


def evacuate(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """The evacuation that is worth most, if any is worth its card."""
    gains = {_KEEP: _LEAST_GAIN} if FINISH in situation.moves else {}
    is_by_card = appraisal.position.agenda[0].name == "rescue"
    for unit in _nouns_of(situation, "evacuate"):
        gain = _leaving_gain(appraisal, unit)
        if not is_by_card and not evacuation.is_free(appraisal.index, appraisal.position, unit):
            gain = gain * _chance_to_leave(appraisal) - card_cost(appraisal)
        gains[Choice(f"evacuate {unit}", "its point is worth more than what it could still do here")] = gain
    return _best(gains)


def rescue_card(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """The play of a card that evacuates units with no roll, if one is legal and some unit would gain by it."""
    for card in _nouns_of(situation, "play"):
        if appraisal.index.halves[appraisal.side][card].effect == "evacuate":
            waiting = evacuation.evacuees(appraisal.index, appraisal.position)
            if any(_leaving_gain(appraisal, unit) > 0 for unit in waiting):
                return Choice(f"play {card}", "units are waiting to leave, and this way no roll can fail")
    return None


def withdraw(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """The withdrawal of a unit that would get to the front much sooner by way of the Reserve."""
    index = appraisal.index
    position = appraisal.position
    entries = list(index.board.hexes(appraisal.held & ~units.zoc(index, position, ENEMY[appraisal.side])))
    for unit in _nouns_of(situation, "withdraw"):
        bearing = appraisal.bearings.of(unit, position.at[unit])
        best = max((appraisal.bearings.of(unit, place) for place in entries), default=bearing)
        gain = best - bearing - _TURN_OF_MARCHING - card_cost(appraisal)
        if unit not in index.mobile and gain > 0 and gain > _gap_left(appraisal, unit):
            return Choice(f"withdraw {unit}", "reaches the front sooner by way of the Reserve")
    return None
