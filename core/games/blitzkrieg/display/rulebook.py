"""The rules in Maproom's own words, each with its source. The figures come from the scenario."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note, Rule, interpreted, printed, reconstructed
from maproom.core.engine.dice import wins_in_36
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Options, Side
from maproom.core.games.blitzkrieg.display import options
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.miniatures_scenario import Miniatures
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, Arrival, BlitzkriegScenario, Opening, Troop

_EDGES_TABULATED = range(-4, 6)  # the net modifiers at which either side can win
_PRINTED_SCENARIO = "blitzkrieg-france"
_PRINTED_TURNS = 5


def rulebook(index: Index, unvaried: BlitzkriegScenario, chosen: Options) -> list[Card]:
    """A card for each chapter. `unvaried` is the scenario before the chosen options changed it."""
    as_written = _chapters(Index(unvaried))
    chapters = [_marked(chapter, usual) for chapter, usual in zip(_chapters(index), as_written, strict=True)]
    if index.scenario.miniatures:
        chapters.append(_miniatures_chapter(index.scenario.miniatures))
    if chosen:
        chapters.append(options.chapter(unvaried, chosen))
    return chapters


def _chapters(index: Index) -> list[Card]:
    return [
        _outline_chapter(index),
        _troops_chapter(index),
        _planning_chapter(index),
        _battle_chapter(index),
        _strategic_chapter(index),
        _victory_chapter(index),
        _map_chapter(index),
    ]


def _marked(chapter: Card, usual: Card) -> Card:
    """The chapter with each rule that an option has changed marked as ours, whatever its usual source."""
    blocks: list[Block] = []
    for block in chapter.blocks:
        if isinstance(block, Rule) and block not in usual.blocks:
            blocks.append(reconstructed(f"With this game's options: {block.text}"))
        else:
            blocks.append(block)
    return Card(chapter.title, tuple(blocks))


def _outline_chapter(index: Index) -> Card:
    rules = index.scenario
    blocks: list[Block] = [
        Note(
            "Firestorm: Blitzkrieg France is Battlefront's map campaign for Flames of War. In the "
            "General's Wargame, dice settle its battles. Maproom is unofficial, and was built from "
            "the booklet's text, without its map or counters."
        )
    ]
    if rules.id != _PRINTED_SCENARIO:
        blocks.append(Note(f"{rules.name} is a variant, so its troops, places and figures may not be the booklet's."))
    labelled = printed if rules.turns == _PRINTED_TURNS else reconstructed
    blocks.append(labelled(f"The Germans fight the Allies for {rules.turns} turns."))
    blocks.append(printed("A turn has a Planning Phase, a Battle Phase and a Strategic Phase."))
    return Card("Outline", (*blocks, *_opening_rules(rules.opening)))


def _opening_rules(opening: Opening) -> Iterator[Rule]:
    front = f"The Germans start with {series(opening.german_areas)}. The Allies hold the rest"
    if opening.schwerpunkt is None:
        yield reconstructed("Turn 1 is planned like any other.")
        yield interpreted(f"{front}.")
        return
    yield printed(
        "Turn 1 has no planning. The Germans attack wherever they start in an Allied area, with "
        f"the Schwerpunkt on {opening.schwerpunkt}."
    )
    yield interpreted(f"{front}, including turn 1's battle areas.")


def _troops_chapter(index: Index) -> Card:
    specials = series(troop for troop in index.troops if troop in index.special_troops)
    return Card(
        "Troops",
        (
            printed(f"An area has room for {index.scenario.planning.room} troops of each side."),
            interpreted(f"The special troops ({specials or 'none'}) need no room and take none."),
            printed("The booklet gives each of its troops a kind, and a place to start or a turn to arrive."),
            interpreted("In the printed opening, XXX Korps starts in F12. The booklet's F6 is taken as a misprint."),
            reconstructed(
                "Every combat value (CV). They follow the printed army points: 3 from 17 points, 2 from "
                "13, otherwise 1. A fortification has 2, which stands for the booklet's bonus. Options change some."
            ),
            Figure("Troop", ("Kind", "CV", "Starts"), "quiet"),
            *(_troop_row(index, troop) for troop in index.troops.values()),
        ),
    )


def _troop_row(index: Index, troop: Troop) -> Figure:
    start = troop.start or f"turn {index.arrival_turn[troop.id]}"
    return Figure(f"{troop.id} ({troop.name})", (troop.kind, str(troop.cv), start), side=index.side_of[troop.id])


def _arrival_rules(arrival: Arrival) -> Iterator[Rule]:
    areas = series(arrival.areas, "or")
    arrives = f"Turn {arrival.turn}: {arrival.troop} arrives in {areas}"
    if arrival.only_if == "friendly":
        yield printed(f"{arrives}, if the Allies hold it and have room there.")
        yield interpreted(
            f"{arrival.troop} may attack at once. With no place now, it never appears. "
            "The booklet's list of troops places it more loosely; its Planning Phase is followed."
        )
    elif arrival.only_if == "enemy-present":
        text = f"{arrives}, if the Germans are there."
        if arrival.else_beside:
            text += f" If not, it attacks a German area next to the {arrival.else_beside}."
        yield printed(text)
        yield interpreted(f"Germans attacking {areas} count as there. With no place, it doesn't appear.")
    else:
        yield printed(f"{arrives}.")
        yield interpreted(f"If the Allies hold {areas}, {arrival.troop} is one more defender.")


def _planning_chapter(index: Index) -> Card:
    rules = index.scenario
    arrival_rules: list[Rule] = []
    for arrival in rules.arrivals:
        arrival_rules += _arrival_rules(arrival)
    return Card(
        "Planning",
        (
            printed("The Germans plan first. Each of their troops may place one arrow, and moves in to attack."),
            interpreted(
                "An arrow goes into a bordering enemy area with room for the troop. The troop moves at once: "
                "it frees its room in the area it left, and doesn't defend it."
            ),
            printed(
                f"The Manstein Plan bars the Germans from {series(rules.manstein.barred)}. Taking "
                f"{series(rules.manstein.until)} lifts the bar."
            ),
            interpreted("They must hold all of those as one turn ends. It is then lifted for good."),
            printed("An Allied troop then arrives, if one is due. Placed in a German area, it attacks."),
            interpreted("It must be placed, if it has a place."),
            *arrival_rules,
            _allied_arrow_rule(rules.planning.allied_arrow_turns),
            printed("A fortification can't attack. If two arrows oppose each other, both battles are fought."),
            interpreted("The Allied troop may leave an area under attack, and may attack Germany itself."),
            printed("Once the battles are known, the Germans put the Schwerpunkt on any one area."),
            interpreted(
                "It must go on a battle, in attack or defence, so a turn without battles has none. It is placed "
                "before troops are committed, though the booklet's glossary says after."
            ),
        ),
    )


def _allied_arrow_rule(turns: tuple[int, ...]) -> Rule:
    if not turns:
        return reconstructed("The Allies place no arrows.")
    return printed(f"On turns {series(map(str, turns))} the Allies may then place one arrow.")


def _battle_chapter(index: Index) -> Card:
    rules = index.scenario.battle
    return Card(
        "Battle",
        (
            printed("Each area under attack has a battle. The side that holds the area is the defender."),
            interpreted("An area without a troop is still defended. Two arrows into one area make one battle."),
            printed(
                "Each side commits one of its troops there, rolls a die and adds that troop's CV. The "
                f"Germans add {rules.schwerpunkt} under the Schwerpunkt. A troop marked out of supply "
                f"takes {rules.out_of_supply}."
            ),
            interpreted(
                "A side that has a troop there must commit one. "
                f"A side with no troop takes the {rules.out_of_supply} if the area can't trace supply now. "
                "The Allies trace as the French."
            ),
            interpreted("All commits come first, then all rolls: in map order, and the attacker first."),
            printed("The attacker wins with the higher total. A tie is a failed attack."),
            Figure("Attacker's net modifier", ("Wins in 36", "Chance"), "quiet"),
            *(_odds_row(edge) for edge in _EDGES_TABULATED),
        ),
    )


def _odds_row(edge: int) -> Figure:
    wins = wins_in_36(edge)
    return Figure(f"{edge:+d}", (str(wins), percent(wins / THROWS)))


def _strategic_chapter(index: Index) -> Card:
    rules = index.scenario
    forced_marches = rules.opening.marches
    opening_retreats = []
    if rules.opening.schwerpunkt is not None:
        opening_retreats.append(printed("On turn 1, beaten attackers retreat like defenders."))
    return Card(
        "Strategic",
        (
            printed(
                "Control: an area whose attacker won changes hands. But while a fortification stands in "
                "it, the first German win only breaches the Maginot Line, and counts as a failed attack. "
                "The next win takes it."
            ),
            interpreted(
                "Areas change hands all at once, before any retreat. A win from any direction breaches the line, "
                "or takes a breached area, and a breach is never repaired."
            ),
            interpreted(
                "A failed attack never costs the attacker an area. One passage on the Maginot Line says that it "
                "does; the Strategic Phase is followed."
            ),
            printed("The Schwerpunkt and special troops are removed. They never count as captured or lost."),
            interpreted("An area that a special troop won stays won."),
            printed(
                "Retreat: a beaten attacker goes back where it came from. A beaten defender retreats to a "
                "bordering friendly area with room. A troop that can't is captured."
            ),
            *opening_retreats,
            interpreted(
                "An attacker whose own area fell, or that came from none, retreats like a defender. Attackers go "
                "back first, then the Germans retreat, then the Allies. The owner picks the order."
            ),
            printed(
                "Supply: a troop needs a chain of friendly areas to a source, or it is marked out of supply "
                "until this step next turn. The special troops are always in supply."
            ),
            printed(f"Allied sources: {_sources(rules, ALLIED)}."),
            interpreted(
                f"German sources: {_sources(rules, GERMAN)}. The booklet says Germany, but by letters that don't "
                "match its own areas. A source must be friendly. Any troop that has just arrived is unmarked."
            ),
            printed("March: a troop that was not committed may move to a bordering friendly area with room."),
            *(printed(f"On turn 1, {march.troop} may also march to {march.area}.") for march in forced_marches),
            interpreted("The Germans march first, each troop once. A troop that retreated or went back can't march."),
            printed(
                "A fortification that retreats or marches becomes infantry for good, and the Maginot rule "
                "ends in its area."
            ),
            reconstructed(f"Its CV is then {rules.maginot.field_cv}."),
            printed(
                f"Dunkirk: the {rules.dunkirk.troop} is evacuated once it has spent {rules.dunkirk.turns} turns in "
                f"{rules.dunkirk.area}. That gives no VP, and is a moral victory for the British."
            ),
            interpreted("A turn counts if it ends with the troop there, after the marches. They must be in a row."),
        ),
    )


def _sources(rules: BlitzkriegScenario, side: Side) -> str:
    nations = [nation for nation in rules.nations if nation.side == side]
    return "; ".join(f"{series(nation.sources, 'or')} for {nation.name} troops" for nation in nations)


def _victory_chapter(index: Index) -> Card:
    rules = index.scenario.victory
    levels = series(f"{level.lead} or more is {level.name}" for level in rules.levels)
    return Card(
        "Victory",
        (
            printed(f"A side scores the VP of its areas, and {rules.capture_vp} for each troop it captured."),
            printed(f"After the last turn the lead decides: {levels}. Less is a draw."),
            interpreted(f"A lead of exactly {rules.levels[-1].lead} wins."),
            printed(
                f"Complete German Victory is {rules.levels[0].name} whatever the score: at the end, the Allies have "
                f"lost {rules.complete_losses} or more troops, counting an evacuated "
                f"{index.scenario.dunkirk.troop}, and the Germans hold {series(rules.complete_areas, 'or')}."
            ),
        ),
    )


def _map_chapter(index: Index) -> Card:
    boundary = series(f"{one}-{other}" for one, other in index.scenario.maginot.boundary)
    return Card(
        "Map",
        (
            printed("The names and VP of the areas."),
            interpreted("B5 is Luxembourg. The booklet prints a second Limburg."),
            reconstructed("Every border, and the shape of the map."),
            reconstructed(f"The Fortified Boundary, {boundary}. It is drawn, but has no effect on the dice."),
            Figure("Area", ("VP", "Borders"), "quiet"),
            *(
                Figure(f"{area.id} {area.name}", (str(area.vp), " ".join(index.borders[area.id])))
                for area in index.areas.values()
            ),
        ),
    )


def _miniatures_chapter(rules: Miniatures) -> Card:
    forts = rules.fortifications
    scoring = rules.scoring
    stukas = rules.stukas
    least_for_draw, most_for_draw = scoring.draw
    scale = series(f"{won}-{lost}" for won, lost in scoring.by_losses)
    return Card(
        "Tables",
        (
            Note("In an event, Flames of War games settle the battles. Each table's briefing has its figures."),
            printed(
                "Any number of games may be played for an area, all with the same committed troops. The "
                "attacker needs more wins than losses and draws together. An area with no game is rolled."
            ),
            interpreted("Odd numbers of games are best. One line of the booklet says even."),
            printed("A commander may play several games, and any army may fight for either side."),
            printed("Each player adds the committed troop's platoon to an agreed force, or its points instead."),
            interpreted(
                "The player chooses before any roll. Two misprinted rolls are read as 3-4 for four tanks, "
                "and 1-5 for the French rifle platoon."
            ),
            printed(
                f"The Germans buy no Stukas. They get {stukas.flight}, arriving on {stukas.arrive}+, or on "
                f"{stukas.with_schwerpunkt}+ under the Schwerpunkt."
            ),
            printed(f"A fortification that has left the line has the platoon and points of {forts.in_the_field}."),
            printed("A player who is out of supply rolls for an effect that lasts the game."),
            interpreted("Which faces give which effect; and that reduced strength is rounded down."),
            printed(
                f"Against an attack across the Fortified Boundary, the Allied player may defend in {forts.mission} "
                f"with 1/{forts.defender_share} of the attacker's points, some of them in reserve. Each "
                f"{forts.for_each} of the attacker's gives a minefield, a barbed wire entanglement and "
                f"{forts.points} points of bunkers."
            ),
            interpreted(
                "That means on turn 1, or when the committed troop's arrow crosses it, and only while the "
                "fortification stands. The shares are of the agreed size, rounded down. No rolls destroy troops, "
                "though that passage mentions them."
            ),
            printed("A table's mission is rolled, given by the organiser, or agreed."),
            reconstructed(
                "The booklet has no mission table, so ours follow Flames of War. With Battle Plans, the two "
                "plans pick the row that is rolled on, and the bolder attacks on the table."
            ),
            reconstructed(
                "Nor has it game points. A win scores "
                f"{scale} as the winner loses 0, 1, 2 and more units. In a draw each player scores the "
                f"enemy units destroyed, from {least_for_draw} to {most_for_draw}."
            ),
            reconstructed(
                f"Commanders rank by wins, game points, then opponents' wins. A bye is a win, for {scoring.bye}."
            ),
        ),
    )
