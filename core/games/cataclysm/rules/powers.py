"""The power cards: commitment, flags and offensives, provocation and markers. The companion uses them too."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, territory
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


class Rate(NamedTuple):
    """So many resources buy so many builds; and so many offensives, so many military actions."""

    spent: int
    gained: int

    def __str__(self) -> str:
        return f"{self.spent}:{self.gained}"


class CommitmentLevel(NamedTuple):
    """What a level of commitment means, for any power."""

    name: str
    rate: Rate
    home_front: int | None
    """The modifier to the Home Front test, or None if there is no test."""
    is_mobilized: bool
    """Whether a power at this level may declare war, and gains offensives on reaching it."""


LEVELS: dict[Commitment, CommitmentLevel] = {
    "civilian": CommitmentLevel("Civilian", Rate(2, 1), home_front=None, is_mobilized=False),
    "rearmament": CommitmentLevel("Rearmament", Rate(1, 1), home_front=0, is_mobilized=False),
    "mobilization": CommitmentLevel("Mobilization", Rate(1, 2), home_front=-1, is_mobilized=True),
    "total-war": CommitmentLevel("Total War", Rate(1, 3), home_front=-2, is_mobilized=True),
    "exhaustion": CommitmentLevel("Exhaustion", Rate(1, 2), home_front=-2, is_mobilized=False),
}
_TURNS_TO_INVENT_THE_BOMB = 2
_ORDER_OF_EQUALS = (DEMOCRACY, FASCISM, COMMUNISM)
_REVISIONISTS = (GE, IT, SU)
"""The powers that may mobilize under Status Quo, and that end it by doing so."""


def level(position: Position, power: str) -> CommitmentLevel:
    """A power's present level of commitment."""
    return LEVELS[position.cards[power].commitment]


def is_mobilized(position: Position, power: str) -> bool:
    """Whether a power is at Mobilization or Total War."""
    return LEVELS[position.cards[power].commitment].is_mobilized


def effectiveness(index: Index, position: Position, power: str) -> int:
    """How many dice a power rolls in a check, before any special rule."""
    card = position.cards[power]
    return max(1, index.powers[power].effectiveness_at(card.commitment) - card.weakened)


def turn_order(index: Index, position: Position) -> list[str]:
    """The powers in play, the least effective first."""
    return by_effectiveness(index, position, territory.powers_in_play(position))


def by_effectiveness(index: Index, position: Position, powers: Iterable[str]) -> list[str]:
    """Some powers, the least effective first."""

    def rank(power: str) -> tuple[int, int, int]:
        ideology_rank = _ORDER_OF_EQUALS.index(index.ideology[power])
        return effectiveness(index, position, power), ideology_rank, POWERS.index(power)

    return sorted(powers, key=rank)


def belligerents(position: Position) -> set[str]:
    """The powers that are at war."""
    return {power for power in POWERS if position.cards[power].enemies}


def is_global_war(index: Index, position: Position) -> bool:
    """Whether all three ideologies are at war."""
    return {index.ideology[power] for power in belligerents(position)} == set(IDEOLOGIES)


def is_idle_democracy(index: Index, position: Position, power: str) -> bool:
    """Whether a power is a Democracy under Status Quo, which gets no free flag and collects only at home."""
    return index.ideology[power] == DEMOCRACY and "status-quo" in position.markers


def in_stock(index: Index, position: Position, power: str, kind: str) -> int:
    """How many more of a kind, "flag" or "offensive", a power has markers for."""
    in_play = counters.off_map(position, power)
    if kind == "offensive":
        return index.powers[power].offensives - in_play.count(kind)
    return index.powers[power].flags - sum(in_play.count(flag) for flag in counters.FLAGS)


def gain(play: Play, power: str, kind: str, number: int = 1) -> None:
    """Gives a power some of a kind, "flag" or "offensive". Those beyond its stock of markers are lost."""
    position = play.position
    if not number or position.cards[power].has_surrendered:
        return
    gained = max(0, min(number, in_stock(play.index, position, power, kind)))
    for _ in range(gained):
        is_duce = kind == "flag" and power == IT and _is_duce_in_stock(position)
        _receive(position, power, "IT-duce" if is_duce else f"{power}-{kind}")
    play.tell(f"gains-{kind}" if gained else f"no-{kind}-left", power, number=gained)


def _is_duce_in_stock(position: Position) -> bool:
    return not position.cards[IT].collapsed and "duce" not in counters.off_map(position, IT)


def _receive(position: Position, power: str, counter: str) -> None:
    if position.phase == "Administration":
        position.fresh += (counter,)
    elif position.cards[power].reserve is None:
        position.update_card(power, reserve=counter)
    else:
        counters.add_to_cup(position, counter)


def provoke(play: Play, provoked: Collection[str]) -> None:
    """Gives a flag to each of these powers that is still in play."""
    in_play = [power for power in territory.powers_in_play(play.position) if power in provoked]
    if in_play:
        play.tell("provoked", subject=" ".join(in_play))
    for power in in_play:
        gain(play, power, "flag")


def provocation_list(index: Index, position: Position, *powers: str) -> list[str]:
    """Whom these powers provoke by escalating or allying: those on their cards, other than their enemies."""
    provoked: set[str] = set()
    for power in powers:
        provoked |= set(index.powers[power].provokes) - set(position.cards[power].enemies)
    return [power for power in territory.powers_in_play(position) if power in provoked]


def end_marker(play: Play, marker: Marker) -> None:
    """Takes a marker out of force, if it is in force, with what follows from that."""
    position = play.position
    if marker not in position.markers:
        return
    position.markers -= {marker}
    play.tell("ends", subject=marker)
    if marker == "rhineland":
        position.limited += (play.index.landmarks.ruhr,)
    elif marker == "status-quo":
        for power in POWERS:
            if play.index.ideology[power] == DEMOCRACY:
                gain(play, power, "flag")


def check_status_quo(play: Play) -> None:
    """Ends Status Quo if Germany and Italy outscore France and Britain. Call it after any change of cubes."""
    if "status-quo" in play.position.markers:
        points = territory.points(play.index, play.position)
        if points[GE] + points[IT] > points[FR] + points[UK]:
            end_marker(play, "status-quo")


def escalation_refusal(index: Index, position: Position, power: str) -> str | None:
    """Why a power can't increase its commitment, or None if it can."""
    card = position.cards[power]
    if card.commitment in ("total-war", "exhaustion"):
        return "its commitment can rise no further"
    if card.escalated:
        return "its commitment has risen this turn already"
    ignores_status_quo = power in _REVISIONISTS or (power == JP and index.japan_mobilizes_freely)
    if card.commitment == "rearmament" and "status-quo" in position.markers and not ignores_status_quo:
        return "it can't mobilize under Status Quo"
    if card.commitment == "mobilization" and not card.enemies and not is_global_war(index, position):
        return "Total War needs a war of its own, or Global War"
    return None


def next_commitment(position: Position, power: str) -> Commitment:
    return COMMITMENTS[COMMITMENTS.index(position.cards[power].commitment) + 1]


def escalate(play: Play, power: str) -> None:
    """Raises a power's commitment by one level, with all that follows."""
    index = play.index
    position = play.position
    commitment = next_commitment(position, power)
    position.update_card(power, commitment=commitment, escalated=True)
    play.tell("escalates", power, LEVELS[commitment].name)

    if commitment == "rearmament":
        counters.add_to_cup(position, f"{power}-home-front")
    if power == SU and commitment == "mobilization":
        _reform_industry(play, "volga", index.landmarks.volga)
    if power == SU and commitment == "total-war":
        _reform_industry(play, "urals", index.landmarks.urals)
    if power == US and commitment == "total-war":
        position.bomb_turn = position.turn + _TURNS_TO_INVENT_THE_BOMB
    if LEVELS[commitment].is_mobilized:
        gain(play, power, "offensive", territory.industry(index, position, power))

    provoke(play, provocation_list(index, position, power))
    if commitment == "mobilization" and power in _REVISIONISTS:
        end_marker(play, "status-quo")


def _reform_industry(play: Play, marker: Marker, area: str) -> None:
    play.position.markers |= {marker}
    play.tell("reforms", SU, place=area)


def stop_waiting(position: Position, powers: Iterable[str], occasion: str) -> None:
    """Any of these powers that was waiting for this occasion, one of `cup.WAITS`, is asked about interrupts again."""
    for power in powers:
        if position.cards[power].waiting_for == occasion:
            position.update_card(power, waiting_for="")
