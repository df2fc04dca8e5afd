"""The rules in Maproom's own words, each with its source. The figures come from the scenario."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note, Rule, interpreted, printed, reconstructed
from maproom.core.engine.dice import wins_in_36
from maproom.core.engine.english import capitalised, percent, series, with_article
from maproom.core.engine.game import Options, Side
from maproom.core.games.blitzkrieg.display import options, table_rules
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, Arrival, BlitzkriegScenario, Opening, Troop, Words

_EDGES_TABULATED = range(-4, 6)  # the net modifiers at which either side can win
_PRINTED_SCENARIO = "blitzkrieg-france"
_PRINTED_TURNS = 5
_PRINTED_NATION = "french"
_AREAS_OF_FRANCE = frozenset({"N1", "B5", "G1", "F12"})
_TROOPS_OF_FRANCE = (
    printed("The booklet gives each of its troops a kind, and a place to start or a turn to arrive."),
    interpreted("In the printed opening, XXX Korps starts in F12. The booklet's F6 is taken as a misprint."),
    reconstructed(
        "Every combat value (CV). They follow the printed army points: 3 from 17 points, 2 from "
        "13, otherwise 1. A fortification has 2, which stands for the booklet's bonus. Options change some."
    ),
)
_MAP_OF_FRANCE = (
    printed("The names and VP of the areas."),
    interpreted("B5 is Luxembourg. The booklet prints a second Limburg."),
    reconstructed("Every border, and the shape of the map."),
)


def rulebook(index: Index, unvaried: BlitzkriegScenario, chosen: Options) -> list[Card]:
    """A card for each chapter. `unvaried` is the scenario before the chosen options changed it."""
    as_written = _chapters(Index(unvaried))
    chapters = [_marked(chapter, usual) for chapter, usual in zip(_chapters(index), as_written, strict=True)]
    if index.scenario.miniatures:
        chapters.append(table_rules.chapter(index, index.scenario.miniatures, is_france=_is_france(index)))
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


def _is_france(index: Index) -> bool:
    """Whether the campaign is fought on the booklet's map, so that the notes on its misprints apply."""
    return index.areas.keys() >= _AREAS_OF_FRANCE and _PRINTED_NATION in index.nations


def _outline_chapter(index: Index) -> Card:
    rules = index.scenario
    words = index.words
    labelled = printed if rules.turns == _PRINTED_TURNS else reconstructed
    return Card(
        "Outline",
        (
            *_introduction(index),
            labelled(f"The {words.germans} fight the {words.allies} for {rules.turns} turns."),
            printed("A turn has a Planning Phase, a Battle Phase and a Strategic Phase."),
            *_opening_rules(words, rules.opening),
        ),
    )


def _introduction(index: Index) -> Iterator[Note]:
    rules = index.scenario
    if not _is_france(index):
        yield Note(
            f"{rules.name} borrows the rules of one of Battlefront's Firestorm campaigns for Flames of War. A rule "
            "marked as printed is that booklet's, but every name, troop, place and figure is this scenario's own."
        )
        return
    yield Note(
        "Firestorm: Blitzkrieg France is Battlefront's map campaign for Flames of War. In the "
        "General's Wargame, dice settle its battles. Maproom is unofficial, and was built from "
        "the booklet's text, without its map or counters."
    )
    if rules.id != _PRINTED_SCENARIO:
        yield Note(f"{rules.name} is a variant, so its troops, places and figures may not be the booklet's.")


def _opening_rules(words: Words, opening: Opening) -> Iterator[Rule]:
    front = f"The {words.germans} start with {series(opening.german_areas)}. The {words.allies} hold the rest"
    if opening.schwerpunkt is None:
        yield reconstructed("Turn 1 is planned like any other.")
        yield interpreted(f"{front}.")
        return
    yield printed(
        f"Turn 1 has no planning. The {words.germans} attack wherever they start in {with_article(words.allied)} "
        f"area, with the {words.schwerpunkt} on {opening.schwerpunkt}."
    )
    yield interpreted(f"{front}, including turn 1's battle areas.")


def _troops_chapter(index: Index) -> Card:
    specials = series(troop for troop in index.troops if troop in index.special_troops)
    return Card(
        "Troops",
        (
            printed(f"An area has room for {index.scenario.planning.room} troops of each side."),
            interpreted(f"The special troops ({specials or 'none'}) need no room and take none."),
            *(_TROOPS_OF_FRANCE if _is_france(index) else ()),
            Figure("Troop", ("Kind", "CV", "Starts"), "quiet"),
            *(_troop_row(index, troop) for troop in index.troops.values()),
        ),
    )


def _troop_row(index: Index, troop: Troop) -> Figure:
    start = troop.start or f"turn {index.arrival_turn[troop.id]}"
    if troop.id in index.turn_zero_troops:
        start = "turn 0"
    return Figure(f"{troop.id} ({troop.name})", (troop.kind, str(troop.cv), start), side=index.side_of[troop.id])


def _arrival_rules(words: Words, arrival: Arrival) -> Iterator[Rule]:
    areas = series(arrival.areas, "or")
    arrives = f"Turn {arrival.turn}: {arrival.troop} arrives in {areas}"
    if arrival.only_if == "friendly":
        yield printed(f"{arrives}, if the {words.allies} hold it and have room there.")
        yield interpreted(
            f"{arrival.troop} may attack at once. With no place now, it never appears. "
            "The booklet's list of troops places it more loosely; its Planning Phase is followed."
        )
    elif arrival.only_if == "enemy-present":
        text = f"{arrives}, if the {words.germans} are there."
        if arrival.else_beside:
            text += f" If not, it attacks {with_article(words.german)} area next to the {arrival.else_beside}."
        yield printed(text)
        yield interpreted(f"{words.germans} attacking {areas} count as there. With no place, it doesn't appear.")
    else:
        yield printed(f"{arrives}.")
        yield interpreted(f"If the {words.allies} hold {areas}, {arrival.troop} is one more defender.")


def _planning_chapter(index: Index) -> Card:
    return Card("Planning", tuple(_planning_rules(index)))


def _planning_rules(index: Index) -> Iterator[Rule]:
    rules = index.scenario
    words = index.words
    yield printed(f"The {words.germans} plan first. Each of their troops may place one arrow, and moves in to attack.")
    yield interpreted(
        "An arrow goes into a bordering enemy area with room for the troop. The troop moves at once: "
        "it frees its room in the area it left, and doesn't defend it."
    )
    if rules.manstein:
        yield printed(
            f"The {words.manstein} bars the {words.germans} from {series(rules.manstein.barred)}. Taking "
            f"{series(rules.manstein.until)} lifts the bar."
        )
        yield interpreted("They must hold all of those as one turn ends. It is then lifted for good.")
    if rules.arrivals:
        yield printed(
            f"{capitalised(with_article(words.allied))} troop then arrives, if one is due. "
            f"Placed in {with_article(words.german)} area, it attacks."
        )
        yield interpreted("It must be placed, if it has a place.")
    for arrival in rules.arrivals:
        yield from _arrival_rules(words, arrival)
    yield _allied_arrow_rule(words, tuple(turn for turn in rules.planning.allied_arrow_turns if turn <= rules.turns))
    forts = "A fortification can't attack. " if rules.maginot else ""
    yield printed(f"{forts}If two arrows oppose each other, both battles are fought.")
    home = "Germany itself" if _is_france(index) else "any enemy area"
    yield interpreted(f"The {words.allied} troop may leave an area under attack, and may attack {home}.")
    if rules.battle.has_schwerpunkt:
        yield printed(f"Once the battles are known, the {words.germans} put the {words.schwerpunkt} on any one area.")
        yield interpreted(
            "It must go on a battle, in attack or defence, so a turn without battles has none. It is placed "
            "before troops are committed, though the booklet's glossary says after."
        )


def _allied_arrow_rule(words: Words, turns: tuple[int, ...]) -> Rule:
    if not turns:
        return reconstructed(f"The {words.allies} place no arrows.")
    return printed(f"On turns {series(map(str, turns))} the {words.allies} may then place one arrow.")


def _battle_chapter(index: Index) -> Card:
    rules = index.scenario.battle
    words = index.words
    bonus = (
        f" The {words.germans} add {rules.schwerpunkt} under the {words.schwerpunkt}." if rules.has_schwerpunkt else ""
    )
    first_nation = index.nations[index.first_nation[ALLIED]]
    return Card(
        "Battle",
        (
            printed("Each area under attack has a battle. The side that holds the area is the defender."),
            interpreted("An area without a troop is still defended. Two arrows into one area make one battle."),
            printed(
                f"Each side commits one of its troops there, rolls a die and adds that troop's CV.{bonus} "
                f"A troop marked out of supply takes {rules.out_of_supply}."
            ),
            interpreted(
                "A side that has a troop there must commit one. "
                f"A side with no troop takes the {rules.out_of_supply} if the area can't trace supply now. "
                f"The {words.allies} trace as the {first_nation.name}."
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
    steps = (*_control_rules(index), *_retreat_rules(index), *_supply_rules(index), *_march_rules(index))
    return Card("Strategic", (*steps, *_evacuation_rules(index)))


def _control_rules(index: Index) -> Iterator[Rule]:
    words = index.words
    control = "Control: an area whose attacker won changes hands."
    timing = "Areas change hands all at once, before any retreat."
    if index.scenario.maginot:
        yield printed(
            f"{control} But while a fortification stands in it, the first {words.german} win only breaches the "
            f"{words.maginot}, and counts as a failed attack. The next win takes it."
        )
        yield interpreted(
            f"{timing} A win from any direction breaches the line, "
            "or takes a breached area, and a breach is never repaired."
        )
        yield interpreted(
            f"A failed attack never costs the attacker an area. One passage on the {words.maginot} says that it "
            "does; the Strategic Phase is followed."
        )
    else:
        yield printed(control)
        yield interpreted(timing)
    removed = f"{words.schwerpunkt} and special troops" if index.scenario.battle.has_schwerpunkt else "special troops"
    yield printed(f"The {removed} are removed. They never count as captured or lost.")
    yield interpreted("An area that a special troop won stays won.")


def _retreat_rules(index: Index) -> Iterator[Rule]:
    words = index.words
    yield printed(
        "Retreat: a beaten attacker goes back where it came from. A beaten defender retreats to a "
        "bordering friendly area with room. A troop that can't is captured."
    )
    if index.scenario.opening.schwerpunkt is not None:
        yield printed("On turn 1, beaten attackers retreat like defenders.")
    yield interpreted(
        "An attacker whose own area fell, or that came from none, retreats like a defender. Attackers go "
        f"back first, then the {words.germans} retreat, then the {words.allies}. The owner picks the order."
    )


def _supply_rules(index: Index) -> Iterator[Rule]:
    rules = index.scenario
    yield printed(
        "Supply: a troop needs a chain of friendly areas to a source, or it is marked out of supply "
        "until this step next turn. The special troops are always in supply."
    )
    yield printed(f"{index.words.allied} sources: {_sources(rules, ALLIED)}.")
    misprint = " The booklet says Germany, but by letters that don't match its own areas." if _is_france(index) else ""
    yield interpreted(
        f"{index.words.german} sources: {_sources(rules, GERMAN)}.{misprint} "
        "A source must be friendly. Any troop that has just arrived is unmarked."
    )


def _march_rules(index: Index) -> Iterator[Rule]:
    rules = index.scenario
    words = index.words
    yield printed("March: a troop that was not committed may move to a bordering friendly area with room.")
    for march in rules.opening.marches:
        yield printed(f"On turn 1, {march.troop} may also march to {march.area}.")
    yield interpreted(
        f"The {words.germans} march first, each troop once. A troop that retreated or went back can't march."
    )
    if rules.maginot:
        yield printed(
            "A fortification that retreats or marches becomes infantry for good, and the "
            f"{words.maginot.removesuffix(' Line')} rule ends in its area."
        )
        yield reconstructed(f"Its CV is then {rules.maginot.field_cv}.")


def _evacuation_rules(index: Index) -> Iterator[Rule]:
    dunkirk = index.scenario.dunkirk
    if dunkirk is None:
        return
    nation = index.nations[index.troops[dunkirk.troop].nation]
    yield printed(
        f"{index.areas[dunkirk.area].name}: the {dunkirk.troop} is evacuated once it has spent {dunkirk.turns} turns "
        f"in {dunkirk.area}. That gives no VP, and is a moral victory for the {nation.name}."
    )
    yield interpreted("A turn counts if it ends with the troop there, after the marches. They must be in a row.")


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
            *_complete_victory_rules(index),
        ),
    )


def _complete_victory_rules(index: Index) -> Iterator[Rule]:
    rules = index.scenario.victory
    if not rules.complete_areas:
        return
    words = index.words
    evacuee = f" counting an evacuated {index.dunkirk_troop}," if index.dunkirk_troop else ""
    yield printed(
        f"Complete {words.german} Victory is {rules.levels[0].name} whatever the score: at the end, the "
        f"{words.allies} have lost {rules.complete_losses} or more troops,{evacuee} and the {words.germans} hold "
        f"{series(rules.complete_areas, 'or')}."
    )


def _map_chapter(index: Index) -> Card:
    sources = list(_MAP_OF_FRANCE) if _is_france(index) else []
    boundary = series(f"{one}-{other}" for one, other in index.scenario.fortified_boundary)
    if boundary:
        sources.append(
            reconstructed(f"The Fortified Boundary, {boundary}. It is drawn, but has no effect on the dice.")
        )
    return Card(
        "Map",
        (
            *sources,
            Figure("Area", ("VP", "Borders"), "quiet"),
            *(
                Figure(f"{area.id} {area.name}", (str(area.vp), " ".join(index.borders[area.id])))
                for area in index.areas.values()
            ),
        ),
    )
