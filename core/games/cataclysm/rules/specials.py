"""The special actions of the power cards, and the Soviet postures."""

from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.rules import powers, territory
from maproom.core.games.cataclysm.rules.steps import Play
from maproom.core.games.cataclysm.scenario import FR, GE, IT, JP, SU, UK, US
from maproom.core.games.cataclysm.state import POSTURES, Position

SPECIALS = {
    "rhineland": "Remilitarize the Rhineland",
    "abyssinia": "Abyssinian Adventure",
    "lend-lease": "Enact Lend Lease",
    "embargo": "End US-Japan Trade",
    "railroad": "Trans-Siberian Railroad",
}
RENOUNCE = "renounce"


def available(position: Position, power: str) -> list[str]:
    open_to = {
        "rhineland": power == GE and "rhineland" in position.markers,
        "abyssinia": power == IT and "abyssinia" in position.markers and not position.cards[IT].enemies,
        "lend-lease": power == US and "war-status" in position.markers and "lend-lease" not in position.markers,
        "embargo": power == US and "trade" in position.markers,
        "railroad": power == SU and "railroad" not in position.markers,
    }
    return [special for special, holds in open_to.items() if holds]


def provoked_by(position: Position, special: str) -> list[str]:
    return {
        "rhineland": territory.friends(position, FR),
        "abyssinia": [FR, UK],
        "embargo": [JP],
        RENOUNCE: [UK, US],
    }.get(special, [])


def enact(play: Play, special: str) -> None:
    position = play.position
    match special:
        case "rhineland":
            powers.end(play, "rhineland")
        case "embargo":
            powers.end(play, "trade")
        case "abyssinia":
            position.markers = position.markers - {"abyssinia"} | {"abyssinian-cube"}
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
            powers.end(play, "naval-treaty")
    powers.provoke(play, provoked_by(position, special))
    powers.check_status_quo(play)


def renunciation(position: Position, power: str) -> list[Move]:
    """Japan may renounce the naval treaty at any moment, so every step in which that could matter offers it."""
    return [RENOUNCE] * (power == JP and "naval-treaty" in position.markers)


def posture_changes(position: Position, power: str) -> list[Move]:
    return [
        f"posture {each}"
        for each in POSTURES
        if power == SU and each != position.posture and not position.posture_changed
    ]


def change_posture(play: Play, posture: str) -> None:
    play.position.posture, play.position.posture_changed = next(each for each in POSTURES if each == posture), True
    play.tell("posture", SU, posture)
