"""What an area is, and what a move would do."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import capitalised, percent
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.display import prompts
from maproom.core.games.red_thunder.display.ground import edge_in_battle, throws_counted
from maproom.core.games.red_thunder.display.names import area_title, area_vp, side_name
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control
from maproom.core.games.red_thunder.rules.ground import ground_of, is_big_city, is_salient
from maproom.core.games.red_thunder.rules.odds import THROWS, battle_odds, best_bonus_area
from maproom.core.games.red_thunder.scenario import Stance
from maproom.core.games.red_thunder.state import Battle, State


def area_card(index: Index, state: State, area: str) -> Card:
    """An area's holder, VP, open battles and borders."""
    holder = control.controller(state, area)
    blocks: list[Block] = [Figure(f"{side_name(index, holder)}-held", (area_vp(index, area),), side=holder)]
    if control.is_surrounded(index, state, area):
        blocks.append(Note("Surrounded.", "warning"))
    if is_big_city(index, area):
        blocks.append(Note("A big city."))
    if is_salient(index, state, area):
        blocks.append(Note("A salient."))
    for battle in state.open:
        if area in (battle.origin, battle.target):
            blocks.append(Note(f"Pin {battle.pin}: {battle.origin} attacks {battle.target}.", side=battle.attacker))
    blocks.append(Note(f"Borders {' '.join(index.borders[area])}", "quiet"))
    return Card(area_title(index, area), tuple(blocks))


def preview(index: Index, state: State, move: Move) -> Card:
    """What a legal move stands to win and lose."""
    match move.split():
        case ["attack", origin, target]:
            return Card(f"{origin} attacks {target}", tuple(_attack_blocks(index, state, origin, target)))
        case ["stance", stance_id] if state.current:
            stance = index.stances[stance_id]
            return Card(stance.name, tuple(_stance_blocks(index, state, state.current, stance)))
        case ["take", area]:
            return Card(f"Take {area}", (Figure(index.areas[area].name, (area_vp(index, area),)),))
        case ["done"]:
            return Card("Take nothing more", (Note("The front stays as it is."),))
    return Card(move.capitalize(), (Note(prompts.prompt(index, state, ()).capitalize()),))


def _attack_blocks(index: Index, state: State, origin: str, target: str) -> Iterator[Block]:
    yield Figure(f"Wins {index.areas[target].name}", (area_vp(index, target),))
    bonus_area = best_bonus_area(index, state, control.controller(state, origin), target)
    if bonus_area:
        yield Figure(f"Then up to {bonus_area}", (area_vp(index, bonus_area),))
    yield Figure(f"Risks {index.areas[origin].name}", (area_vp(index, origin),))
    if not index.at_tables:
        ground = ground_of(index, state, origin, target)
        for stance_id in index.legal_stances:
            stance = index.stances[stance_id]
            odds = battle_odds(index, stance, ground)
            chance = odds.attacker_wins / throws_counted(index, odds)
            yield Figure(f"v {stance.name}", (percent(chance),), "quiet")
        if ground.salient:
            yield Note(f"{origin} is a salient.", "warning")
        if ground.big_city:
            yield Note(f"{target} is a big city.", "warning")


def _describe_missions(stance: Stance) -> str:
    if stance.missions:
        return f"The mission is rolled from: {', '.join(stance.missions)}."
    return "The players agree on a mission."


def _stance_blocks(index: Index, state: State, battle: Battle, stance: Stance) -> Iterator[Block]:
    if index.at_tables:
        yield Note(_describe_missions(stance))
    else:
        ground = ground_of(index, state, battle.origin, battle.target)
        odds = battle_odds(index, stance, ground)
        throws = throws_counted(index, odds)
        if index.ground_counts:
            yield Note(f"{capitalised(edge_in_battle(index, stance, ground))}.", "strong")
        yield Gauge(f"They take {battle.target}", odds.attacker_wins / throws)
        yield Figure("which is worth", (area_vp(index, battle.target),), "quiet")
        bonus_area = best_bonus_area(index, state, battle.attacker, battle.target)
        if bonus_area:
            yield Figure(f"and with it, up to {bonus_area}", (area_vp(index, bonus_area),), "warning")
        yield Gauge(f"Take {battle.origin} {area_vp(index, battle.origin)}", odds.origin_falls / throws)
        yield Gauge("Win the pin", odds.defender_wins / throws)
        if throws < THROWS:
            yield Note("A tie is fought again.", "quiet")
    yield Note(f"A win takes {battle.origin} on {stance.captures}+.", "quiet")
