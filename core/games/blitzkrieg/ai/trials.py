"""Plays a game out on the fast model, with random dice and both sides following the heuristics."""

from collections.abc import Iterator
from random import Random

from maproom.core.ai.advisor import Trial
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.position import Army, Deployment, Position
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.rules import forecast, planning
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State


def play_out(model: FastModel, state: State, random: Random, *, as_planned: bool) -> Trial:
    """Plays one trial. With `as_planned`, the mover adds nothing to the arrows or marches that they have made."""
    deployment = model.position(state)
    position = deployment.position
    if state.step == "over":
        return Trial(model.result(position))

    facts: frozenset[tuple[str, str]] = frozenset()
    if state.step == "retreat":
        position = model.after_retreats(position)
    elif state.step != "march":
        deployment = _finish_planning(model, state, deployment, as_planned)
        position = fight_battles(model, deployment, random, _known_chances(model, state))
        facts = frozenset(_facts(model, deployment.position, position))
    position = _finish_turn(model, position, _armies_yet_to_march(model, state, as_planned))

    while position.turn <= model.scenario.turns:
        deployment = heuristics.place_german_arrows(model, Deployment(position, {}))
        position = fight_battles(model, _make_allied_reply(model, deployment), random, {})
        position = _finish_turn(model, position, [model.germans, model.allies])
    return Trial(model.result(position), facts)


def fight_battles(
    model: FastModel, deployment: Deployment, random: Random, known_chances: dict[int, float]
) -> Position:
    """Rolls the battles, and returns the position before the marches. `known_chances` overrides the model's odds."""
    position, arrows = deployment
    battles = model.battles(position)
    schwerpunkt = heuristics.best_schwerpunkt(model, position, battles)
    won = 0
    committed = 0
    for battle in battles:
        committed |= battle.committed
        if random.random() < known_chances.get(battle.area, model.win_chance(battle, schwerpunkt)):
            won |= 1 << battle.area
    return model.after_battles(position, arrows, committed, won)


def _known_chances(model: FastModel, state: State) -> dict[int, float]:
    """Each attacker's chance by the real rules, which count the commits and rolls, once the Schwerpunkt is placed."""
    if not state.schwerpunkt:
        return {}
    return {model.area_bits.index[odds.area]: odds.chance for odds in forecast.battles(model.index, state)}


def _finish_planning(model: FastModel, state: State, deployment: Deployment, as_planned: bool) -> Deployment:
    if planning.is_german_planning(state):
        if not as_planned:
            deployment = heuristics.place_german_arrows(model, deployment)
        return _make_allied_reply(model, deployment)
    if state.step == "arrival":
        return _make_allied_reply(model, deployment)
    if state.step == "arrows" and not as_planned:
        return heuristics.allied_arrow_options(model, deployment)[0]
    return deployment


def _make_allied_reply(model: FastModel, deployment: Deployment) -> Deployment:
    """Places the arrival and the Allied arrow where each is likeliest."""
    with_arrival = heuristics.arrival_options(model, deployment)[0]
    return heuristics.allied_arrow_options(model, with_arrival)[0]


def _armies_yet_to_march(model: FastModel, state: State, as_planned: bool) -> list[Army]:
    if state.step != "march":
        return [model.germans, model.allies]
    if state.mover == GERMAN:
        return [model.allies] if as_planned else [model.germans, model.allies]
    return [] if as_planned else [model.allies]


def _finish_turn(model: FastModel, position: Position, armies_to_march: list[Army]) -> Position:
    for army in armies_to_march:
        position = heuristics.make_marches(model, position, army)
    return model.next_turn(position)


def _facts(model: FastModel, before: Position, after: Position) -> Iterator[tuple[str, str]]:
    """What came of a turn's battles, as pairs of a heading and an area or a troop."""
    area_changes = {
        "The Germans take": after.german_areas & ~before.german_areas,
        "The Allies take": before.german_areas & ~after.german_areas,
        "Breached": after.breached & ~before.breached,
    }
    for heading, areas in area_changes.items():
        for area in model.areas_named(areas):
            yield heading, names.short_area_name(model.index, area)
    for troop in model.troops_named(after.captured & ~before.captured):
        yield "Captured", troop
    for troop in model.troops_named(after.out_of_supply):
        yield "Cut off", troop
