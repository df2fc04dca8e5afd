"""Checks: what each one rolls, and the step that rolls it.

A stability test is followed by the step "tested", and a political action by "attempted". The count of either is PASSED
or FAILED.
"""

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, powers, territory
from maproom.core.games.cataclysm.rules.dice import DicePool, Factor
from maproom.core.games.cataclysm.rules.events import Checked
from maproom.core.games.cataclysm.rules.steps import Play, Roll
from maproom.core.games.cataclysm.scenario import SU
from maproom.core.games.cataclysm.state import Position, Posture, PowerCard

PASSED = 1
FAILED = 0

STABILITY_TESTS = ("stability", "home-front")
"""The purposes of the checks that are not political actions."""


def action_name(purpose: str, target: str) -> str:
    """The name under which an action's failures are counted. Each special action has its own."""
    return target if purpose == "special" else purpose


def earlier_failures(card: PowerCard, purpose: str, target: str) -> int:
    """How many times in a row a power has just failed this action."""
    return card.failures if card.failed == action_name(purpose, target) else 0


def pool_for(index: Index, position: Position, power: str, purpose: str, target: str = "", flag: str = "") -> DicePool:
    """What a power rolls for a check. `flag` is the kind of counter that pays for it, if any does."""
    modifiers = []
    if purpose == "home-front":
        modifiers.append(Factor("Home Front", powers.level(position, power).home_front or 0))
    modifiers.append(Factor("Earlier failures", earlier_failures(position.cards[power], purpose, target)))
    if purpose == "diplomacy":
        modifiers.append(Factor("Resistance", -territory.resistance(index, position, target)))
    if power == SU and _posture_hampers(position.posture, purpose):
        modifiers.append(Factor("Posture", -1))
    return dice.make_pool(_dice_from(index, position, power, purpose, target, flag), modifiers)


def _dice_from(index: Index, position: Position, power: str, purpose: str, target: str, flag: str) -> list[Factor]:
    effectiveness = powers.effectiveness(index, position, power)
    if purpose == "ally":
        effectiveness = min(effectiveness, powers.effectiveness(index, position, target))
    dice_from = [Factor("Effectiveness", effectiveness)]
    if flag == "duce":
        dice_from.append(Factor("Il Duce", 1))
    if power == SU and purpose in (*STABILITY_TESTS, "propaganda"):
        dice_from.append(Factor("Za Rodinu", 1))
    return dice_from


def _posture_hampers(posture: Posture, purpose: str) -> bool:
    if purpose in STABILITY_TESTS:
        return False
    if posture == "purges":
        return purpose == "diplomacy"
    if posture == "security":
        return purpose != "diplomacy"
    return True


def check_step(power: str, purpose: str, target: str = "", flag: str = "") -> Step:
    """The step that rolls a check."""
    return Step("check", power, subject=(purpose, target, flag))


def dice_so_far(step: Step) -> list[int]:
    """The dice that a check has rolled already."""
    _purpose, _target, _flag, *rolled = step.subject
    return [int(die) for die in rolled]


class Check(Roll, id="check"):
    """Rolls a check, one die at a time. The subject is its purpose, target and flag, and then the dice so far."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        purpose, target, flag, *_ = step.subject
        rolled = (*dice_so_far(step), die)
        if len(rolled) < dice.count(_dice_from(play.index, play.position, step.side, purpose, target, flag)):
            play.then(replace(step, subject=(*step.subject, str(die))))
            return

        pool = pool_for(play.index, play.position, step.side, purpose, target, flag)
        play.tell(Checked(step.side, purpose, target, pool, rolled))
        outcome = PASSED if dice.score(rolled, pool.modifier) >= dice.PASSING_SCORE else FAILED
        next_step = "tested" if purpose in STABILITY_TESTS else "attempted"
        play.then(Step(next_step, step.side, outcome, (purpose, target)))
