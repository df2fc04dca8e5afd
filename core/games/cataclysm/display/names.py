"""What Cataclysm's counters, markers and special rules are called."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from maproom.core.display.scene import CounterKind
from maproom.core.engine.english import series
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.scenario import FR, GE, IT, JP, SU, UK, US
from maproom.core.games.cataclysm.state import Marker, Posture

_SHORT_POWERS = {UK: "Britain", US: "USA", SU: "USSR"}
ADJECTIVES = {GE: "German", IT: "Italian", JP: "Japanese", FR: "French", UK: "British", US: "American", SU: "Soviet"}
KINDS = {
    "army": "army",
    "tank": "tank army",
    "air": "air force",
    "bomber": "strategic air force",
    "fleet": "fleet",
    "carrier": "carrier fleet",
    "fortress": "fortress",
    "logistics": "logistics unit",
    "flag": "flag",
    "duce": "Il Duce flag",
    "offensive": "offensive",
    "upgrade": "upgrade",
    "home-front": "Home Front",
    "refit": "fleet by Dreadnought Refit",
    "bomb": "atomic bomb",
    "atom": "atomic bomb",
}
COUNTER_KINDS: dict[str, CounterKind] = {
    "tank": "tank",
    "army": "infantry",
    "fortress": "fortification",
    "carrier": "carrier",
    "fleet": "fleet",
    "bomber": "bomber",
    "air": "air",
    "logistics": "logistics",
}
"""How each kind of unit is drawn, in the order in which they are shown."""
SIGNS = {GE: "+", IT: "#", JP: "@", FR: "&", UK: "=", US: "$", SU: "*"}
"""Without colour, these tell the power of a unit that is at sea or in another's area."""
MISSIONS = {
    "attack": "Land attack",
    "invade": "Invasion",
    "raid": "Naval raid",
    "capture": "Base capture",
    "strike": "Air raid",
    "bomb": "Strategic bombing",
}
CHECKS = {
    "stability": "Stability test",
    "home-front": "Home Front test",
    "escalate": "Increase commitment",
    "propaganda": "Propaganda",
    "maneuvers": "Maneuvers",
    "ally": "Alliance",
    "pressure": "Pressure",
    "declare": "Declare war",
    "diplomacy": "Diplomacy",
}


class SpecialRule(NamedTuple):
    """A special rule, and the powers on whose cards it is printed."""

    name: str
    powers: tuple[str, ...]
    text: str


MARKERS: dict[Marker, SpecialRule] = {
    "status-quo": SpecialRule(
        "Status Quo",
        (FR, UK, US, JP),
        "Democracies get no flag in administration, though France and Britain may each risk a stability test for one, "
        "and they collect only at home. They and Japan can't mobilize. It ends, with a flag for each Democracy, if "
        "Germany, Italy or the Soviets mobilize, a Democracy goes to war, or Germany and Italy together outscore "
        "France and Britain.",
    ),
    "stresa": SpecialRule(
        "Stresa Front",
        (GE, IT),
        "Germany and Italy keep their operations and diplomacy out of each other's interest. It ends if they ally, if "
        "France and Britain do, or if Germany or Italy goes to war.",
    ),
    "rhineland": SpecialRule(
        "Rhineland Demilitarized",
        (GE,),
        "Germany has neither units nor resources in the Ruhr. A military or a political action ends this, provoking "
        "France and its allies; so does war, provoking nobody. The Ruhr then has a limited resource.",
    ),
    "naval-treaty": SpecialRule(
        "Washington Naval Treaty",
        (JP, UK, US),
        "Japan, Britain and America add no fleets to their force pools. Nobody deploys to or attacks the Pacific "
        "Ocean's areas, with the Philippines, Java, New Guinea, Papua and Australia; Tokyo, Hokkaido, Hawaii and the "
        "mainland stay open. It ends if Britain or America goes to war, or if Japan renounces it, which provokes both.",
    ),
    "trade": SpecialRule(
        "US-Japan Trade",
        (US, JP),
        "America gives Japan an industrial resource each turn, and neither it nor its allies may declare war on Japan. "
        "An American political action ends it, provoking Japan. So do war between Japan and a Democracy, and the "
        "fall of Tokyo.",
    ),
    "isolationism": SpecialRule(
        "Isolationism",
        (US,),
        "Until America goes to war, its land and logistics units deploy only at home and to its bases.",
    ),
    "lend-lease": SpecialRule(
        "Lend Lease",
        (US,),
        "Once the war status marker appears, an American political action enacts it. Until then America can't ally. "
        "Afterwards it may give each belligerent one home resource a turn.",
    ),
    "railroad": SpecialRule(
        "Trans-Siberian Railroad",
        (SU,),
        "Until a Soviet political action builds it, there is a delay at the Urals, and Irkutsk and Maritime are out of "
        "supply. Afterwards they are not restricted for the Soviets.",
    ),
    "abyssinia": SpecialRule(
        "Abyssinian Adventure",
        (IT,),
        "Once, while at peace, an Italian political action puts a cube and a limited resource in Rome. It provokes "
        "France and Britain.",
    ),
    "IT-refit": SpecialRule("Dreadnought Refit", (IT,), "Once, Italy builds a fleet for one build less."),
    "FR-refit": SpecialRule("Dreadnought Refit", (FR,), "Once, France builds a fleet for one build less."),
}
"""The special rules that depend on a marker."""
TRAITS = {
    "long-knives": SpecialRule(
        "Night of the Long Knives", (GE,), "A second flag each turn, until Germany first collapses."
    ),
    "duce": SpecialRule("Il Duce", (IT,), "The Il Duce flag adds a die to its check, until Italy first collapses."),
    "landing-forces": SpecialRule(
        "Special Naval Landing Forces", (JP,), "Japanese armies are +1 in the land combat of their own invasions."
    ),
    "bomb": SpecialRule(
        "Atomic bomb",
        (US,),
        "From the second turn after America reaches Total War, one build puts it in the cup, never the reserve, and it "
        "then goes to Washington. It makes one strategic bombing of an enemy home area atomic, and returns to stock. "
        "Any loss forces a stability test; if that brings collapse, each loss adds 1 to the surrender threshold, and "
        "Democracy takes any Surrender marker.",
    ),
    "industrial-reform": SpecialRule(
        "Industrial Reform", (SU,), "Mobilization adds industry in Volga, and Total War in the Urals, each at once."
    ),
    "winter": SpecialRule("General Winter", (SU,), "Soviet home areas in Europe are not restricted for the Soviets."),
    "za-rodinu": SpecialRule("Za Rodinu", (SU,), "An extra die for stability tests and propaganda."),
}
"""The special rules that have no marker."""
POSTURES: dict[Posture, SpecialRule] = {
    "reforms": SpecialRule(
        "Military Reforms", (SU,), "-1 on all political actions. A flag in administration costs a stability test."
    ),
    "purges": SpecialRule("Political Purges", (SU,), "-1 on diplomacy, and -1 in every combat."),
    "security": SpecialRule(
        "Collective Security",
        (SU,),
        "-1 on political actions but diplomacy. Offensives can only be reserved or rejected.",
    ),
}


def short_name(index: Index, word: str) -> str:
    """The name of an area, or of a power in one word. Anything else is returned as it is."""
    return _SHORT_POWERS.get(word) or index.names.get(word, word)


def short_names(index: Index, words: Iterable[str]) -> str:
    """Such as "France, Britain and USA"."""
    return series(short_name(index, word) for word in words)


def several(kind: str, count: int) -> str:
    """The name of one or more counters of a kind, with their number if there are more."""
    return KINDS[kind] if count == 1 else f"{KINDS[kind]} ×{count}"


def brief_kind(kind: str) -> str:
    """The name of a kind of counter, where there is little room."""
    return "Il Duce" if kind == "duce" else kind


def with_article(kind: str) -> str:
    """The name of a kind of counter, as in "an army" or "a fleet"."""
    name = KINDS[kind]
    article = "an" if name[0] in "aeiouI" else "a"
    return f"{article} {name}"


def marker_rule(word: str) -> SpecialRule:
    """The rule of the marker that a move or an event names. Raises KeyError if there is none."""
    return MARKERS[cast(Marker, word)]


def posture_rule(word: str) -> SpecialRule:
    """The rule of the posture that a move or an event names. Raises KeyError if there is none."""
    return POSTURES[cast(Posture, word)]
