"""The panels beside the map, which sum up the cup and all seven powers."""

from collections import Counter

from maproom.core.display.scene import Card, Figure, Note
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import cards, names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, cup, territory
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import CRISIS, Position, power_of

_SHORT_STABILITY = ("", "Wav.", "Unst.")
_SHORT_RESERVES = {"": "-", "offensive": "off.", "upgrade": "upg.", "fortress": "fort", "logistics": "log."}
_MAJOR_MARKERS = ("status-quo", "stresa", "rhineland", "naval-treaty", "trade", "lend-lease", "railroad")


def cup_panel(index: Index, position: Position) -> Card:
    """How many counters each power has in the cup, and how near the turn is to its end."""
    in_cup = Counter(power_of(counter) for counter in position.cup if counter != CRISIS)
    counts = [f"{names.short_name(index, power)}\N{NO-BREAK SPACE}{in_cup[power]}" for power in POWERS if in_cup[power]]
    notes = [Note(" ".join(counts) or "No power's counters.")]
    if position.phase == "Action":
        notes.append(Note(f"{counted(cup.markers_to_draw(position), 'marker')} to the turn's end.", "quiet"))
    return Card(f"The cup: {len(position.cup)}", tuple(notes))


def powers_panel(index: Index, position: Position) -> Card:
    """A row for each power: its commitment, stability, reserve and points."""
    points = territory.points(index, position)
    rows = []
    for power, card in position.cards.items():
        if card.has_surrendered:
            status = ("out", "", "")
        else:
            reserve = counters.reserve_kind(position, power)
            status = (
                cards.SHORT_COMMITMENTS[card.commitment],
                _SHORT_STABILITY[card.stability],
                _SHORT_RESERVES.get(reserve, reserve),
            )
        rows.append(Figure(power, (*status, str(points[power])), side=index.ideology[power]))
    return Card("Powers, reserves, VP", tuple(rows))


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
    if not notes:
        notes.append(Note("None.", "quiet"))
    return Card("Wars and alliances", tuple(notes))


def markers_panel(position: Position) -> Card:
    """The major markers that are in force, and the Soviet posture."""
    in_force = [
        rule.name for marker, rule in names.MARKERS.items() if marker in position.markers and marker in _MAJOR_MARKERS
    ]
    in_force.append(names.POSTURES[position.posture].name)
    return Card("In force", (Note(f"{', '.join(in_force)}."),))
