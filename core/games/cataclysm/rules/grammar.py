"""Every move that can be written."""

from collections.abc import Iterable
from itertools import combinations_with_replacement

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import FINISH, Grammar
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, cup, forces, orders, powers, specials
from maproom.core.games.cataclysm.scenario import KINDS, POWERS
from maproom.core.games.cataclysm.state import POSTURES

_BARE_VERBS = (
    "escalate",
    "propaganda",
    "maneuvers",
    "reserve",
    "reject",
    "launch",
    "interrupt",
    "risk",
    "deploy",
    "all",
    "retreat",
    "stand",
    "renounce",
    FINISH,
)
_VERBS = {
    **dict.fromkeys(_BARE_VERBS, ()),
    **dict.fromkeys(("ally", "declare", "pressure", "lend"), ("power",)),
    **dict.fromkeys(("diplomacy", "place", "repair", "intercept", "withdraw"), ("area",)),
    **dict.fromkeys(("attack", "invade", "capture", "strike", "bomb"), ("area", "area")),
    **dict.fromkeys(("support", "lose", "stay"), ("area", "unit")),
    **dict.fromkeys(("upgrade", "disband"), ("area", "kind")),
    **dict.fromkeys(("build", "hold", "scrap"), ("kind",)),
    "move": ("area", "kind", "area"),
    "raid": ("area", "area", "area"),
    "commit": ("force", "number"),
    "offensives": ("number",),
    "special": ("special",),
    "posture": ("posture",),
    "wait": ("until",),
    "draw": ("counter",),
    "pick": ("target",),
    "roll": ("die",),
}


def build(index: Index) -> Grammar:
    """The grammar for a scenario, whose areas and powers are among its nouns."""
    most_actions = powers.LEVELS["total-war"].rate.gained
    most_offensives = max(power.offensives for power in index.scenario.powers)
    nouns = {
        "kind": plain_nouns((*KINDS, *counters.OTHER_KINDS, "refit")),
        "unit": plain_nouns(counters.UNITS),
        "counter": plain_nouns(counters.ALL),
        "force": plain_nouns(_task_forces()),
        "number": plain_nouns(map(str, range(max(most_actions, most_offensives) + 1))),
        "posture": plain_nouns(POSTURES),
        "until": plain_nouns(cup.WAITS),
        "die": plain_nouns(map(str, FACES)),
        "power": _named_nouns(index, POWERS),
        "area": _named_nouns(index, index.borders),
        "target": _named_nouns(index, (*POWERS, *index.lands)),
        "special": specials.SPECIALS,
    }
    return Grammar(_VERBS, nouns)


def plain_nouns(words: Iterable[str]) -> dict[str, str]:
    """Nouns that have no longer name."""
    return {word: word for word in words}


def _named_nouns(index: Index, ids: Iterable[str]) -> dict[str, str]:
    return {word: index.names[word] for word in ids}


def _task_forces() -> list[str]:
    """Each way to write the units of an operation, such as "tank+army"."""
    upgraded_first = sorted(KINDS, key=lambda kind: kind not in forces.PLAIN_SIDE)
    pairs = ["+".join(pair) for pair in combinations_with_replacement(upgraded_first, 2)]
    return [*upgraded_first, *pairs, f"bomber+{orders.ATOMIC}", f"bomber+bomber+{orders.ATOMIC}"]
