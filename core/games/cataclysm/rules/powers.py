"""The power cards: commitment, flags and offensives, provocation, alliances and wars. The companion uses them too."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from maproom.core.engine.english import first_that_holds
from maproom.core.games.cataclysm.index import Box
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


def level(now: Position, power: str) -> Level:
    return LEVELS[now.cards[power].commitment]


def effectiveness(box: Box, now: Position, power: str) -> int:
    card = now.cards[power]
    return max(1, box.powers[power].effectiveness[COMMITMENTS.index(card.commitment)] - card.weakened)


def order(box: Box, now: Position) -> list[str]:
    ties = (DEMOCRACY, FASCISM, COMMUNISM)
    return sorted(territory.in_play(now), key=lambda p: (effectiveness(box, now, p), ties.index(box.ideology[p])))


def is_global_war(box: Box, now: Position) -> bool:
    return {box.ideology[power] for power in POWERS if now.cards[power].enemies} == set(IDEOLOGIES)


def markers_left(box: Box, now: Position, power: str, kind: str) -> int:
    """Of its flags or its offensives."""
    out, info = forces.waiting(now, power), box.powers[power]
    return info.offensives - out.count(kind) if kind == "offensive" else info.flags - sum(map(out.count, FLAGS))


def gain(play: Play, power: str, kind: str, number: int = 1) -> None:
    """Flags or offensives. Those beyond its markers are lost."""
    now, kept = play.now, max(0, min(number, markers_left(play.box, play.now, power, kind)))
    for _ in range(kept if now.cards[power].final_score is None else 0):
        has_duce = power == IT and not now.cards[IT].collapsed and "duce" not in forces.waiting(now, IT)
        counter = f"{power}-{'duce' if kind == 'flag' and has_duce else kind}"
        if now.phase == "Administration":
            now.fresh += (counter,)
        elif now.cards[power].reserve is None:
            now.mark(power, reserve=counter)
        else:
            to_cup(now, counter)
    if number and now.cards[power].final_score is None:
        play.tell(f"gains-{kind}" if kept else f"no-{kind}-left", power, number=kept)


def to_cup(now: Position, *counters: str) -> None:
    now.cup = tuple(sorted((*now.cup, *counters)))


def provoke(play: Play, provoked: Collection[str]) -> None:
    """Each gains one flag, however many reasons it has."""
    if roused := [each for each in territory.in_play(play.now) if each in provoked]:
        play.tell("provoked", subject=" ".join(roused))
    for power in roused:
        gain(play, power, "flag")


def listed(box: Box, now: Position, *powers: str) -> list[str]:
    """Whom these provoke by escalating or allying."""
    found = {each for power in powers for each in box.powers[power].provokes if each not in now.cards[power].enemies}
    return [each for each in territory.in_play(now) if each in found]


def end(play: Play, marker: Marker) -> None:
    """Takes a marker out of force, if it is in force, with what follows from that."""
    box, now = play.box, play.now
    if marker not in now.markers:
        return
    now.markers -= {marker}
    play.tell("ends", subject=marker)
    if marker == "rhineland":
        now.limited += (box.landmarks.ruhr,)
    for power in POWERS if marker == "status-quo" else ():
        gain(play, power, "flag", int(box.ideology[power] == DEMOCRACY))


def check_status_quo(play: Play) -> None:
    """After any change of cubes."""
    if "status-quo" in play.now.markers:
        points = territory.points(play.box, play.now)
        if points[GE] + points[IT] > points[FR] + points[UK]:
            end(play, "status-quo")


def escalation_bar(box: Box, now: Position, power: str) -> str | None:
    card = now.cards[power]
    held_back = power not in (GE, IT, SU, *box.mobilizes_freely) and "status-quo" in now.markers
    bars = {
        "its commitment can rise no further": card.commitment in ("total-war", "exhaustion"),
        "its commitment has risen this turn already": card.escalated,
        "it can't mobilize under Status Quo": card.commitment == "rearmament" and held_back,
        "Total War needs a war of its own, or Global War": card.commitment == "mobilization"
        and not (card.enemies or is_global_war(box, now)),
    }
    return first_that_holds(bars)


def next_commitment(now: Position, power: str) -> Commitment:
    return COMMITMENTS[COMMITMENTS.index(now.cards[power].commitment) + 1]


def escalate(play: Play, power: str) -> None:
    box, now, commitment = play.box, play.now, next_commitment(play.now, power)
    now.mark(power, commitment=commitment, escalated=True)
    play.tell("escalates", power, LEVELS[commitment].name)
    if commitment == "rearmament":
        to_cup(now, f"{power}-home-front")
    if power == SU and LEVELS[commitment].warlike:
        now.markers |= {"volga" if commitment == "mobilization" else "urals"}
        play.tell("reforms", SU, place=box.landmarks.volga if commitment == "mobilization" else box.landmarks.urals)
    if power == US and commitment == "total-war":
        now.bomb_turn = now.turn + _BOMB_DELAY
    if LEVELS[commitment].warlike:
        gain(play, power, "offensive", territory.industry(box, now, power))
    provoke(play, listed(box, now, power))
    if commitment == "mobilization" and power in (GE, IT, SU):
        end(play, "status-quo")


def alliance_bar(box: Box, now: Position, power: str, other: str) -> str | None:
    ours, theirs = territory.friends(now, power), territory.friends(now, other)
    wars = {*now.cards[power].enemies, *now.cards[other].enemies}
    unready = (p for p in (*ours, *theirs) if wars - {*now.cards[p].enemies} and not level(now, p).warlike)
    bars = {
        "only powers of one ideology can ally": box.ideology[power] != box.ideology[other],
        "they are allied already": other in ours,
        "the United States can't ally before Lend Lease": US in (power, other) and "lend-lease" not in now.markers,
        "a power must be at Mobilization or Total War to join a war": any(unready),
    }
    return first_that_holds(bars)


def ally(play: Play, power: str, other: str) -> None:
    now = play.now
    wars = {*now.cards[power].enemies, *now.cards[other].enemies}
    members = [*territory.friends(now, power), *territory.friends(now, other)]
    for each in members:
        now.mark(each, bloc=min(members))
    play.tell("allies", power, other)
    _go_to_war(play, members, wars)
    provoke(play, listed(play.box, now, power, other))
    if {GE, IT} <= set(members) or {FR, UK} <= set(members):
        end(play, "stresa")


def leave_alliance(now: Position, power: str) -> None:
    rest = [each for each in territory.friends(now, power) if each != power]
    for each in rest:
        now.mark(each, bloc=min(rest))
    now.mark(power, bloc=power)


def war_bar(box: Box, now: Position, power: str, target: str) -> str | None:
    traders = "trade" in now.markers and US in territory.friends(now, power) and JP in territory.friends(now, target)
    bars = {
        "war is declared on a power of another ideology": box.ideology[power] == box.ideology[target],
        "they are at war already": target in now.cards[power].enemies,
        "it must be at Mobilization or Total War to declare war": not level(now, power).warlike,
        "the United States and its allies can't declare war on Japan while they trade": traders,
    }
    return first_that_holds(bars)


def declare_war(play: Play, power: str, target: str) -> None:
    now = play.now
    attacked = [each for each in territory.friends(now, target) if each not in now.cards[power].enemies]
    play.tell("declares", power, target)
    if allies := [each for each in (*territory.friends(now, power), *attacked) if each not in (power, target)]:
        play.tell("drawn-in", subject=" ".join(allies))
    for each in attacked:
        gain(play, each, "flag")
    _go_to_war(play, territory.friends(now, power), attacked)


def _go_to_war(play: Play, ours: Iterable[str], theirs: Iterable[str]) -> None:
    box, now, sides = play.box, play.now, (set(ours), set(theirs))
    for mine, others in (sides, sides[::-1]):
        for power in mine:
            now.mark(power, enemies=tuple(p for p in POWERS if p in others or p in now.cards[power].enemies))
    at_war = {power for power in POWERS if now.cards[power].enemies}
    if sides[1]:
        wake(now, POWERS, "trouble")
    if at_war and "war-status" not in now.markers:
        now.markers |= {"war-status"}
        play.tell("war-status")
    ended: dict[Marker, object] = {
        "stresa": at_war & {GE, IT},
        "rhineland": GE in at_war,
        "isolationism": US in at_war,
        "naval-treaty": at_war & {UK, US},
        "trade": any(box.ideology[enemy] == DEMOCRACY for enemy in now.cards[JP].enemies),
        "status-quo": any(box.ideology[power] == DEMOCRACY for power in at_war),
    }
    for marker in (marker for marker, holds in ended.items() if holds):
        end(play, marker)


def wake(now: Position, powers: Iterable[str], event: str) -> None:
    """Those that asked not to be asked about interrupts until this, are asked again."""
    for power in powers:
        if now.cards[power].waiting_for == event:
            now.mark(power, waiting_for="")
