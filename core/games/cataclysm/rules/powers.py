"""The power cards: commitment, flags and offensives, provocation, alliances and wars. The companion uses them too."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from maproom.core.engine.english import first_that_holds
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, territory
from maproom.core.games.cataclysm.rules.steps import Play
from maproom.core.games.cataclysm.scenario import (
    COMMITMENTS,
    COMMUNISM,
    DEMOCRACY,
    FASCISM,
    FR,
    GE,
    IDEOLOGIES,
    IT,
    JP,
    POWERS,
    SU,
    UK,
    US,
    Commitment,
)
from maproom.core.games.cataclysm.state import Marker, Position


class Level(NamedTuple):
    name: str
    ratio: tuple[int, int]
    """Of resources to builds, and of offensives to actions."""
    home_front: int | None
    warlike: bool
    """Whether it may declare war, and brings escalation offensives."""


LEVELS: dict[Commitment, Level] = {
    "civilian": Level("Civilian", (2, 1), None, False),
    "rearmament": Level("Rearmament", (1, 1), 0, False),
    "mobilization": Level("Mobilization", (1, 2), -1, True),
    "total-war": Level("Total War", (1, 3), -2, True),
    "exhaustion": Level("Exhaustion", (1, 2), -2, False),
}
FLAGS = ("flag", "duce")
_BOMB_DELAY = 2  # turns


def level(position: Position, power: str) -> Level:
    return LEVELS[position.cards[power].commitment]


def effectiveness(index: Index, position: Position, power: str) -> int:
    card = position.cards[power]
    return max(1, index.powers[power].effectiveness[COMMITMENTS.index(card.commitment)] - card.weakened)


def order(index: Index, position: Position) -> list[str]:
    ties = (DEMOCRACY, FASCISM, COMMUNISM)
    return sorted(
        territory.in_play(position), key=lambda p: (effectiveness(index, position, p), ties.index(index.ideology[p]))
    )


def is_global_war(index: Index, position: Position) -> bool:
    return {index.ideology[power] for power in POWERS if position.cards[power].enemies} == set(IDEOLOGIES)


def markers_left(index: Index, position: Position, power: str, kind: str) -> int:
    """Of its flags or its offensives."""
    out, info = forces.waiting(position, power), index.powers[power]
    return info.offensives - out.count(kind) if kind == "offensive" else info.flags - sum(map(out.count, FLAGS))


def gain(play: Play, power: str, kind: str, number: int = 1) -> None:
    """Flags or offensives. Those beyond its markers are lost."""
    position, kept = play.position, max(0, min(number, markers_left(play.index, play.position, power, kind)))
    for _ in range(kept if position.cards[power].final_score is None else 0):
        has_duce = power == IT and not position.cards[IT].collapsed and "duce" not in forces.waiting(position, IT)
        counter = f"{power}-{'duce' if kind == 'flag' and has_duce else kind}"
        if position.phase == "Administration":
            position.fresh += (counter,)
        elif position.cards[power].reserve is None:
            position.mark(power, reserve=counter)
        else:
            to_cup(position, counter)
    if number and position.cards[power].final_score is None:
        play.tell(f"gains-{kind}" if kept else f"no-{kind}-left", power, number=kept)


def to_cup(position: Position, *counters: str) -> None:
    position.cup = tuple(sorted((*position.cup, *counters)))


def provoke(play: Play, provoked: Collection[str]) -> None:
    """Each gains one flag, however many reasons it has."""
    if roused := [each for each in territory.in_play(play.position) if each in provoked]:
        play.tell("provoked", subject=" ".join(roused))
    for power in roused:
        gain(play, power, "flag")


def listed(index: Index, position: Position, *powers: str) -> list[str]:
    """Whom these provoke by escalating or allying."""
    found = {
        each for power in powers for each in index.powers[power].provokes if each not in position.cards[power].enemies
    }
    return [each for each in territory.in_play(position) if each in found]


def end(play: Play, marker: Marker) -> None:
    """Takes a marker out of force, if it is in force, with what follows from that."""
    index, position = play.index, play.position
    if marker not in position.markers:
        return
    position.markers -= {marker}
    play.tell("ends", subject=marker)
    if marker == "rhineland":
        position.limited += (index.landmarks.ruhr,)
    for power in POWERS if marker == "status-quo" else ():
        gain(play, power, "flag", int(index.ideology[power] == DEMOCRACY))


def check_status_quo(play: Play) -> None:
    """After any change of cubes."""
    if "status-quo" in play.position.markers:
        points = territory.points(play.index, play.position)
        if points[GE] + points[IT] > points[FR] + points[UK]:
            end(play, "status-quo")


def escalation_bar(index: Index, position: Position, power: str) -> str | None:
    card = position.cards[power]
    held_back = power not in (GE, IT, SU, *index.mobilizes_freely) and "status-quo" in position.markers
    bars = {
        "its commitment can rise no further": card.commitment in ("total-war", "exhaustion"),
        "its commitment has risen this turn already": card.escalated,
        "it can't mobilize under Status Quo": card.commitment == "rearmament" and held_back,
        "Total War needs a war of its own, or Global War": card.commitment == "mobilization"
        and not (card.enemies or is_global_war(index, position)),
    }
    return first_that_holds(bars)


def next_commitment(position: Position, power: str) -> Commitment:
    return COMMITMENTS[COMMITMENTS.index(position.cards[power].commitment) + 1]


def escalate(play: Play, power: str) -> None:
    index, position, commitment = play.index, play.position, next_commitment(play.position, power)
    position.mark(power, commitment=commitment, escalated=True)
    play.tell("escalates", power, LEVELS[commitment].name)
    if commitment == "rearmament":
        to_cup(position, f"{power}-home-front")
    if power == SU and LEVELS[commitment].warlike:
        position.markers |= {"volga" if commitment == "mobilization" else "urals"}
        play.tell("reforms", SU, place=index.landmarks.volga if commitment == "mobilization" else index.landmarks.urals)
    if power == US and commitment == "total-war":
        position.bomb_turn = position.turn + _BOMB_DELAY
    if LEVELS[commitment].warlike:
        gain(play, power, "offensive", territory.industry(index, position, power))
    provoke(play, listed(index, position, power))
    if commitment == "mobilization" and power in (GE, IT, SU):
        end(play, "status-quo")


def alliance_bar(index: Index, position: Position, power: str, other: str) -> str | None:
    ours, theirs = territory.friends(position, power), territory.friends(position, other)
    wars = {*position.cards[power].enemies, *position.cards[other].enemies}
    unready = (p for p in (*ours, *theirs) if wars - {*position.cards[p].enemies} and not level(position, p).warlike)
    bars = {
        "only powers of one ideology can ally": index.ideology[power] != index.ideology[other],
        "they are allied already": other in ours,
        "the United States can't ally before Lend Lease": US in (power, other) and "lend-lease" not in position.markers,
        "a power must be at Mobilization or Total War to join a war": any(unready),
    }
    return first_that_holds(bars)


def ally(play: Play, power: str, other: str) -> None:
    position = play.position
    wars = {*position.cards[power].enemies, *position.cards[other].enemies}
    members = [*territory.friends(position, power), *territory.friends(position, other)]
    for each in members:
        position.mark(each, bloc=min(members))
    play.tell("allies", power, other)
    _go_to_war(play, members, wars)
    provoke(play, listed(play.index, position, power, other))
    if {GE, IT} <= set(members) or {FR, UK} <= set(members):
        end(play, "stresa")


def leave_alliance(position: Position, power: str) -> None:
    rest = [each for each in territory.friends(position, power) if each != power]
    for each in rest:
        position.mark(each, bloc=min(rest))
    position.mark(power, bloc=power)


def war_bar(index: Index, position: Position, power: str, target: str) -> str | None:
    traders = (
        "trade" in position.markers
        and US in territory.friends(position, power)
        and JP in territory.friends(position, target)
    )
    bars = {
        "war is declared on a power of another ideology": index.ideology[power] == index.ideology[target],
        "they are at war already": target in position.cards[power].enemies,
        "it must be at Mobilization or Total War to declare war": not level(position, power).warlike,
        "the United States and its allies can't declare war on Japan while they trade": traders,
    }
    return first_that_holds(bars)


def declare_war(play: Play, power: str, target: str) -> None:
    position = play.position
    attacked = [each for each in territory.friends(position, target) if each not in position.cards[power].enemies]
    play.tell("declares", power, target)
    if allies := [each for each in (*territory.friends(position, power), *attacked) if each not in (power, target)]:
        play.tell("drawn-in", subject=" ".join(allies))
    for each in attacked:
        gain(play, each, "flag")
    _go_to_war(play, territory.friends(position, power), attacked)


def _go_to_war(play: Play, ours: Iterable[str], theirs: Iterable[str]) -> None:
    index, position, sides = play.index, play.position, (set(ours), set(theirs))
    for mine, others in (sides, sides[::-1]):
        for power in mine:
            position.mark(power, enemies=tuple(p for p in POWERS if p in others or p in position.cards[power].enemies))
    at_war = {power for power in POWERS if position.cards[power].enemies}
    if sides[1]:
        wake(position, POWERS, "trouble")
    if at_war and "war-status" not in position.markers:
        position.markers |= {"war-status"}
        play.tell("war-status")
    ended: dict[Marker, object] = {
        "stresa": at_war & {GE, IT},
        "rhineland": GE in at_war,
        "isolationism": US in at_war,
        "naval-treaty": at_war & {UK, US},
        "trade": any(index.ideology[enemy] == DEMOCRACY for enemy in position.cards[JP].enemies),
        "status-quo": any(index.ideology[power] == DEMOCRACY for power in at_war),
    }
    for marker in (marker for marker, holds in ended.items() if holds):
        end(play, marker)


def wake(position: Position, powers: Iterable[str], event: str) -> None:
    """Those that asked not to be asked about interrupts until this, are asked again."""
    for power in powers:
        if position.cards[power].waiting_for == event:
            position.mark(power, waiting_for="")
