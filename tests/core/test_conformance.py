from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.games import game_for, presenter_for
from maproom.core.hexmap import HexMap
from maproom.saves import format as saves
from maproom.scenarios import loader
from support import cards
from support.conformance import conform, is_long, some


def other_holdings(state, viewer):
    """As many cards, markers and plans as the others hold, but different ones. Plans are shown at the end."""

    def changed(held):
        return {side: things if side == viewer else ("?",) * len(things) for side, things in held.items()}

    plans = changed(state.plans) if state.agenda else state.plans
    return replace(state, hands=changed(state.hands), markers=changed(state.markers), plans=plans)


def other_units(state, viewer):
    """The hidden units become the strongest, with helicopters; and the others' stocks and allotments change."""
    hidden = [unit for unit in state.faces if unit not in state.revealed and unit[0].lower() != (viewer or "-")[0]]
    return replace(
        state,
        faces=state.faces | dict.fromkeys(hidden, "A5"),
        assets=state.assets | dict.fromkeys(hidden, "helicopter"),
        stock={side: stock if side == viewer else () for side, stock in state.stock.items()},
        allotted={side: number if side == viewer else 99 for side, number in state.allotted.items()},
    )


# For each game, how to change all that its rules hide from a viewer.
SECRETS = {
    "blitzkrieg": lambda state, viewer: state,
    "red-thunder": lambda state, viewer: state,
    "cataclysm": lambda state, viewer: state,
    "red-storm": other_units,
    "no-retreat": other_holdings,
}


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("scenario_id", [each for each in loader.builtin_ids() if not is_long(each)])
def test_every_scenario_conforms(scenario_id, seed):
    game = game_for(loader.load_builtin(scenario_id))
    check = [survives_a_save_file, can_be_shown, None][seed % 3]
    assert conform(game, seed, SECRETS[game.scenario.game], check).result


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario_id", [each for each in loader.builtin_ids() if is_long(each)])
def test_every_long_scenario_conforms(scenario_id, seed):
    game = game_for(loader.load_builtin(scenario_id))
    match = conform(game, seed, SECRETS[game.scenario.game], None if seed else can_be_shown, long=True)
    assert match.result
    if seed:
        survives_a_save_file(match.back_to([i for i, ply in enumerate(match.plies) if ply.decision][40]))


@pytest.mark.parametrize("seed", range(10))
def test_red_storm_conforms_under_any_house_rules(seed):
    scenario, random = loader.load_builtin("red-storm"), Random(seed)
    game = game_for(scenario, {option.id: random.random() < 0.6 for option in scenario.options})
    assert conform(game, seed, other_units, None if seed % 3 else can_be_shown, long=True).result


def survives_a_save_file(match):
    loaded = saves.restore(saves.parse(saves.encode(match, 1).decode(), saves.Save))
    assert (loaded.plies, loaded.seed, loaded.dice) == (match.plies, match.seed, match.dice)


def can_be_shown(match):
    presenter = presenter_for(match.game)
    view = match.view(match.to_move if match.to_move in match.game.sides else None)
    scene = presenter.scene(view)
    long, spaces = is_long(match.game.scenario.id), [space.id for space in scene.spaces]
    if isinstance(presenter.map, HexMap):
        assert set(spaces) <= set(presenter.map.in_play())
    else:
        assert spaces == [area.id for area in presenter.map.areas]
    assert presenter.prompt(view, ()) and presenter.guide(view).blocks
    for thing in some((*scene.spaces, *scene.counters), long):
        assert presenter.describe(view, thing.id).blocks
        assert set(thing.marks) <= set(presenter.marks)
    assert sorted(presenter.ordered(view, match.moves)) == sorted(match.moves)
    for move in some(match.moves, long):
        assert presenter.preview(view, move).blocks
    if match.result:
        assert presenter.verdict(view).blocks
        assert all(presenter.narrate(event).brief for ply in match.plies for event in ply.events)


@pytest.mark.parametrize("seed", range(20))
def test_a_game_with_secrets_and_three_sides_conforms(seed):
    assert conform(cards.Cards(), seed, cards.secrets_changed).result


class Leaky(cards.Cards):
    def view(self, state, viewer):
        return replace(super().view(state, viewer), hands=state.hands)


class Stuck(cards.Cards):
    def moves(self, state):
        return [] if len(state.calls) == 2 else super().moves(state)


class Lawless(cards.Cards):
    def faults(self, state):
        yield from state.calls


class Forgetful(cards.Cards):
    def resample(self, view, random):
        return replace(super().resample(view, random), calls=())


class SwayedByNarration(cards.Cards):
    def apply(self, state, move, tell=None):
        return super().apply(state, "fold" if move == "stand" and not tell else move, tell)


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (Leaky, "secret leaks"),
        (Stuck, "stuck"),
        (Lawless, "invariant"),
        (Forgetful, "resampled"),
        (SwayedByNarration, "differs from live play"),
    ],
)
def test_the_suite_catches_a_broken_game_and_says_how_to_reproduce_it(broken, fault):
    with pytest.raises(AssertionError, match=fault) as caught:
        for seed in range(10):
            conform(broken(), seed, cards.secrets_changed)
    assert "To reproduce" in caught.value.__notes__[0] and "'deal " in caught.value.__notes__[0]
