"""What cards and Initiative Markers are worth to the cadet, in VP."""

from collections.abc import Sequence

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import CardHalf
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN

MARKER_VALUES = {"vp": 0.4, "surrender": 0.5, "blitzkrieg": 0.2, "blitz": 0.12, "hold": 0.1, "shock": 0.05}
"""Any other marker is good only to pay with."""
_EFFECT_VALUES = {
    "score": 0.6,
    "staff": 0.6,
    "evacuate": 0.5,
    "stop-mobile": 0.5,
    "stop-land": 0.4,
    "draw-markers": 0.3,
    "mobilize": 0.3,
    "restore": 0.3,
    "double": 0.3,
    "stop": 0.25,
    "stop-rear": 0.2,
    "intercept": 0.2,
    "clear": 0.15,
    "attack": 0.15,
    "defend": 0.15,
    "either": 0.15,
    "ignore-terrain": 0.15,
    "initiative": 0.1,
}
_OTHER_EFFECT = -0.01  # the cadet has no use for it
_SHARE_PER_EXTRA_AMOUNT = 0.5  # of the effect's value, for each point of its amount after the first
_HELPFUL_STANCE = 0.4
_HARMFUL_STANCE = -1

_COST_TO_PLAY = 0.05
_FRESH_CARD = 0.12  # a card that is worth less than this is swapped
_FRESH_MARKER = 0.04  # and so is a marker
_USING_A_MARKER = 1  # outside a battle, that is always worth it


def card_move_value(side: Side, half: CardHalf, verb: str) -> float:
    """The value of playing a card outside a battle, or of discarding or swapping it."""
    if verb == "play":
        return _card_value(side, half) - _COST_TO_PLAY
    return _FRESH_CARD - _card_value(side, half)


def _card_value(side: Side, half: CardHalf) -> float:
    if half.effect == "stance":  # each box costs Germany a point, though the last brings it the Soviets
        helped = ALLIED if half.amount > 0 else GERMAN
        return _HELPFUL_STANCE if side == helped else _HARMFUL_STANCE
    if half.effect not in _EFFECT_VALUES:
        return _OTHER_EFFECT
    return _EFFECT_VALUES[half.effect] * (1 + _SHARE_PER_EXTRA_AMOUNT * (half.amount - 1))


def marker_move_value(held: Sequence[str], kind: str, verb: str) -> float:
    """The value of using a marker outside a battle, taking one, or giving one up. Each is worth less among several."""
    if verb == "use":
        return _USING_A_MARKER
    value = MARKER_VALUES.get(kind, 0)
    if verb == "take":
        return value / (held.count(kind) + 1)
    return _FRESH_MARKER - value / max(1, held.count(kind))
