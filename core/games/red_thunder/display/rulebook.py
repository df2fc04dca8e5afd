"""The rules in Maproom's own words, each with its source, and the help for each step."""

from maproom.core.display.scene import Card, Figure, Note, interpreted, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.state import Step

_GUIDES = {
    "tables": ("At the tables", "The map waits for a game to start, or for a result."),
    "initiative": ("The roll for the arrow", "One die decides who attacks. Later pins favour the Pact less."),
    "arrow": (
        "The arrow",
        "Attack from a friendly area into a bordering enemy one. A win takes it, and the Pact then takes one more "
        "beside it. If you lose, the defender may take the area you came from, so attack from cheap ground.",
    ),
    "stance": (
        "The defender's stance",
        "A counterattack is likelier to take the attacker's area if you win. With dice, a static defence is likelier "
        "to win.",
    ),
    "battle": ("The battle", "Each side rolls a die. The higher wins the pin; after a tie it is played for again."),
    "bonus": ("The Pact's extra area", "After a winning attack the Pact may take an enemy area beside the target."),
    "counterattack": ("The counterattack", "The defender has won, and rolls to take the area the attack came from."),
    "over": ("The campaign is over", "You can look over the map and the log, or leave from the menu."),
}


def guide(index: Index, step: Step) -> Card:
    title, text = _GUIDES[step]
    least = {band.side: band.vp for band in index.scenario.bands}
    needs = series(f"{index.scenario.side(side).name} needs {vp}" for side, vp in least.items())
    return Card(
        title, (Note(text), Note(f"The goal: VP, once all {len(index.blocks)} pins are won. {needs}.", "quiet"))
    )


def rulebook(index: Index) -> list[Card]:
    return [_outline(index), _game(index), _missions(index), _victory(index), _map(index)]


def _outline(index: Index) -> Card:
    blocks = index.scenario.blocks
    return Card(
        "Outline",
        (
            Note(
                "Firestorm: Red Thunder is Battlefront's club campaign for Team Yankee. It has no turns and no "
                "troops: whenever two players meet, they play one game for one area. Maproom is unofficial, and "
                "was built without the printed map."
            ),
            printed(
                f"A Battle Board has {sum(block.pins for block in blocks)} Victory pins, and suits 6 to 12 players. "
                "More boards make each block that many times longer. The campaign ends when all are won."
            ),
            reconstructed("The organiser may end it early."),
            reconstructed(
                "Dice can stand in for the tables: one each, the higher wins, and a tie is a draw. "
                + " ".join(f"{s.name} adds {s.bonus} to the defender's." for s in index.scenario.stances if s.bonus)
            ),
            Figure("Block", ("Pins", "The Pact's arrow"), "quiet"),
            *(Figure(b.name, (str(b.pins), f"on {b.pact_arrow}+" if b.pact_arrow > 1 else "always")) for b in blocks),
        ),
    )


def _game(index: Index) -> Card:
    captures = series((f"{s.captures}+ ({s.name})" for s in index.scenario.stances), "or")
    return Card(
        "A game",
        (
            printed("Take the lowest free pin. Its block says who places the arrow, whatever order games end in."),
            printed("Two players of one side roll for who plays the enemy, or a country's players change sides."),
            interpreted("A result counts for the side played."),
            printed(
                "The arrow goes from a friendly area across a border into an enemy one, and never from a surrounded "
                "area. Two areas have only one open arrow between them."
            ),
            interpreted(
                "Surrounded means without a friendly neighbour. The one arrow counts in either direction. If a side "
                "has no legal arrow the other places it; if neither has, the game can't start."
            ),
            printed(
                "The winner keeps the pin. A winning attacker captures the target, and the Pact may then take one "
                "more enemy area that borders it."
            ),
            printed(f"A winning defender captures the area that the attack came from on {captures}."),
            interpreted("The stance counts for that, not the mission's name."),
            printed("With no winner, nothing changes."),
            interpreted(
                "The pin then goes back. Results apply in the order reported, and a game stands even if its areas "
                "have changed hands meanwhile."
            ),
        ),
    )


def _missions(index: Index) -> Card:
    tables = {stance.name: stance.missions for stance in index.scenario.stances if stance.missions}
    return Card(
        "Missions",
        (
            printed(
                "The arrow's owner attacks. The players agree on a mission, or the defender picks a stance and rolls."
            ),
            Figure("Die", tuple(tables), "quiet"),
            *(Figure(str(die), row) for die, row in enumerate(zip(*tables.values(), strict=True), 1)),
        ),
    )


def _victory(index: Index) -> Card:
    scenario = index.scenario
    return Card(
        "Victory",
        (
            printed("Each side scores the cities that it holds. Below every band, the campaign is a stalemate."),
            interpreted(
                f"The cities are worth {sum(area.vp for area in index.areas.values())} VP in all. The bands decide, "
                "even where the winner has the smaller total."
            ),
            Figure("Victory", ("From VP",), "quiet"),
            *(Figure(f"{scenario.side(band.side).name} {band.level}", (str(band.vp),)) for band in scenario.bands),
        ),
    )


def _map(index: Index) -> Card:
    return Card(
        "Map",
        (
            reconstructed("The whole map: its areas, their VP, their borders and who starts with them."),
            Figure("Area", ("VP", "Borders"), "quiet"),
            *(Figure(f"{a.id} {a.name}", (str(a.vp), " ".join(index.borders[a.id]))) for a in index.areas.values()),
        ),
    )
