"""What political actions and builds are worth."""

from maproom.core.games.cataclysm.ai.military_values import General
from maproom.core.games.cataclysm.ai.place_values import Survey
from maproom.core.games.cataclysm.rules import dice_checks, forces, politics, powers, production, territory
from maproom.core.games.cataclysm.scenario import COMMITMENTS, COMMUNISM, DEMOCRACY, FASCISM, GE, JP, SU, UK, US
from maproom.core.games.cataclysm.state import WAVERING

NEVER = -9.0
_THEATRE = 3  # areas from a power's homes and conquests
_SPECIALS = {"rhineland": 7, "abyssinia": 3.5, "lend-lease": 7, "railroad": 2.5}
_MOBILIZING_FROM = {FASCISM: 3, COMMUNISM: 3, DEMOCRACY: 5}  # turns
_ODDS_FOR_WAR = {FASCISM: 1.0, COMMUNISM: 1.6, DEMOCRACY: 1.9}
_MOST_FOR_MANEUVERS = 6
_RIPE = 4  # the turn from which those odds will do
_IMPATIENCE = 0.3  # off them for each later turn


def political(survey: Survey, flag: str, action: str, target: str = "") -> float:
    index, position, power = survey.index, survey.position, survey.power
    card = position.cards[power]
    chance = (
        1
        if politics.is_automatic(position, power, action)
        else dice_checks.hand_for(index, position, power, action, target, flag).passes()
    )
    match action:
        case "propaganda":
            if is_phoney(survey) and (card.stability <= WAVERING or position.turn >= index.scenario.peace_turn):
                return 0.4
            return 9 if card.stability > WAVERING else 2 + 2.5 * powers.level(position, power).warlike
        case "escalate":
            return _escalation(survey)
        case "special":
            return _SPECIALS.get(target, 4.5 if powers.level(position, JP).warlike else NEVER)
        case "ally":
            return _alliance(survey, target)
        case "declare":
            return _war(survey, target)
        case "posture":
            return 5 if target == best_posture(survey) and card.enemies else NEVER
        case "diplomacy":
            gain = survey.value(target) * (0.7 if target in position.control else 1)
            return (0.25 + chance) * gain - 0.1 * len(politics.interested(index, position, power, target))
        case "maneuvers":
            return chance * min(General(survey, 1).best, _MOST_FOR_MANEUVERS)
    return (
        0.3 * powers.effectiveness(index, position, target) * (powers.markers_left(index, position, target, "flag") > 0)
    )


def is_phoney(survey: Survey) -> bool:
    """Whether a Democracy, barred from mobilizing, faces a peace that will be won by diplomacy alone."""
    position = survey.position
    return (
        survey.index.ideology[survey.power] == DEMOCRACY
        and "status-quo" in position.markers
        and position.turn >= _RIPE - 1
    )


def best_posture(survey: Survey) -> str:
    return "reforms" if survey.enemies or powers.level(survey.position, SU).warlike else "security"


def _escalation(survey: Survey) -> float:
    index, position, power = survey.index, survey.position, survey.power
    card, info = position.cards[power], index.powers[power]
    if card.commitment == "civilian":
        return 8
    if card.commitment == "mobilization":
        return 6 if card.enemies and not card.stability and (info.effectiveness[3] > 2 or power == SU) else NEVER
    outpaced = any(COMMITMENTS.index(position.cards[rival].commitment) > 1 for rival in info.provokes)
    due = position.turn >= _MOBILIZING_FROM[info.side] or (outpaced and info.effectiveness[2] > 1)
    return 8.5 if card.enemies else 6 if due and card.stability <= (info.effectiveness[2] > 1) else NEVER


def _alliance(survey: Survey, other: str) -> float:
    index, position = survey.index, survey.position
    new_wars = set(position.cards[other].enemies) != set(survey.enemies)
    if "status-quo" in position.markers or (
        index.ideology[other] == FASCISM and (new_wars or JP in (survey.power, other))
    ):
        return NEVER  # Japan is too far away to help, and no Fascist gains by another's war
    return 5.5


def _war(survey: Survey, target: str) -> float:
    index, position, power = survey.index, survey.position, survey.power
    foes, side = territory.friends(position, target), index.ideology[power]
    ours = [place for place in territory.held(index, position, power) if place in index.lands]
    near = {
        p for p in index.places if any(index.by_air[True][home].get(p, 9) <= _THEATRE for home in index.homes[power])
    }
    frontier = {
        n
        for area in ours
        for first in index.borders[area]
        for n in (first, *index.overland[first] * (first in index.seas))
    }
    near |= frontier
    spoils = sum(
        survey.value(place) for place in index.places if place in frontier and position.control.get(place) in foes
    )

    def might(whose: list[str] | tuple[str, ...]) -> float:
        units = ((p, unit) for p, stack in position.forces.items() for unit in stack if unit[:2] in whose)
        standing = sum(forces.steps(unit) * (1 if place in near else 0.5) for place, unit in units)
        return standing + 2 * sum(territory.industry(index, position, each) for each in whose)

    busy = [enemy for enemy in position.cards[target].enemies if enemy not in survey.allied]
    kin = [p for p in territory.in_play(position) if index.ideology[p] == index.ideology[target] and p not in foes]
    against = might(foes) + 0.5 * might(kin) + 1.5 * might(survey.enemies)
    odds = (might(survey.allied) + 0.5 * might(busy)) / max(1, against)
    score = territory.score(index, position)
    needed = (
        _ODDS_FOR_WAR[side]
        - _IMPATIENCE * (position.turn - _RIPE)
        + 9 * (position.turn < _RIPE)
        + 0.3 * position.cards[power].stability
    )
    needed += (0.3 if side == FASCISM else 1.2) * (
        score[index.ideology[target]] < max(each for other, each in score.items() if other != side)
    )
    needed -= 1.5 * (
        position.turn >= index.scenario.peace_turn - 1 and score[index.ideology[target]] + 2 >= score[side]
    )
    needed += 3 * (FASCISM not in (side, index.ideology[target]) and bool({GE, JP} & {*territory.in_play(position)}))
    return 5 + spoils / 50 + min(odds, 3) / 5 if spoils and odds >= max(needed, 0.6) else NEVER


def offensives(survey: Survey, resources: int) -> float:
    """How many are wanted. Whatever the force pool can't take goes to them too."""
    index, position, power = survey.index, survey.position, survey.power
    room = forces.force_pool(index, position, power) - forces.in_pool(position, power).total()
    upgrades = 0 if position.cards[power].commitment == "civilian" else 4
    useful = next(
        n
        for n in range(resources + 1)
        if n == resources or production.builds_from(position, power, n) >= room + upgrades
    )
    if power == SU and position.posture == "security" and position.turn < _MOBILIZING_FROM[COMMUNISM]:
        return 0
    warlike = survey.enemies or (index.ideology[power] != DEMOCRACY and position.cards[power].commitment != "civilian")
    return max(resources - useful, resources / 2.2) if warlike else 0


def build(survey: Survey, kind: str) -> float:
    position, power = survey.position, survey.power
    pool, maritime = forces.in_pool(position, power), power in (JP, UK, US)
    shares = {
        "army": 3 if maritime else 5,
        "air": 2,
        "fleet": 2.5 if maritime else 0.5,
        "fortress": 0.4,
        "logistics": 0.3,
    }
    if kind in ("bomb", "refit"):
        return 5 if kind == "bomb" else 0.05
    if kind == "upgrade":
        return 0.55 / (1 + 0.3 * forces.waiting(position, power).count(kind))
    return shares[kind] / (1 + pool[kind])
