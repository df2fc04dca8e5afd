"""The panels beside the map, which sum up the cup and all seven powers."""

from collections import Counter

from maproom.core.display.as_it_stands import as_it_stands
from maproom.core.display.scene import Card, Figure, Note
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import cup, powers, territory
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import CRISIS, STABILITY, Position, kind_of, power_of

_MAJOR_MARKERS = ("status-quo", "stresa", "rhineland", "naval-treaty", "trade", "lend-lease", "railroad")


def side_panels(index: Index, position: Position) -> tuple[Card, ...]:
    """The most useful first. One that has nothing to say has no blocks."""
    return (
        _standing(index, position),
        cup_panel(index, position),
        powers_panel(index, position),
        wars_panel(index, position),
        _stability_panel(index, position),
        _reserves_panel(index, position),
        markers_panel(position),
    )


def _standing(index: Index, position: Position) -> Card:
    leaders = list(territory.leaders(territory.score(index, position)))
    if len(leaders) > 1:
        return as_it_stands("A shared victory", None)
    return as_it_stands(f"{index.scenario.side(leaders[0]).name} wins", leaders[0])


def cup_panel(index: Index, position: Position) -> Card:
    """How many counters each power has in the cup, and how near the turn is to its end."""
    in_cup = Counter(power_of(counter) for counter in position.cup if counter != CRISIS)
    counts = [f"{names.short_name(index, power)}\N{NO-BREAK SPACE}{in_cup[power]}" for power in POWERS if in_cup[power]]
    notes = [Note(", ".join(counts))] if counts else []
    if position.phase == "Action":
        notes.append(Note(f"{counted(cup.markers_to_draw(position), 'marker')} to the turn's end.", "quiet"))
    return Card(f"The cup: {len(position.cup)}", tuple(notes))


def powers_panel(index: Index, position: Position) -> Card:
    """A row for each power: its commitment and its points."""
    points = territory.points(index, position)
    rows = []
    for power, card in position.cards.items():
        status = "Surrendered" if card.has_surrendered else powers.level(position, power).name
        rows.append(Figure(index.names[power], (status, str(points[power])), side=index.ideology[power]))
    return Card("Commitment and VP", tuple(rows))


def _stability_panel(index: Index, position: Position) -> Card:
    """The powers that are less than steady."""
    rows = []
    for power in territory.powers_in_play(position):
        stability = position.cards[power].stability
        if stability:
            rows.append(Figure(index.names[power], (STABILITY[stability],), side=index.ideology[power]))
    return Card("Stability", tuple(rows))


def _reserves_panel(index: Index, position: Position) -> Card:
    rows = []
    for power in territory.powers_in_play(position):
        reserve = position.cards[power].reserve
        if reserve:
            rows.append(Figure(index.names[power], (names.KINDS[kind_of(reserve)],), side=index.ideology[power]))
    return Card("In reserve", tuple(rows))


def wars_panel(index: Index, position: Position) -> Card:
    """Each war, told once, and each alliance that is at peace."""
    # Allies share their wars, so any one member can stand for its bloc.
    members = {
        names.short_names(index, territory.friends(position, power)): power
        for power in territory.powers_in_play(position)
    }
    unlisted = list(members)
    notes = []
    for bloc, member in members.items():
        enemies = position.cards[member].enemies
        enemy_blocs = [other for other in unlisted if members[other] in enemies]
        unlisted.remove(bloc)
        if enemy_blocs:
            notes.append(Note(f"{bloc} v {'; '.join(enemy_blocs)}", side=index.ideology[member]))
        elif not enemies and territory.allies(position, member):
            notes.append(Note(f"{bloc}, allied", side=index.ideology[member]))
    return Card("Wars and alliances", tuple(notes))


def markers_panel(position: Position) -> Card:
    """The major markers that are in force, and the Soviet posture."""
    in_force = [
        rule.name for marker, rule in names.MARKERS.items() if marker in position.markers and marker in _MAJOR_MARKERS
    ]
    in_force.append(names.POSTURES[position.posture].name)
    return Card("In force", (Note(f"{', '.join(in_force)}."),))
