"""The organiser's changes to the map: giving areas to a side, moving troops, and taking that back.

No game is called off. Each goes on as it was briefed, and counts in the standings only if its battle is gone.
"""

from typing import Any

from msgspec.structs import replace

from maproom.core.display.ruling_story import describe_placings
from maproom.core.display.scene import Counter, Scene, Space
from maproom.core.engine import rulings
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.rulings import CAPTURED, RESERVE, Placings
from maproom.core.tournament import listings, open_play
from maproom.core.tournament.book import Table
from maproom.core.tournament.reasons import logged
from maproom.core.tournament.tournament import Tournament


def places_in(tournament: Tournament, state: Any = None) -> dict[str, str]:
    """Returns each area's holder, troop's place and marker's value, as placings. By default, on the present map."""
    state = state or tournament.match.state
    scene = tournament.presenter.scene(tournament.match.game.view(state, None))
    places = {space.id: space.owner or "" for space in scene.spaces}
    for counter in scene.counters:
        off_map = CAPTURED if counter.status == "captured" else RESERVE
        places[counter.id] = counter.space or off_map
    return places | {name: value for name, (value, _) in tournament.campaign.markers(state).items()}


def overrule_map(tournament: Tournament, placings: Placings, reason: str) -> Tournament:
    """Makes the placings, as one ruling. Raises MaproomError if they can't all be made, or for a bad reason."""
    after = _with_map(tournament, tournament.match.overruled(rulings.ruling_for(placings)))
    after = logged(after, f"The map is overruled: {describe_placings(tournament.scenario, placings)}", reason)
    return open_play.advance(after)


def _with_map(tournament: Tournament, match: Match) -> Tournament:
    """Gives the tournament a changed map, and fits the open round's battles to it."""
    round_ = tournament.open_round
    tournament = tournament.with_changes(match)
    if round_ is None:
        return tournament
    if not tournament.campaign.waits_for_tables(match.state):
        raise MaproomError("that would leave the round with no battle: close it or unpair it first")
    fixtures = tuple(tournament.campaign.fixtures(match.state))
    overruled = tuple(fixture for fixture in round_.fixtures + round_.overruled if fixture not in fixtures)
    return tournament.with_round(replace(round_, at=match.length, fixtures=fixtures, overruled=overruled))


# Taking a ruling back


def latest_ruling(tournament: Tournament) -> int | None:
    """Returns how many moves the map had before it was last overruled; None if it has not been."""
    match = tournament.match
    for length in reversed(range(len(match.origin.moves), match.length)):
        move = match.record[length]
        if rulings.is_ruling(move) and move != rulings.END:
            return length
    return None


def can_take_back(tournament: Tournament) -> bool:
    """Whether nothing has come after the latest ruling: no move that anyone chose, no result and no new game."""
    length = latest_ruling(tournament)
    if length is None:
        return False
    match = tournament.match
    later_plies = match.plies[length - len(match.origin.moves) + 1 :]
    if any(not ply.forced or ply.move == rulings.END for ply in later_plies):
        return False
    round_ = tournament.open_round
    if round_ and not tournament.campaign.waits_for_tables(match.state_at(length)):
        return False
    return all(table.at <= length for table in tournament.book.tables if table.on_map)


def take_back(tournament: Tournament, reason: str) -> Tournament:
    """Takes the latest ruling out of the record. Raises MaproomError unless `can_take_back`."""
    length = latest_ruling(tournament)
    if length is None or not can_take_back(tournament):
        raise MaproomError("the event has moved on since the map was overruled: overrule it again instead")
    undone = describe_placings(tournament.scenario, rulings.placings_of(tournament.match.record[length]))
    return logged(_with_map(tournament, tournament.match.back_to(length)), f"No longer overruled: {undone}", reason)


def opposite_of_latest(tournament: Tournament) -> dict[str, str]:
    """Returns the placings that would put all that the latest ruling touched back where it was."""
    length = latest_ruling(tournament)
    if length is None:
        return {}
    match = tournament.match
    earlier = places_in(tournament, match.state_at(length))
    present = places_in(tournament)
    touched = rulings.placings_of(match.record[length])
    return {name: earlier[name] for name in touched if earlier[name] != present[name]}


# Previews


def preview(before: Tournament, after: Tournament) -> list[str]:
    """Returns what a change to the map does: to its areas and troops, the score, supply, and the live games."""
    old_places = places_in(before)
    changed = {name: place for name, place in places_in(after).items() if place != old_places[name]}
    return [
        f"Changes: {describe_placings(before.scenario, changed) or 'none'}.",
        describe_score(before, after.scene),
        *_describe_marks(before.scene, after.scene),
        *_describe_battles(before, after),
    ]


def describe_score(tournament: Tournament, scene: Scene) -> str:
    """Returns how the score in a scene differs from the tournament's."""
    old = tournament.scene.progress.score
    new = scene.progress.score
    if old == new:
        return "The score stays as it is."
    changes = [f"{tournament.side_name(side)} {old[side]} to {new[side]}" for side in old if old[side] != new[side]]
    return f"Score: {', '.join(changes)}."


def _describe_marks(before: Scene, after: Scene) -> list[str]:
    """Returns a sentence for each mark that troops or areas gain or lose, such as being out of supply."""
    old = _marked(before)
    new = _marked(after)
    on_map = {space.id for space in after.spaces} | {counter.id for counter in after.counters if counter.space}
    sentences = []
    for mark in sorted(old.keys() | new.keys()):
        gained = new.get(mark, set()) - old.get(mark, set())
        lost = (old.get(mark, set()) - new.get(mark, set())) & on_map
        if gained:
            sentences.append(f"{mark}: now {series(sorted(gained))}.")
        if lost:
            sentences.append(f"{mark}: no longer {series(sorted(lost))}.")
    old_marks = {counter.id: counter.marks for counter in before.counters}
    if after.counters and all(counter.marks == old_marks[counter.id] for counter in after.counters if counter.space):
        sentences.append("Supply stays as it is.")
    return sentences


def _marked(scene: Scene) -> dict[str, set[str]]:
    """Returns the ids of the areas and troops that have each mark, by its name."""
    marked: dict[str, set[str]] = {}
    things: list[Space | Counter] = [*scene.spaces, *scene.counters]
    for thing in things:
        for mark in thing.marks:
            marked.setdefault(mark.name[:1].upper() + mark.name[1:], set()).add(thing.id)
    return marked


def _describe_battles(before: Tournament, after: Tournament) -> list[str]:
    old = before.campaign.fixtures(before.match.state)
    new = after.campaign.fixtures(after.match.state)
    sentences = []
    for fixture in old:
        if fixture not in new:
            tables = [table for table in before.live_tables if table.fixture == fixture]
            games = f": {_numbers(before, tables)} will count in the standings only" if tables else ""
            sentences.append(f"The battle for {fixture.title} is off{games}.")
        elif _troops_in(before.scene, fixture.area) != _troops_in(after.scene, fixture.area):
            troops = series(counter.id for counter in _troops_in(after.scene, fixture.area))
            sentences.append(f"The battle for {fixture.title} goes on, with {troops}.")
    sentences += [f"The battle for {fixture.title} is on again." for fixture in new if fixture not in old]
    if before.live_tables and before.in_rounds:
        sentences.append("Every game goes on, as it was briefed.")
    elif before.live_tables:
        sentences.append("Every game goes on, for the areas in its briefing, whoever holds them now.")
    return sentences


def _troops_in(scene: Scene, area: str) -> list[Counter]:
    return [counter for counter in scene.counters if counter.space == area]


def _numbers(tournament: Tournament, tables: list[Table]) -> str:
    noun = listings.table_label(tournament).lower()
    plural = "" if len(tables) == 1 else "s"
    return f"{noun}{plural} {series(str(table.number) for table in tables)}"
