"""The rules in Maproom's own words, each with its source. The figures come from the scenario."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note, interpreted, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.games.red_thunder.display import ground
from maproom.core.games.red_thunder.display.names import area_title, side_name
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.scenario import GROUND


def rulebook(index: Index) -> list[Card]:
    """A card for each chapter."""
    chapters = [
        Card("Outline", tuple(_outline(index))),
        Card("A game", tuple(_battle(index))),
        Card("Missions", tuple(_missions(index))),
        Card("Victory", tuple(_victory(index))),
        Card("Map", tuple(_map(index))),
    ]
    if any(option.id == GROUND for option in index.scenario.options):
        chapters.append(Card("Ground", tuple(ground.chapter(index))))
    return chapters


def _outline(index: Index) -> Iterator[Block]:
    scenario = index.scenario
    yield Note(
        "Firestorm: Red Thunder is Battlefront's club campaign for Team Yankee. It has no turns and no "
        "troops: whenever two players meet, they play one game for one area. Maproom is unofficial, and "
        "was built without the printed map."
    )
    pins_a_board = sum(block.pins for block in scenario.blocks)
    yield printed(
        f"A Battle Board has {pins_a_board} Victory pins, and suits 6 to 12 players. "
        "More boards make each block that many times longer. The campaign ends when all are won."
    )
    yield reconstructed("The organiser may end it early. It also ends if no game is open, and neither side can attack.")
    yield reconstructed(
        f"Dice can stand in for the tables: one each, the higher wins, and a tie is a draw. {_edges(index)}"
    )
    yield printed("The pins come in blocks. Where the Pact needs a roll for the arrow and fails, NATO places it.")
    yield Figure("Block", ("Pins", "The Pact's arrow"), "quiet")
    for block in scenario.blocks:
        pact_arrow = "always" if block.pact_always_attacks else f"on {block.pact_arrow}+"
        yield Figure(block.name, (str(block.pins), pact_arrow))


def _edges(index: Index) -> str:
    if index.ground_counts:
        return f"With the option Ground, as in this game: {ground.stance_rules(index)}"
    stances = index.scenario.stances
    return " ".join(f"{stance.name} adds {stance.bonus} to the defender's." for stance in stances if stance.bonus)


def _battle(index: Index) -> Iterator[Block]:
    yield printed("Take the lowest free pin. Its block says who places the arrow.")
    yield printed("Two players of one side roll for who plays the enemy, or a country's players change sides.")
    yield interpreted("A result counts for the side played.")
    yield printed(
        "The arrow goes from a friendly area into an enemy one across a border, not a corner, and never from a "
        "surrounded area. Two areas have only one open arrow between them."
    )
    yield interpreted(
        "Surrounded means without a friendly neighbour. The one arrow counts in either direction. If a side "
        "has no legal arrow the other places it; if neither has, the game can't start."
    )
    yield printed(
        "The winner keeps the pin. A winning attacker captures the target, and the Pact may then take one "
        "more enemy area that borders it."
    )
    rolls = series((f"{stance.captures}+ ({stance.name})" for stance in index.scenario.stances), "or")
    yield printed(f"A winning defender captures the area that the attack came from on {rolls}.")
    yield interpreted("The stance counts for that, not the mission's name.")
    yield printed("With no winner, no area changes hands.")
    yield interpreted(
        "The pin then goes back, and any roll for its arrow is made afresh. Results apply in the order reported, and "
        "a game stands even if its areas have changed hands meanwhile: its winner takes what it doesn't yet hold."
    )


def _missions(index: Index) -> Iterator[Block]:
    yield reconstructed("Where dice stand in for the tables there is no mission, and the defender must pick a stance.")
    yield printed(
        "The arrow's owner attacks. The players agree on a mission, or the defender picks a stance and rolls."
    )
    columns = {stance.name: stance.missions for stance in index.scenario.stances if stance.missions}
    yield Figure("Die", tuple(columns), "quiet")
    rows = zip(*columns.values(), strict=True)
    for die, missions in enumerate(rows, start=1):
        yield Figure(str(die), missions)


def _victory(index: Index) -> Iterator[Block]:
    total = sum(area.vp for area in index.areas.values())
    yield printed("At the end, each side scores the cities that it holds.")
    yield interpreted(
        f"They are worth {total} VP in all. The booklet also says that the greater total wins, which its bands "
        "contradict. The bands decide, even where the winner has the smaller total."
    )
    yield printed("These are the bands. Below them all, the campaign is a stalemate.")
    yield Figure("Victory", ("From VP",), "quiet")
    for band in index.scenario.bands:
        yield Figure(f"{side_name(index, band.side)} {band.level}", (str(band.vp),))


def _map(index: Index) -> Iterator[Block]:
    yield reconstructed("The whole map: its areas, their VP, their borders and who starts with them.")
    yield Figure("Area", ("VP", "Borders"), "quiet")
    for area in index.areas.values():
        yield Figure(area_title(index, area.id), (str(area.vp), " ".join(index.borders[area.id])))
