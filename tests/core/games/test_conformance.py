from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.registry import game_for
from maproom.scenarios import loader
from support import cards
from support.conformance import can_be_shown, conform, is_long, survives_a_save_file
from support.secrets import other_units, secrets_of


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("scenario_id", [each for each in loader.builtin_ids() if not is_long(each)])
def test_every_scenario_conforms(scenario_id, seed):
    game = game_for(loader.load_builtin(scenario_id))
    check = [survives_a_save_file, can_be_shown, None][seed % 3]
    assert conform(game, seed, secrets_of(game), check).result


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario_id", [each for each in loader.builtin_ids() if is_long(each)])
def test_every_long_scenario_conforms(scenario_id, seed):
    game = game_for(loader.load_builtin(scenario_id))
    match = conform(game, seed, secrets_of(game), None if seed else can_be_shown, long=True)
    assert match.result
    if seed:
        survives_a_save_file(match.back_to([i for i, ply in enumerate(match.plies) if ply.decision][40]))


@pytest.mark.parametrize("seed", range(4))
def test_red_storm_conforms_under_any_house_rules(seed):
    scenario, random = loader.load_builtin("red-storm"), Random(seed)
    game = game_for(scenario, {option.id: random.random() < 0.6 for option in scenario.options})
    assert conform(game, seed, other_units, None if seed % 3 else can_be_shown, long=True).result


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


class QuietPeek(cards.Cards):
    """A peek doesn't say that it reveals anything."""

    def apply(self, state, move, tell=None):
        return super().apply(state, move, None if move == "peek" else tell)


class LowCardsFold(cards.Cards):
    """Not broken: a side with a low card is not asked, so the side before it can't undo."""

    def moves(self, state):
        if self.to_move(state) in cards.SIDES and state.hands[len(state.calls)] == "low":
            return ["fold"]
        return super().moves(state)


class ExpectsHighCards(LowCardsFold):
    """Its extremes leave out the hands with which a side is not asked."""

    def extremes(self, view):
        return super().extremes(view)[1:]


class AnnouncesHighCards(cards.Cards):
    """It stops undo only if the next side does hold a high card."""

    def apply(self, state, move, tell=None):
        if tell and move == "stand" and state.hands[(len(state.calls) + 1) % 3] == "high":
            tell(cards.Saw("nobody", "high"))
        return super().apply(state, move, tell)


@pytest.mark.parametrize("seed", range(20))
def test_a_game_that_asks_only_those_with_good_cards_conforms(seed):
    assert conform(LowCardsFold(), seed, cards.secrets_changed).result


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (Leaky, "secret leaks"),
        (Stuck, "stuck"),
        (Lawless, "invariant"),
        (Forgetful, "resampled"),
        (SwayedByNarration, "differs from live play"),
        (QuietPeek, "can be undone after it has shown a secret"),
        (ExpectsHighCards, "can be undone .* a secret"),
        (AnnouncesHighCards, "can be undone depends on a secret"),
    ],
)
def test_the_suite_catches_a_broken_game_and_says_how_to_reproduce_it(broken, fault):
    with pytest.raises(AssertionError, match=fault) as caught:
        for seed in range(30):
            conform(broken(), seed, cards.secrets_changed)
    assert "To reproduce" in caught.value.__notes__[0] and "'deal " in caught.value.__notes__[0]
