"""Why a move is not legal, in the rules' terms."""

from collections.abc import Sequence

from maproom.core.engine.english import Reasons, first_that_holds
from maproom.core.engine.game import Move
from maproom.core.engine.notation import alternatives
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import forces, operations, politics, powers, supply, territory
from maproom.core.games.cataclysm.state import DOMAINS, Position

"""The first that holds is given."""


def refusal(box: Box, now: Position, move: Move, legal: Sequence[Move]) -> str:
    step, words, reasons = now.agenda[0], move.split(), Reasons()
    if "maneuvers" in legal:
        reasons = political(box, now, step.side, words)
    elif step.name == "actions" and words[0] in DOMAINS and words[2:]:
        reasons = _operation(box, now, step.side, words[1], words[-1])
    elif step.name == "deploy" and words[0] == "move" and words[3:]:
        reasons = _deployment(box, now, step.side, *words[1:])
    elif step.name in ("build", "actions") and words[0] == "build":
        full = forces.in_pool(now, step.side).total() >= forces.force_pool(box, now, step.side)
        reasons = {
            "only a belligerent builds with a military action": step.name == "actions"
            and not now.cards[step.side].enemies,
            "a Civilian power builds no upgrades": words[1:] == ["upgrade"]
            and now.cards[step.side].commitment == "civilian",
            "its force pool is full": full,
        }
    elif move == "launch" and step.subject == ("offensive",):
        reasons = {"offensives can't be played under Collective Security": True}
    return first_that_holds(reasons) or alternatives(legal, move)


def political(box: Box, now: Position, power: str, words: Sequence[str]) -> Reasons:
    match words:
        case ["escalate"]:
            return {powers.escalation_bar(box, now, power) or "": True}
        case ["ally", other]:
            return {powers.alliance_bar(box, now, power, other) or "": True}
        case ["declare", other]:
            return {powers.war_bar(box, now, power, other) or "": True}
        case ["propaganda"]:
            return {f"{box.names[power]} is Steady already": True}
        case ["diplomacy", area]:
            return {
                f"{box.names[area]} is neither a neutral country nor a rival's without units": not politics.is_open(
                    box, now, power, area
                ),
                f"the Stresa Front protects {box.names[area]}": area in territory.off_limits(box, now, power),
                f"{box.names[area]} is outside its interest": True,
            }
    return {}


def _operation(box: Box, now: Position, power: str, origin: str, target: str) -> Reasons:
    name = box.names[target]
    return {
        f"it has no units in {box.names[origin]}": not any(u.startswith(power) for u in now.forces.get(origin, ())),
        f"units in {box.names[origin]} are out of supply": origin not in supply.lines(box, now, power),
        f"the naval treaty protects {name}": "naval-treaty" in now.markers and target in box.landmarks.treaty_zone,
        f"the Stresa Front protects {name}": target in territory.off_limits(box, now, power),
        f"{name} can't be attacked without a war": target in box.places
        and target not in operations.targets(box, now, power),
    }


def _deployment(box: Box, now: Position, power: str, start: str, kind: str, end: str) -> Reasons:
    unit, name = f"{power}-{kind}", box.names[end]
    if unit not in now.forces.get(start, ()):
        return {f"it has no {kind} in {box.names[start]}": True}
    if end not in territory.friendly_places(now, power):
        return {f"{name} is not friendly": True}
    return {
        "a fortress doesn't move": kind == "fortress",
        "each unit moves once in a deployment": now.deployed.count((start, unit)) >= now.forces[start].count(unit),
        f"the naval treaty closes {name}": "naval-treaty" in now.markers and end in box.landmarks.treaty_zone,
        f"{name} has no room for it": not forces.has_room(box, now, end, unit),
        "a unit out of supply moves only one land area": start not in supply.lines(box, now, power),
    }
