"""Previews and warnings are held to what then happens."""

import re
from functools import cache
from random import Random

import pytest

from maproom.core.display.scene import Figure
from maproom.core.games.no_retreat.display import combat_plan, names
from maproom.core.games.no_retreat.display.outcomes import outcomes_of
from maproom.core.games.no_retreat.rules import supply, units
from maproom.core.games.no_retreat.rules.odds import COLUMNS
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.render.plain_text import card_text
from support.proving_ground import MIDDLE, NE, NW, SE, E, Ground, W, unit

CHANCE_OF_ENDING_MOVEMENT = 0.15
GAMES = [("dunkirk", 1), ("warsaw", 3)]


@cache
def random_steps(setup, seed):
    """A game of random moves that attacks whenever it can, as (state, move, next state)."""
    game = game_for(loader.load_builtin(f"no-retreat-{setup}"))
    random = Random(seed)
    state = game.start()
    steps = []
    while state.agenda:
        moves = game.moves(state)
        move = random.choice([move for move in moves if move.startswith(("target", "attack"))] or moves)
        if state.agenda[0].name in ("movement", "placement") and random.random() < CHANCE_OF_ENDING_MOVEMENT:
            move = "done"
        after = game.apply(state, move)
        steps.append((state, move, after))
        state = after
    return game, presenter_for(game), steps


def view_of(game, state):
    return game.view(state, game.to_move(state))


def assembled_by_plan(game, presenter, state):
    while state.agenda[0].name == "assemble":
        state = game.apply(state, presenter.questions.answer(view_of(game, state), game.moves(state), "plan"))
    return state


@pytest.mark.parametrize(("setup", "seed"), GAMES)
def test_a_battle_that_follows_the_plan_has_the_odds_that_were_shown(setup, seed):
    game, presenter, steps = random_steps(setup, seed)
    checked = 0
    for state, move, after in steps:
        if state.agenda[0].name == "battles" and move != "done":
            plan = combat_plan.plan_for(game.index, state, state.active)
            attackers = [unit for attack in plan.attacks for unit in attack.battle.units]
            assert len(attackers) == len(set(attackers))
            shown = presenter.badge(view_of(game, state), move)
            if shown != "lapse":
                committed = assembled_by_plan(game, presenter, after)
                assert committed.battle == plan.attack_on(move.split()[1]).battle
                assert COLUMNS[combat_plan.attack_with(game.index, committed, committed.battle).odds.column] == shown
                checked += 1
    assert checked


def what_happened(game, state, die):
    """The outcomes that a battle's die may be said to have had, once its losses and retreats are played."""
    battle = state.battle
    defenders = units.units_in(state, *battle.hexes)
    after = game.apply(state, f"roll {die}")
    asked = {"may-counterattack": "may-counter", "counterattack": "must-counter", "flip": "counterblow"}
    losers = set()
    while after.agenda[0].name in ("lose", "retreat", *asked):
        step = after.agenda[0]
        if step.name in asked:
            return {asked[step.name]}
        if step.name == "lose":
            losers.add(step.side == battle.side)
        after = game.apply(after, game.moves(after)[0])
    if any(after.at.get(unit) not in (None, *battle.hexes) for unit in defenders):
        return {"D", "DR", "DS"}
    if losers == {True, False}:
        return {"exchange", "step", "eliminated", "surrender"} if "shock" in state.targets.values() else {"exchange"}
    if not any(unit in after.at for unit in defenders):
        return {"surrender" if all(after.boxes[unit] == "surrendered" for unit in defenders) else "eliminated"}
    if True in losers:
        return {"repulse", "nothing"} if "shock" in state.targets.values() else {"repulse"}
    return {"step"} if losers else {"nothing"}


@pytest.mark.parametrize(("setup", "seed"), GAMES)
def test_each_face_of_the_die_does_what_was_listed(setup, seed):
    game, _, steps = random_steps(setup, seed)
    rolls = [state for state, _, _ in steps if state.agenda[0].name == "resolve"]
    assert rolls
    for state in rolls:
        listed = outcomes_of(game.index, state, combat_plan.attack_with(game.index, state, state.battle))
        for die, outcome in enumerate(listed, 1):
            assert outcome in what_happened(game, state, die)


@pytest.mark.parametrize(("setup", "seed"), GAMES)
def test_a_preview_tells_of_no_actions_supply_and_costs_exactly_when_they_follow(setup, seed):
    game, presenter, steps = random_steps(setup, seed)
    for state, move, after in steps:
        side = game.to_move(state)
        if side not in game.sides:
            continue
        text = card_text(presenter.preview(game.view(state, side), move))
        if move.startswith("move") and state.agenda[0].name == "movement":
            assert ("No Actions: it can't" in text) == (move.split()[1] in after.no_actions - state.no_actions)
            before, now = (supply.find_shortages(game.index, each).unsupplied for each in (state, after))
            assert ("would have no supply" in text) == bool((now - before) & set(game.index.army[side]))
        if move != "done" and state.agenda[0].name not in ("pay", "discard"):
            charged = after.agenda[0].count if after.agenda and after.agenda[0].name in ("pay", "discard") else 0
            assert sum(map(int, re.findall(r"Costs:? (\d)", text))) == charged, text


def shown(ground, method, *arguments):
    return getattr(presenter_for(ground.game), method)(view_of(ground.game, ground.now), *arguments)


def two_hexes_beside(*panzers):
    """Two French units of strength 2, both beside the middle hex."""
    germans = [unit(name, "german", 6, MIDDLE, "panzer") for name in panzers]
    return Ground(*germans, unit("North", "french", 2, NW, "tank"), unit("West", "french", 2, W, "tank")).combat()


def test_a_second_target_shares_the_panzers_and_says_what_the_first_loses():
    ground = two_hexes_beside("Hoth", "Rommel")
    assert shown(ground, "badge", f"target {W}") == "6:1"
    ground.play(f"target {NW}")
    assert shown(ground, "badge", f"target {W}") == "3:1"
    assert "goes from 6:1 to 3:1" in card_text(shown(ground, "preview", f"target {W}"))
    ground.play(f"target {W}")
    odds, attackers = map(card_text, shown(ground, "scene").panels[:2])
    assert (odds.count("3:1"), attackers.count("Hoth"), attackers.count("Rommel")) == (2, 1, 1)


def test_a_target_that_nobody_is_left_to_attack_is_shown_to_lapse():
    ground = two_hexes_beside("Hoth").play(f"target {NW}")
    assert "would lapse" in card_text(shown(ground, "preview", f"target {W}"))
    ground.play(f"target {W}")
    assert card_text(shown(ground, "scene").panels[0]).count("lapses") == 1
    ground.until("battles")
    (lapsing,) = [place for place in (NW, W) if shown(ground, "badge", f"attack {place}") == "lapse"]
    text = card_text(shown(ground, "preview", f"attack {lapsing}"))
    assert "If you attack it anyway" in text and "would lapse" in text and "6 v 2" in text


def test_an_assault_that_takes_another_targets_attackers_is_questioned():
    ground = two_hexes_beside("Hoth", "Rommel").play(f"target {NW}, target {W}, attack {W}")
    assert (
        shown(ground, "caution", "assault mobile") == f"Nobody would be left to attack {names.hexes(ground.index, NW)}."
    )
    ground.play("drop Hoth")
    assert shown(ground, "caution", "assault mobile") is None


def test_a_counterattack_names_the_defender_and_offers_no_further_counterattack():
    ground = Ground(unit("Hoth", "german", 3, E), unit("West", "french", 3, MIDDLE)).combat()
    ground.play(f"target {MIDDLE}, attack {MIDDLE}, assault prepared, 1, attack {E}, assault prepared, done")
    preview = shown(ground, "preview", "done")
    assert "You defend with Hoth, against the counterattack of West." in card_text(preview)
    assert not [block for block in preview.blocks if isinstance(block, Figure) and block.label.endswith("counter")]


def test_infantry_that_would_freeze_a_panzer_is_questioned_and_left_out_of_its_stack():
    ground = Ground(
        unit("Hoth", "german", 6, E, "panzer"),
        unit("Foot", "german", 3, "0906"),
        unit("Rommel", "german", 6, "0906", "panzer"),
        unit("West", "french", 3, MIDDLE),
    ).at("movement german", phase="Movement")
    assert shown(ground, "caution", f"move Foot {E}") == "Hoth would get No Actions too."
    assert shown(ground, "caution", f"move Rommel {E}") is None
    assert shown(ground, "ordered", [f"move Foot {E}", f"move Rommel {E}", "done"])[0] == f"move Rommel {E}"
    stack = presenter_for(ground.game).questions.stack
    view = view_of(ground.game, ground.now)
    assert stack(view, ground.moves, "move Rommel 0806") == ["move Foot 0806"]
    assert not any(stack(view, ground.moves, f"move Rommel {place}") for place in (NE, SE))
