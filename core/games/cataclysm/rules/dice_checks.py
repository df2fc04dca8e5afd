"""Checks: what each rolls, and the rolling. The routine that follows one has a count of 1 if it passed."""

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice, powers, territory
from maproom.core.games.cataclysm.rules.events import Checked
from maproom.core.games.cataclysm.rules.steps import Play, Roll
from maproom.core.games.cataclysm.scenario import SU
from maproom.core.games.cataclysm.state import Position

TESTS = ("stability", "home-front")
"""The checks that are not political actions."""


def action_name(purpose: str, target: str) -> str:
    """What a failure counts towards. Each special action is its own."""
    return target if purpose == "special" else purpose


def hand_for(index: Index, position: Position, power: str, purpose: str, target: str = "", flag: str = "") -> dice.Hand:
    card, political = position.cards[power], purpose not in TESTS
    rolled = min(powers.effectiveness(index, position, each) for each in (power, *[target] * (purpose == "ally")))
    hampers = {"reforms": True, "purges": purpose == "diplomacy", "security": purpose != "diplomacy"}[position.posture]
    return dice.hand(
        (
            ("Effectiveness", rolled),
            ("Il Duce", int(flag == "duce")),
            ("Za Rodinu", int(power == SU and purpose in (*TESTS, "propaganda"))),
        ),
        (
            ("Home Front", (powers.level(position, power).home_front or 0) * (purpose == "home-front")),
            ("Earlier failures", card.failures * (card.failed == action_name(purpose, target))),
            ("Resistance", -territory.resistance(index, position, target) * (purpose == "diplomacy")),
            ("Posture", -int(power == SU and political and hampers)),
        ),
    )


def check(power: str, purpose: str, target: str = "", flag: str = "") -> Step:
    return Step("check", power, subject=(purpose, target, flag))


class Check(Roll, id="check"):
    """The subject goes on with the dice so far."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        purpose, target, flag, *earlier = step.subject
        hand, thrown = hand_for(play.index, play.position, step.side, purpose, target, flag), (*map(int, earlier), die)
        if len(thrown) < hand.dice:
            play.then(replace(step, subject=(*step.subject, str(die))))
            return
        play.tell(Checked(step.side, purpose, target, hand, thrown))
        passed = dice.score(thrown, hand.modifier) >= dice.PASS
        play.then(Step("tested" if purpose in TESTS else "attempted", step.side, int(passed), (purpose, target)))
