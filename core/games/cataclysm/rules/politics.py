"""Political actions: which a flag can try, and what each does when it succeeds."""

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import without_key
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import dice_checks, powers, specials, territory, wars
from maproom.core.games.cataclysm.rules.steps import Play, routine
from maproom.core.games.cataclysm.state import STABILITY, STEADY, Position


def diplomatic_targets(index: Index, position: Position, power: str) -> list[str]:
    """The countries in which a power could try diplomacy."""
    in_reach = territory.interest(index, position, power) - territory.barred_by_stresa(index, position, power)
    return index.in_order(in_reach & territory.open_to_diplomacy(index, position, power))


def interested_rivals(index: Index, position: Position, power: str, area: str) -> list[str]:
    """Whom a power provokes by winning over or attacking a country."""
    enemies = position.cards[power].enemies
    rivals = [other for other in territory.powers_in_play(position) if index.ideology[other] != index.ideology[power]]
    return [rival for rival in rivals if rival not in enemies and area in territory.interest(index, position, rival)]


def moves(index: Index, position: Position, power: str) -> list[Move]:
    """The political actions that a power could try with a flag."""
    diplomacy = [f"diplomacy {area}" for area in diplomatic_targets(index, position, power)]
    return moves_besides_diplomacy(index, position, power) + diplomacy


def moves_besides_diplomacy(index: Index, position: Position, power: str) -> list[Move]:
    others = [other for other in territory.powers_in_play(position) if other != power]
    found = []
    if not powers.escalation_refusal(index, position, power):
        found.append("escalate")
    found += [f"special {special}" for special in specials.available(position, power)]
    if position.cards[power].stability > STEADY:
        found.append("propaganda")
    found.append("maneuvers")
    partners = [other for other in others if index.ideology[other] == index.ideology[power]]
    found += [f"ally {other}" for other in partners if not wars.alliance_refusal(index, position, power, other)]
    found += [f"pressure {other}" for other in partners]
    if powers.is_mobilized(position, power):
        found += [f"declare {other}" for other in others if not wars.war_refusal(index, position, power, other)]
    found += specials.posture_moves(position, power)
    return found


def is_automatic(position: Position, power: str, action: str) -> bool:
    """Whether an action succeeds without a check."""
    return action == "posture" or (action == "escalate" and bool(position.cards[power].enemies))


def attempt(play: Play, power: str, flag: str, action: str, target: str = "") -> None:
    """Starts a political action, paid for with this kind of flag."""
    if is_automatic(play.position, power, action):
        play.then(Step("attempted", power, dice_checks.PASSED, (action, target)))
    else:
        play.then(dice_checks.check_step(power, action, target, flag))


@routine("attempted")
def finish_attempt(play: Play, step: Step) -> None:
    """Carries out an action whose check has passed, or counts its failure."""
    position = play.position
    power = step.side
    action, target = step.subject
    if step.count == dice_checks.FAILED:
        failures = dice_checks.earlier_failures(position.cards[power], action, target) + 1
        position.update_card(power, failed=dice_checks.action_name(action, target), failures=failures)
        return
    position.update_card(power, failed="", failures=0)
    carry_out(play, power, action, target)
    if action in ("declare", "maneuvers"):
        play.then(Step("actions", power))


def carry_out(play: Play, power: str, action: str, target: str = "") -> None:
    """Applies a successful political action, apart from any military action that it gives."""
    position = play.position
    match action:
        case "escalate":
            powers.escalate(play, power)
        case "ally":
            wars.ally(play, power, target)
        case "declare":
            wars.declare_war(play, power, target)
        case "pressure":
            powers.gain(play, target, "flag")
        case "propaganda":
            position.update_card(power, stability=position.cards[power].stability - 1)
            play.tell("rallies", power, STABILITY[position.cards[power].stability])
        case "special":
            specials.enact(play, target)
        case "posture":
            specials.change_posture(play, target)
        case "diplomacy":
            _win_over(play, power, target)


def _win_over(play: Play, power: str, area: str) -> None:
    position = play.position
    provoked = interested_rivals(play.index, position, power, area)
    if area in position.control:
        position.control = without_key(position.control, area)
        play.tell("turns-neutral", power, place=area)
    else:
        position.control = {**position.control, area: power}
        play.tell("wins-over", power, place=area)
    powers.provoke(play, provoked)
    powers.check_status_quo(play)
