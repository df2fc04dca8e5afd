"""The moments at which a power's reserve is worth a question, though its player usually passes."""

from collections.abc import Iterator, Sequence

from maproom.core.display.questions import Occasion
from maproom.core.engine.english import series
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, cup, forces, politics, powers, stability, territory
from maproom.core.games.cataclysm.state import Position


def to_interrupt(index: Index, position: Position, holders: Sequence[str]) -> list[Occasion]:
    """Why these powers, each of which could play its reserve, might do so now. The most urgent comes first."""
    found = []
    if cup.markers_to_draw(position) == 1:
        # The key counts the reserves, so that a player who uses one is asked about the rest.
        found.append(Occasion(f"last {position.turn} {len(holders)}", "The next draw could end the turn."))
    with_flags = []
    for power in holders:
        kind = counters.reserve_kind(position, power)
        found += _wars(index, position, power)
        found += _lost_homes(index, position, power)
        if kind in counters.FLAGS:
            with_flags.append(power)
            found += _uses_for_a_flag(index, position, power)
        elif kind == "offensive":
            found += _uses_for_an_offensive(index, position, power)
        else:
            found += _threats(index, position, power)
    if with_flags:
        found.append(_unplayed_flags(index, position, with_flags))
    return found


def _unplayed_flags(index: Index, position: Position, holders: Sequence[str]) -> Occasion:
    have = "has a flag" if len(holders) == 1 else "have flags"
    reason = f"{names.short_names(index, holders)} {have} to play."
    return Occasion(f"flags {position.turn} {' '.join(holders)}", reason)


def _wars(index: Index, position: Position, power: str) -> Iterator[Occasion]:
    enemies = position.cards[power].enemies
    if enemies:
        reason = f"{names.short_name(index, power)} is at war with {names.short_names(index, enemies)}."
        yield Occasion(f"war {power} {' '.join(enemies)}", reason)


def _lost_homes(index: Index, position: Position, power: str) -> Iterator[Occasion]:
    for area in stability.lost_homes(index, position, power):
        yield Occasion(f"lost {power} {area}", f"{names.short_name(index, power)} has lost {index.names[area]}.")


def _uses_for_a_flag(index: Index, position: Position, power: str) -> Iterator[Occasion]:
    name = names.short_name(index, power)
    if stability.is_unstable(position, power):
        yield Occasion(f"unstable {position.turn} {power}", f"{name} is Unstable: propaganda would help.")
    for rival in index.powers[power].provokes:
        if powers.is_mobilized(position, rival) and not powers.is_mobilized(position, power):
            yield Occasion(f"mobilized {rival}", f"{names.short_name(index, rival)} has mobilized.")
    if position.pliant:
        for area in politics.diplomatic_targets(index, position, power):
            if area in position.pliant and index.lands[area].resistance:
                yield Occasion(f"turmoil {position.turn} {area}", f"{index.names[area]} has no resistance this turn.")


def _uses_for_an_offensive(index: Index, position: Position, power: str) -> Iterator[Occasion]:
    if not cup.actions_from_offensive(position, power):
        return
    yield from _threats(index, position, power)
    enemies = position.cards[power].enemies
    for area in index.lands:
        is_open = position.control.get(area) in enemies and not forces.steps_in(position, area, "land")
        if is_open and forces.armies_beside(index, position, area, [power]):
            yield Occasion(f"open {position.turn} {area}", f"No army defends {index.names[area]}.")


def _threats(index: Index, position: Position, power: str) -> Iterator[Occasion]:
    """Each of a power's home areas that has no land unit, and an enemy army beside it."""
    friendly = territory.friendly_places(index, position, power)
    for area in index.homes[power]:
        if area not in friendly or forces.steps_in(position, area, "land"):
            continue
        origins = forces.armies_beside(index, position, area, position.cards[power].enemies)
        if origins:
            reason = f"{index.names[area]} lies open to {series(index.names[origin] for origin in origins)}."
            yield Occasion(f"threat {position.turn} {area}", reason)
