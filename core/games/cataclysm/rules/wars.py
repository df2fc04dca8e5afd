"""Alliances and wars."""

from collections.abc import Collection

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import powers, territory
from maproom.core.games.cataclysm.rules.steps import Play
from maproom.core.games.cataclysm.scenario import DEMOCRACY, FR, GE, IT, JP, POWERS, UK, US
from maproom.core.games.cataclysm.state import Position


def alliance_refusal(index: Index, position: Position, power: str, other: str) -> str | None:
    """Why two powers can't ally, or None if they can."""
    if index.ideology[power] != index.ideology[other]:
        return "only powers of one ideology can ally"
    if other in territory.friends(position, power):
        return "they are allied already"
    if US in (power, other) and "lend-lease" not in position.markers:
        return "the United States can't ally before Lend Lease"
    enemies = _combined_enemies(position, power, other)
    for member in _combined_members(position, power, other):
        would_join_a_war = not enemies.issubset(position.cards[member].enemies)
        if would_join_a_war and not powers.is_mobilized(position, member):
            return "a power must be at Mobilization or Total War to join a war"
    return None


def ally(play: Play, power: str, other: str) -> None:
    """Merges two powers' alliances, which then share their wars."""
    position = play.position
    enemies = _combined_enemies(position, power, other)
    members = _combined_members(position, power, other)
    _form_bloc(position, members)
    play.tell("allies", power, other)
    _go_to_war(play, members, enemies)
    powers.provoke(play, powers.provocation_list(play.index, position, power, other))
    if {GE, IT}.issubset(members) or {FR, UK}.issubset(members):
        powers.end_marker(play, "stresa")


def leave_alliance(position: Position, power: str) -> None:
    _form_bloc(position, territory.allies(position, power))
    _form_bloc(position, [power])


def _form_bloc(position: Position, members: list[str]) -> None:
    for member in members:
        position.update_card(member, bloc=min(members))


def _combined_enemies(position: Position, power: str, other: str) -> set[str]:
    return {*position.cards[power].enemies, *position.cards[other].enemies}


def _combined_members(position: Position, power: str, other: str) -> list[str]:
    return territory.friends(position, power) + territory.friends(position, other)


def war_refusal(index: Index, position: Position, power: str, target: str) -> str | None:
    """Why a power can't declare war on another, or None if it can."""
    if index.ideology[power] == index.ideology[target]:
        return "war is declared on a power of another ideology"
    if target in position.cards[power].enemies:
        return "they are at war already"
    if not powers.is_mobilized(position, power):
        return "it must be at Mobilization or Total War to declare war"
    pits_america_against_japan = US in territory.friends(position, power) and JP in territory.friends(position, target)
    if pits_america_against_japan and "trade" in position.markers:
        return "the United States and its allies can't declare war on Japan while they trade"
    return None


def declare_war(play: Play, power: str, target: str) -> None:
    """Takes both powers' alliances to war. Each new enemy gains a flag."""
    position = play.position
    attackers = territory.friends(position, power)
    attacked = [other for other in territory.friends(position, target) if other not in position.cards[power].enemies]
    play.tell("declares", power, target)
    drawn_in = [other for other in attackers + attacked if other not in (power, target)]
    if drawn_in:
        play.tell("drawn-in", subject=" ".join(drawn_in))
    for enemy in attacked:
        powers.gain(play, enemy, "flag")
    _go_to_war(play, attackers, attacked)


def end_wars(position: Position, power: str) -> None:
    """Puts a power at peace with everyone."""
    for other in POWERS:
        remaining = tuple(enemy for enemy in position.cards[other].enemies if enemy != power)
        position.update_card(other, enemies=remaining)
    position.update_card(power, enemies=())


def _go_to_war(play: Play, members: Collection[str], enemies: Collection[str]) -> None:
    position = play.position
    for member in members:
        _add_enemies(position, member, enemies)
    for enemy in enemies:
        _add_enemies(position, enemy, members)
    if enemies:
        powers.stop_waiting(position, POWERS, "trouble")
    if powers.belligerents(position) and "war-status" not in position.markers:
        position.markers |= {"war-status"}
        play.tell("war-status")
    _end_peacetime_markers(play)


def _add_enemies(position: Position, power: str, new_enemies: Collection[str]) -> None:
    enemies = {*position.cards[power].enemies, *new_enemies}
    position.update_card(power, enemies=tuple(other for other in POWERS if other in enemies))


def _end_peacetime_markers(play: Play) -> None:
    ideology = play.index.ideology
    at_war = powers.belligerents(play.position)
    if GE in at_war or IT in at_war:
        powers.end_marker(play, "stresa")
    if GE in at_war:
        powers.end_marker(play, "rhineland")
    if US in at_war:
        powers.end_marker(play, "isolationism")
    if UK in at_war or US in at_war:
        powers.end_marker(play, "naval-treaty")
    if any(ideology[enemy] == DEMOCRACY for enemy in play.position.cards[JP].enemies):
        powers.end_marker(play, "trade")
    if any(ideology[power] == DEMOCRACY for power in at_war):
        powers.end_marker(play, "status-quo")
