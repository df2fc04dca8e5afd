"""What a hex or a unit is, and what a move would do."""

from collections.abc import Iterator
from itertools import groupby

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import capitalised, counted, percent
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.display import names, prompts, scene
from maproom.core.games.no_retreat.display.narration import PERKS, SUCCESSES, odds_blocks
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import forecast, movement, reserve, supply, units, victory
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, Odds
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Position

BRIEFLY = {
    "A1": "A1 lose a step",
    "CA": "CA may counter",
    "-": "No effect",
    "CB": "CB Counterblow",
    "CR": "CR must counter",
    "EX": "EX a step each",
    "D": "D retreat 2",
    "DR": "DR retreat 2",
    "D1": "D1 kill a step",
    "DS": "DS retreat 3",
    "DE": "DE eliminate",
}
_NOTES = {
    "withdraw": "It goes to the Reserve, and can return in or beside a friendly city.",
    "rebuild": "It goes to the Reserve, reduced. It costs a discard.",
    "improve": "It regains its step.",
    "lose": "A full two-step unit is reduced. Any other is eliminated.",
    "counterblow": "The enemy must attack this hex, which loses its terrain shifts.",
    "blitz": "Its panzers advance a hex, or assault at +1 on the Blitzkrieg table.",
    "surrender": "The city is worth 1 less to Germany.",
    "stop": "Its units may move one hex at most, and can't attack.",
    "clear": "Its units may act again.",
    "declare": "Germany may then enter the country, and its army joins the Allies.",
    "roll": "Press Enter to confirm: a roll can't be undone.",
}


def result_blocks(odds: Odds) -> Iterator[Block]:
    for result, faces in groupby(sorted(odds.results, key=[*RESULTS].index, reverse=True)):
        yield Figure(BRIEFLY[result], (percent(len(list(faces)) / len(odds.results)),))


def hex_card(index: Index, position: Position, place: str) -> Card:
    terrain, holder = index.board.terrain[place], position.cities.get(place)
    blocks: list[Block] = [Figure(terrain.name, (f"{terrain.shift:+d}" * bool(terrain.shift),), "quiet")]
    if holder:
        name = index.scenario.side(holder).name if holder in ENEMY else "Neutral"
        blocks.append(
            Figure(
                f"{name} city", (f"{victory.city_value(index, place)} VP",), side=holder if holder in ENEMY else None
            )
        )
    blocks += (
        Figure(
            unit,
            (f"{names.rating(index, position, unit)} {scene.status(index, position, unit)}".strip(),),
            side=index.side[unit],
        )
        for unit in units.units_in(position, place)
    )
    blocks += (Note(f"{mark.name.capitalize()}.") for mark in scene.hex_marks(position, place))
    return Card(names.place(index, place), tuple(blocks))


def unit_card(index: Index, position: Position, unit: str) -> Card:
    info = index.units[unit]
    steps = "reduced" if unit in position.reduced else counted(1 + (unit in index.two_step), "step")
    traits = [
        steps,
        *(trait.replace("-", " ") for trait in info.traits if "-" in trait),
        *["limited supply"] * (unit in position.limited),
    ]
    where = (
        f"In {names.place(index, position.at[unit])}"
        if unit in position.at
        else scene.status(index, position, unit).capitalize()
    )
    blocks: tuple[Block, ...] = (
        Figure(
            f"{index.nation[unit].name} {info.kind.replace('-', ' ')}",
            (names.rating(index, position, unit),),
            side=index.side[unit],
        ),
        Note(f"{where}; {', '.join(traits)}.", "quiet"),
        *(Note(f"{capitalised(mark.name)}.", "warning") for mark in scene.unit_marks(position, unit)),
    )
    return Card(f"{unit} {info.name}", blocks)


def badge(index: Index, position: Position, move: Move) -> str:
    odds = forecast.odds_after(index, position, move) if move.count(" ") == 1 else None
    return COLUMNS[odds.column] if odds else ""


def preview(index: Index, position: Position, move: Move) -> Card:
    (verb, *nouns), side = move.split(), position.agenda[0].side
    title = move.capitalize() if not nouns else f"{verb.capitalize()} {' '.join(nouns)}"
    if odds := forecast.odds_after(index, position, move):
        title = (
            prompts.label(index, position, move.split())
            if verb in ("assault", "use", "play")
            else "Roll as it stands"
            if not nouns
            else title
        )
        return Card(title, (*odds_blocks(index, odds), Gauge("Success", odds.chance(*SUCCESSES)), *result_blocks(odds)))
    if len(nouns) == 2:
        return Card(f"{nouns[0]} to {names.place(index, nouns[1])}", tuple(_arrival(index, position, verb, *nouns)))
    if verb in ("play", "discard", "swap"):
        half = index.halves[side][nouns[0]]
        return Card(
            f"{title} {half.name}",
            (Note(names.card_text(index, side, half)), Figure(names.card_cost(half), (half.source,), "quiet")),
        )
    if verb in ("keep", "reveal"):
        perk = index.plans[nouns[0]].perk
        gain = "tank-doctrine" if perk == "initiative" and "tank-doctrine" not in position.perks else perk
        shown = [Note(f"Gives {PERKS[gain]}.")] if gain and (verb == "reveal") == (perk == "initiative") else []
        return Card(title, (Note(scene.plan_text(index, nouns[0])), *shown))
    if verb == "evacuate":
        sure = position.agenda[0].name == "rescue" or reserve.is_free_to_leave(index, position, nouns[0])
        roll = f"It costs a discard, and needs {index.limits.evacuation}+."
        return Card(
            title, (Note(f"{index.scenario.victory.evacuated:+d} VP. {'No roll is needed.' if sure else roll}"),)
        )
    texts = {str(marker.id): marker.text for marker in index.scenario.markers}
    about = (
        unit_card
        if nouns[:1] and nouns[0] in index.units
        else hex_card
        if nouns[:1] and nouns[0] in index.board.bit
        else None
    )
    if nouns[:1] and nouns[0] in texts:
        title = f"{verb.capitalize()} {prompts.label(index, position, move.split())}"
    text = texts.get(nouns[0]) or _NOTES.get(verb) or texts.get(verb, "") if nouns else "Nothing more in this step."
    return Card(title, (Note(text), *(about(index, position, nouns[0]).blocks if about else ())))


def _arrival(index: Index, position: Position, verb: str, unit: str, place: str) -> Iterator[Block]:
    side = index.side[unit]
    yield from hex_card(index, position, place).blocks
    if position.agenda[0].name == "movement" and movement.Ways(index, position, side).earns_no_actions(unit, place):
        yield Note("No Actions: it can't attack this turn.", "warning")
    after = forecast.with_unit_in(position, unit, place)
    if not index.board.bit[place] & supply.lines(index, after, index.nation[unit]).any:
        yield Note("No supply there, as things stand.", "warning")
    if beside := [each for each in units.enemy_hexes(index, position, side) if each in index.board.near[place]]:
        yield Note(f"Beside {' '.join(units.units_in(position, *beside))}.", "quiet")
