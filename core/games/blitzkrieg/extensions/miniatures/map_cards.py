"""The cards beside a tournament's map. They give the points that a troop adds at the tables, and no chances."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import series
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.display import cards, names, previews
from maproom.core.games.blitzkrieg.extensions.miniatures.forces import equipped_as
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, planning, troop_risks
from maproom.core.games.blitzkrieg.scenario import SIDES
from maproom.core.games.blitzkrieg.state import State


def area_card(index: Index, state: State, area: str) -> Card:
    holder = controller(state, area)
    blocks: list[Block] = [Figure(f"{index.scenario.side(holder).name}-held", (_vp(index, area),), side=holder)]
    blocks += _troop_figures(index, state, area)
    blocks += cards.area_notes(index, state, area)
    return Card(names.area_name(index, area), tuple(blocks))


def troop_card(index: Index, state: State, troop: str) -> Card:
    blocks: list[Block] = [cards.troop_figure(index, state, troop, _points(index, state, troop))]
    blocks += cards.troop_notes(index, state, troop, out_of_supply="Out of supply.")
    return Card(names.troop_name(index, troop), tuple(blocks))


def preview(index: Index, state: State, move: Move) -> Card:
    """Who would face whom after a legal move."""
    verb, *nouns = move.split()
    staged = forecast.stage(state, move)
    if staged:
        after, area = staged
        blocks: list[Block] = [Figure(index.areas[area].name, (_vp(index, area),))]
        blocks += _troop_figures(index, after, area)
        if area not in planning.battle_areas(index, after):
            blocks.append(Note("No battle here this turn."))
        elif verb == "attack" and area in planning.battle_areas(index, state):
            blocks.append(Note("Already attacked: only one troop fights.", "warning"))
        if verb == "commit":
            blocks.append(Note("It then can't march.", "quiet"))
        return Card(previews.battle_move_title(index, verb, nouns[0], area), tuple(blocks))
    if nouns or state.step == "march":
        return previews.preview(index, state, move, with_odds=False)
    areas = planning.battle_areas(index, state)
    battles = tuple(Figure(names.short_area_name(index, area), (_vp(index, area),)) for area in areas)
    return Card("Finish planning", battles or (Note("No attack is planned."),))


def dangers(index: Index, state: State, side: Side) -> Iterator[Note]:
    """Which of a side's troops this turn's battles could capture or cut off."""
    risks = {troop: risk for troop, risk in troop_risks.risks(index, state).items() if index.side_of[troop] == side}
    captured = [troop for troop, risk in risks.items() if risk.captured]
    cut_off = [troop for troop, risk in risks.items() if risk.cut_off and troop not in captured]
    if captured:
        yield Note(f"{series(captured)} could be captured.", "warning")
    if cut_off and not index.is_last_turn(state):
        yield Note(f"{series(cut_off)} could be cut off.", "warning")


def _troop_figures(index: Index, state: State, area: str) -> Iterator[Figure]:
    for side in SIDES:
        for troop in index.troops_in(state, area, side):
            label = f"{troop}, no supply" if troop in state.out_of_supply else troop
            yield Figure(label, (_points(index, state, troop),), side=side)


def _points(index: Index, state: State, troop: str) -> str:
    rules = index.scenario.miniatures
    assert rules is not None
    return f"+{index.troops[equipped_as(index, rules, state, troop)].points} pts"


def _vp(index: Index, area: str) -> str:
    return f"{index.areas[area].vp} VP"
