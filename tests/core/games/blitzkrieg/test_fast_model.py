"""The sand table is a second model of the rules, so it is held to the first along random games."""

from random import Random

import pytest

from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import OFF, FastModel
from maproom.core.games.blitzkrieg.rules import forecast, planning, sequence, strategic, victory


def states(game, seed):
    state, random = game.start(), Random(seed)
    while state.mover:
        move = random.choice(game.moves(state))
        yield state, move, (state := game.apply(state, move))


def named(table, pairs, verb):
    return sorted(f"{verb} {table.troops[troop]} {table.ground.names[area]}" for troop, area in pairs)


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_the_rules(france, seed):
    theatre, table = france.index, FastModel(france.index)
    for state, move, after in states(france, seed):
        position, arrows = table.position(state)
        army = table.germans if state.mover == "german" else table.allies
        score = victory.score(theatre, state)
        assert table.lead(position) == score["german"] - score["allied"]
        if state.step == "march":
            assert named(table, table.marches(position, army), "march") == sorted(
                strategic.marches(theatre, state, state.mover)
            )
            if move != "done":
                _, troop, area = move.split()
                assert (
                    table.marched(position, table.number[troop], table.ground.index[area]) == table.position(after)[0]
                )
            elif after.step == "arrows":
                assert table.next_turn(position) == table.position(after)[0]
        elif state.step == "arrows":
            full = table.full(position.at, army)
            ours = [(a.troop, a.area) for a in heuristics.attacks(table, position, army) if not full >> a.area & 1]
            assert named(table, ours, "attack") == sorted(planning.attacks(theatre, state, state.mover))
        elif state.step == "arrival":
            troop = table.number[theatre.arrivals[state.turn].troop]
            ours = [(troop, each.at[troop]) for each in heuristics.arrival_places(table, position)]
            assert named(table, ours, "place") == sorted(sequence.moves(theatre, state))
        elif state.step == "roll" and not state.rolls:
            schwerpunkt = table.ground.index[state.schwerpunkt]
            ours = {table.ground.names[b.area]: table.chance(b, schwerpunkt) for b in table.battles(position)}
            assert ours == {odds.area: odds.chance for odds in forecast.battles(theatre, state)}
        elif state.step == "roll" and after.step != "roll":
            real = table.position(after)[0]
            won = (real.german ^ position.german) | (real.breached ^ position.breached)
            ours = table.after_battles(position, arrows, 0, won)
            assert (ours.german, ours.breached) == (real.german, real.breached)
            if after.step == "march":
                assert ours == real
            assert all(area == OFF or ours.german >> area & 1 == (t in table.germans) for t, area in enumerate(ours.at))
