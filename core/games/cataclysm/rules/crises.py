"""Crisis markers: a die says what happens, and chance picks the power or country that it happens to."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import without_key
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, powers, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, Roll
from maproom.core.games.cataclysm.state import Position

CRISIS_BY_DIE = {1: "calm", 2: "unrest", 3: "scandal", 4: "coup", 5: "rally", 6: "turmoil"}


class Crisis(Roll, id="crisis"):
    """Rolls for the kind of crisis."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        play.tell("crisis", number=die)
        play.then(Step("crisis-target", subject=(CRISIS_BY_DIE[die],)))


def _targets(index: Index, position: Position, crisis: str) -> list[str]:
    if crisis == "calm":
        return []
    countries = index.in_order(territory.countries(index, position))
    if crisis == "coup":
        return [area for area in countries if area in position.control and area not in position.forces]
    if crisis == "turmoil":
        return [area for area in countries if area not in position.control]
    return territory.powers_in_play(position)


class CrisisTarget(Decision, id="crisis-target"):
    """Chance picks the target of a crisis, which then takes effect. The subject is the kind of crisis."""

    by_chance = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"pick {target}" for target in _targets(index, position, step.subject[0])]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        crisis = step.subject[0]
        target = nouns[0]
        if target in position.cards:
            play.tell(crisis, target)
        else:
            play.tell(crisis, position.control.get(target), place=target)
        match crisis:
            case "unrest":
                play.then(dice_checks.check_step(target, "stability"))
            case "scandal":
                position.update_card(target, weakened=position.cards[target].weakened + 1)
            case "rally":
                powers.gain(play, target, "flag")
            case "coup":
                position.control = without_key(position.control, target)
                powers.check_status_quo(play)
            case "turmoil":
                position.pliant |= {target}
