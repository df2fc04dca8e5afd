"""Political actions: which a flag can try, and what each does when it succeeds."""

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, powers, specials, territory
from maproom.core.games.cataclysm.rules.steps import Play, routine
from maproom.core.games.cataclysm.state import STABILITY, Position


def diplomatic_targets(index: Index, position: Position, power: str) -> list[str]:
    within = territory.interest(index, position, power) - territory.off_limits(index, position, power)
    return [area for area in index.lands if area in within and is_open(index, position, power, area)]


def is_open(index: Index, position: Position, power: str, area: str) -> bool:
    """Whether it is a neutral country, or one that another ideology holds without units."""
    holder = position.control.get(area)
    foreign = holder is None or (index.ideology[holder] != index.ideology[power] and area not in position.forces)
    return foreign and territory.is_country(index, position, area)


def interested(index: Index, position: Position, power: str, area: str) -> list[str]:
    """Whom a power provokes by winning over or attacking a country."""
    others = (p for p in territory.in_play(position) if index.ideology[p] != index.ideology[power])
    return [
        p for p in others if p not in position.cards[power].enemies and area in territory.interest(index, position, p)
    ]


def actions(index: Index, position: Position, power: str) -> list[Move]:
    others = [each for each in territory.in_play(position) if each != power]
    return [
        *["escalate"] * (powers.escalation_bar(index, position, power) is None),
        *(f"special {each}" for each in specials.available(position, power)),
        *["propaganda"] * (position.cards[power].stability > 0),
        "maneuvers",
        *(f"ally {other}" for other in others if not powers.alliance_bar(index, position, power, other)),
        *(f"pressure {other}" for other in others if index.ideology[other] == index.ideology[power]),
        *(f"declare {other}" for other in others if not powers.war_bar(index, position, power, other)),
        *specials.posture_changes(position, power),
        *(f"diplomacy {area}" for area in diplomatic_targets(index, position, power)),
    ]


def is_automatic(position: Position, power: str, action: str) -> bool:
    return action == "posture" or (action == "escalate" and bool(position.cards[power].enemies))


def attempt(play: Play, power: str, flag: str, action: str, target: str = "") -> None:
    automatic = is_automatic(play.position, power, action)
    play.then(
        Step("attempted", power, 1, (action, target)) if automatic else dice_checks.check(power, action, target, flag)
    )


@routine("attempted")
def attempted(play: Play, step: Step) -> None:
    position, power, (action, target) = play.position, step.side, step.subject
    name, card = dice_checks.action_name(action, target), position.cards[power]
    if not step.count:
        position.mark(power, failed=name, failures=1 + card.failures * (card.failed == name))
        return
    position.mark(power, failed="", failures=0)
    succeed(play, power, action, target)
    if action in ("declare", "maneuvers"):
        play.then(Step("actions", power))


def succeed(play: Play, power: str, action: str, target: str = "") -> None:
    position = play.position
    match action:
        case "escalate":
            powers.escalate(play, power)
        case "ally":
            powers.ally(play, power, target)
        case "declare":
            powers.declare_war(play, power, target)
        case "pressure":
            powers.gain(play, target, "flag")
        case "propaganda":
            position.mark(power, stability=position.cards[power].stability - 1)
            play.tell("rallies", power, STABILITY[position.cards[power].stability])
        case "special":
            specials.enact(play, target)
        case "posture":
            specials.change_posture(play, target)
        case "diplomacy":
            _win_over(play, power, target)


def _win_over(play: Play, power: str, area: str) -> None:
    position, provoked = play.position, interested(play.index, play.position, power, area)
    if area in position.control:
        del position.control[area]
        play.tell("turns-neutral", power, place=area)
    else:
        position.control[area] = power
        play.tell("wins-over", power, place=area)
    powers.provoke(play, provoked)
    powers.check_status_quo(play)
