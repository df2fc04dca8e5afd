"""How each choice reads in a list."""

from collections.abc import Sequence

from maproom.core.engine.english import capitalised, counted
from maproom.core.engine.game import FINISH
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import cup, powers, production, specials
from maproom.core.games.cataclysm.state import Position, kind_of, power_of

_VERBS_WITH_A_POWER = {"ally": "Ally with", "declare": "War on", "lend": "Lend to", "pressure": "Pressure"}
_BARE_VERBS = {
    "risk": "Risk it",
    "reserve": "Put it in reserve",
    "launch": "Launch the offensive",
    "renounce": "Renounce the treaty",
    "deploy": "Deploy units",
}


def label(index: Index, position: Position, words: Sequence[str]) -> str:
    """The label for choosing the last of these words, which are a move or the start of one."""
    if len(words) == 1:
        return _verb_label(position, words[0])
    match words:
        case [verb, power] if verb in _VERBS_WITH_A_POWER:
            return f"{_VERBS_WITH_A_POWER[verb]} {index.names[power]}"
        case ["special", special]:
            return specials.SPECIALS[special]
        case ["posture", posture]:
            return names.posture_rule(posture).name
        case ["wait", occasion]:
            return f"Wait for {cup.WAITS[occasion]}"
        case ["offensives", number]:
            return _conversion_label(position, int(number))
        case ["build", kind]:
            return f"Build {kind} ({production.COSTS[kind]})"
        case ["commit", task_force]:
            return task_force.replace("+", " and ").capitalize()
        case ["commit", _, extra]:
            return f"+{extra}, for {counted(int(extra), 'more action')}" if int(extra) else "No extra action"
        case [mission, _] if mission in names.MISSIONS:
            return names.MISSIONS[mission]
        case ["support" | "lose" | "stay", _, unit]:
            return f"{names.short_name(index, power_of(unit))}: {names.KINDS[kind_of(unit)]}"
    word = words[-1]
    if word in index.names:
        return index.names[word]
    return capitalised(names.KINDS.get(word, word))


def _verb_label(position: Position, verb: str) -> str:
    step = position.agenda[0]
    if verb == "escalate":
        return f"Go to {powers.LEVELS[powers.next_commitment(position, step.side)].name}"
    if verb == "all":
        return "All support" if step.name == "support" else "All stay"
    if verb == FINISH and step.name == "interrupt":
        return "Pass"
    return _BARE_VERBS.get(verb, verb.capitalize())


def _conversion_label(position: Position, offensives: int) -> str:
    step = position.agenda[0]
    builds = production.builds_from(position, step.side, step.count - offensives)
    return f"{counted(offensives, 'offensive')}, {counted(builds, 'build')}"
