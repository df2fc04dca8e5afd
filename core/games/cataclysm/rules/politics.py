"""Political actions: which a flag can try, and what each does when it succeeds."""

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import dice_checks, powers, specials, territory
from maproom.core.games.cataclysm.rules.steps import Play, routine
from maproom.core.games.cataclysm.state import STABILITY, Position


def diplomatic_targets(box: Box, now: Position, power: str) -> list[str]:
    within = territory.interest(box, now, power) - territory.off_limits(box, now, power)
    return [area for area in box.lands if area in within and is_open(box, now, power, area)]


def is_open(box: Box, now: Position, power: str, area: str) -> bool:
    """Whether it is a neutral country, or one that another ideology holds without units."""
    holder = now.control.get(area)
    foreign = holder is None or (box.ideology[holder] != box.ideology[power] and area not in now.forces)
    return foreign and territory.is_country(box, now, area)


def interested(box: Box, now: Position, power: str, area: str) -> list[str]:
    """Whom a power provokes by winning over or attacking a country."""
    others = (p for p in territory.in_play(now) if box.ideology[p] != box.ideology[power])
    return [p for p in others if p not in now.cards[power].enemies and area in territory.interest(box, now, p)]


def actions(box: Box, now: Position, power: str) -> list[Move]:
    others = [each for each in territory.in_play(now) if each != power]
    return [
        *["escalate"] * (powers.escalation_bar(box, now, power) is None),
        *(f"special {each}" for each in specials.available(now, power)),
        *["propaganda"] * (now.cards[power].stability > 0),
        "maneuvers",
        *(f"ally {other}" for other in others if not powers.alliance_bar(box, now, power, other)),
        *(f"pressure {other}" for other in others if box.ideology[other] == box.ideology[power]),
        *(f"declare {other}" for other in others if not powers.war_bar(box, now, power, other)),
        *specials.posture_changes(now, power),
        *(f"diplomacy {area}" for area in diplomatic_targets(box, now, power)),
    ]


def is_automatic(now: Position, power: str, action: str) -> bool:
    return action == "posture" or (action == "escalate" and bool(now.cards[power].enemies))


def attempt(play: Play, power: str, flag: str, action: str, target: str = "") -> None:
    automatic = is_automatic(play.now, power, action)
    play.then(
        Step("attempted", power, 1, (action, target)) if automatic else dice_checks.check(power, action, target, flag)
    )


@routine("attempted")
def attempted(play: Play, step: Step) -> None:
    now, power, (action, target) = play.now, step.side, step.subject
    name, card = dice_checks.action_name(action, target), now.cards[power]
    if not step.count:
        now.mark(power, failed=name, failures=1 + card.failures * (card.failed == name))
        return
    now.mark(power, failed="", failures=0)
    succeed(play, power, action, target)
    if action in ("declare", "maneuvers"):
        play.then(Step("actions", power))


def succeed(play: Play, power: str, action: str, target: str = "") -> None:
    now = play.now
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
            now.mark(power, stability=now.cards[power].stability - 1)
            play.tell("rallies", power, STABILITY[now.cards[power].stability])
        case "special":
            specials.enact(play, target)
        case "posture":
            specials.change_posture(play, target)
        case "diplomacy":
            _win_over(play, power, target)


def _win_over(play: Play, power: str, area: str) -> None:
    now, provoked = play.now, interested(play.box, play.now, power, area)
    if area in now.control:
        del now.control[area]
        play.tell("turns-neutral", power, place=area)
    else:
        now.control[area] = power
        play.tell("wins-over", power, place=area)
    powers.provoke(play, provoked)
    powers.check_status_quo(play)
