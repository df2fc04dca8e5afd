"""The special actions of the power cards, and the Soviet postures."""

from typing import cast

from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.rules import powers, territory
from maproom.core.games.cataclysm.rules.steps import Play
from maproom.core.games.cataclysm.scenario import FR, GE, IT, JP, SU, UK, US
from maproom.core.games.cataclysm.state import POSTURES, Position, Posture

SPECIALS = {
    "rhineland": "Remilitarize the Rhineland",
    "abyssinia": "Abyssinian Adventure",
    "lend-lease": "Enact Lend Lease",
    "embargo": "End US-Japan Trade",
    "railroad": "Trans-Siberian Railroad",
}
RENOUNCE = "renounce"
"""Japan's move to end the naval treaty. Unlike the SPECIALS, it costs nothing."""


def available(position: Position, power: str) -> list[str]:
    """The SPECIALS that a power could try now."""
    markers = position.markers
    actions = []
    if power == GE and "rhineland" in markers:
        actions.append("rhineland")
    if power == IT and "abyssinia" in markers and not position.cards[IT].enemies:
        actions.append("abyssinia")
    if power == US and "war-status" in markers and "lend-lease" not in markers:
        actions.append("lend-lease")
    if power == US and "trade" in markers:
        actions.append("embargo")
    if power == SU and "railroad" not in markers:
        actions.append("railroad")
    return actions


def provoked_by(position: Position, special: str) -> list[str]:
    """The powers that one of the SPECIALS, or RENOUNCE, provokes."""
    if special == "rhineland":
        return territory.friends(position, FR)
    if special == "abyssinia":
        return [FR, UK]
    if special == "embargo":
        return [JP]
    if special == RENOUNCE:
        return [UK, US]
    return []


def enact(play: Play, special: str) -> None:
    """Carries out one of the SPECIALS, or RENOUNCE."""
    position = play.position
    match special:
        case "rhineland":
            powers.end_marker(play, "rhineland")
        case "embargo":
            powers.end_marker(play, "trade")
        case "abyssinia":
            position.markers -= {"abyssinia"}
            position.markers |= {"abyssinian-cube"}
            position.limited += (play.index.capitals[IT],)
            play.tell("abyssinia", IT)
        case "lend-lease":
            position.markers |= {"lend-lease"}
            play.tell("lend-lease", US)
        case "railroad":
            position.markers |= {"railroad"}
            play.tell("railroad", SU)
        case _:
            play.tell("renounces", JP)
            powers.end_marker(play, "naval-treaty")
    powers.provoke(play, provoked_by(position, special))
    powers.check_status_quo(play)


def renounce_moves(position: Position, power: str) -> list[Move]:
    """RENOUNCE, if it is legal. Japan may renounce at any moment, so every step in which that matters offers it."""
    if power == JP and "naval-treaty" in position.markers:
        return [RENOUNCE]
    return []


def posture_moves(position: Position, power: str) -> list[Move]:
    """The changes of posture that a power could make: none, unless it is Soviet and has made none this turn."""
    if power != SU or position.posture_changed:
        return []
    return [f"posture {posture}" for posture in POSTURES if posture != position.posture]


def change_posture(play: Play, posture: str) -> None:
    play.position.posture = cast(Posture, posture)
    play.position.posture_changed = True
    play.tell("posture", SU, posture)
