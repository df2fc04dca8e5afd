"""How each choice reads in a list."""

from collections.abc import Sequence

from maproom.core.engine.english import capitalised, counted
from maproom.core.engine.game import FINISH
from maproom.core.games.cataclysm.display import names, purchases
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, cup, forces, powers, production, specials
from maproom.core.games.cataclysm.state import Position, kind_of, power_of

_VERBS_WITH_A_NAME = {
    "ally": "Ally with",
    "declare": "Declare war on",
    "lend": "Lend to",
    "pressure": "Pressure",
    "diplomacy": "Diplomacy in",
    "place": "Place it in",
    "repair": "Repair",
    "intercept": "Intercept from",
    "withdraw": "Retreat to",
}
"""For the moves whose one noun is a power or a place."""
_VERB_LABELS = {
    "risk": "Risk it for a flag",
    "reserve": "Put it in reserve",
    "reject": "Return it to stock",
    "launch": "Launch the offensive",
    "renounce": "Renounce the treaty",
    "deploy": "Deploy units",
    "propaganda": "Regain stability",
    "maneuvers": "Maneuvers: an action",
    "retreat": "Retreat: one loss less",
    "stand": "Stand: take every loss",
    "attack": "Attack by land",
    "invade": "Invade by sea",
    "raid": "Raid enemy fleets",
    "capture": "Capture a base",
    "strike": "Raid enemy air forces",
    "bomb": "Bomb an enemy area",
    "ally": "Ally with it",
    "pressure": "Pressure: give it a flag",
}
_VERBS_WITH_A_UNIT = {"support": "Add", "stay": "Keep", "lose": "Lose"}


def label(index: Index, position: Position, words: Sequence[str]) -> str:
    """The label for choosing the last of these words, which are a move or the start of one."""
    if len(words) == 1:
        return _verb_label(index, position, words[0])
    match words:
        case [verb, noun] if verb in _VERBS_WITH_A_NAME:
            return f"{_VERBS_WITH_A_NAME[verb]} {names.short_name(index, noun)}"
        case ["special", special]:
            return specials.SPECIALS[special]
        case ["posture", posture]:
            return f"Adopt {names.posture_rule(posture).name}"
        case ["wait", occasion]:
            return f"Wait for {cup.WAITS[occasion]}"
        case ["offensives", number]:
            builds = purchases.builds_after(position, int(number))
            return f"{counted(int(number), 'offensive')}, {counted(builds, 'build')}"
        case ["build", kind]:
            return f"Build {kind} ({production.COSTS[kind]})"
        case ["hold", kind]:
            return f"Reserve {names.with_article(kind)}"
        case ["scrap", kind]:
            return f"Scrap a waiting {kind}"
        case ["move" | "disband" as verb, _, kind]:
            return f"{verb.capitalize()} {names.with_article(kind)}"
        case ["upgrade", _, kind]:
            return f"Upgrade {kind} to {forces.UPGRADES[kind]}"
    return _operation_label(index, words)


def _operation_label(index: Index, words: Sequence[str]) -> str:
    match words:
        case ["commit", task_force]:
            return f"Send {task_force.replace('+', ' and ')}"
        case ["commit", _, extra]:
            return f"+{extra}, for {counted(int(extra), 'more action')}" if int(extra) else "No extra action"
        case [mission, _] if mission in names.MISSIONS:
            return names.MISSIONS[mission]
        case [verb, _, unit] if verb in _VERBS_WITH_A_UNIT:
            is_flip = verb == "lose" and forces.steps(unit) > 1
            action = "Flip" if is_flip else _VERBS_WITH_A_UNIT[verb]
            return f"{action} {names.ADJECTIVES[power_of(unit)]} {kind_of(unit)}"
    word = words[-1]
    if word in index.names:
        return index.names[word]
    return capitalised(names.KINDS.get(word, word))


def interrupt_label(index: Index, position: Position, power: str) -> str:
    """Such as "Play Italy's flag"."""
    kind = counters.reserve_kind(position, power)
    return f"Play {names.short_name(index, power)}'s {names.brief_kind(kind)}"


def _verb_label(index: Index, position: Position, verb: str) -> str:
    step = position.agenda[0]
    if verb == "escalate":
        return f"Go to {powers.LEVELS[powers.next_commitment(position, step.side)].name}"
    if verb == "interrupt":
        return interrupt_label(index, position, step.side)
    if verb == "launch" and not cup.actions_from_offensive(position, step.side):
        return "Bank the offensive"
    if verb == "all":
        return "Bring all the support" if step.name == "support" else "All stay there"
    if verb == FINISH and step.name == "interrupt":
        return "Pass"
    return _VERB_LABELS.get(verb, verb.capitalize())
