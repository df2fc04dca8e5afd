"""Crisis markers."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, powers, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, Roll
from maproom.core.games.cataclysm.state import Position

CRISES = ("calm", "unrest", "scandal", "coup", "rally", "turmoil")
"""By the die."""


class Crisis(Roll, id="crisis"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        play.tell("crisis", number=die)
        play.then(Step("crisis-target", subject=(CRISES[die - 1],)))


class CrisisTarget(Decision, id="crisis-target"):
    by_chance = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        countries = [area for area in index.lands if territory.is_country(index, position, area)]
        targets = {
            "calm": [],
            "coup": [area for area in countries if area in position.control and area not in position.forces],
            "turmoil": [area for area in countries if area not in position.control],
        }
        return [f"pick {each}" for each in targets.get(step.subject[0], territory.in_play(position))]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, crisis, target = play.position, step.subject[0], nouns[0]
        if target in position.cards:
            play.tell(crisis, target)
        else:
            play.tell(crisis, position.control.get(target), place=target)
        match crisis:
            case "unrest":
                play.then(dice_checks.check(target, "stability"))
            case "scandal":
                position.mark(target, weakened=position.cards[target].weakened + 1)
            case "rally":
                powers.gain(play, target, "flag")
            case "coup":
                del position.control[target]
                powers.check_status_quo(play)
            case "turmoil":
                position.pliant |= {target}
