"""Hands, held markers and plans reach no other player by a log, a prompt or a refusal."""

from itertools import islice
from random import Random

import pytest

from maproom.core.games.no_retreat.rules.events import Drew
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from support.games import random_game

HIDDEN_VERBS = ("draw", "pull", "take", "pay", "return", "keep")


@pytest.mark.parametrize("setup", ["dunkirk", "france"])
def test_a_log_names_nothing_that_another_side_drew_kept_or_paid_with(setup):
    *_, match = islice(random_game(game_for(loader.load_builtin(f"no-retreat-{setup}")), 1), 300)
    owners = [match.state_at(index).agenda[0].side for index in range(len(match.plies))]
    for viewer in ("german", "allied", None):
        theirs = [entry for entry, owner in zip(match.log(viewer), owners, strict=True) if owner != viewer]
        assert {"draw", "pull"} <= {entry.move for entry in theirs}
        assert not [entry for entry in theirs if entry.move.startswith(HIDDEN_VERBS) and " " in entry.move]
        for entry in match.log(viewer):
            assert not [event for event in entry.events if isinstance(event, Drew) and event.side != viewer]


def test_prompts_and_refusals_are_the_same_whatever_the_other_side_holds():
    game = game_for(loader.load_builtin("no-retreat-france"))
    random = Random(1)
    presenter = presenter_for(game)

    def prompt_and_refusals(state, side):
        tries = (*(f"play {card}" for card in game.index.deck[::5]), "use hold", "keep 41", "discard 3")
        legal = game.moves(state)
        return presenter.prompt(game.view(state, side), ()), [game.refusal(state, t) for t in tries if t not in legal]

    for match in islice(random_game(game, 2), 0, 300, 10):
        other = game.resample(match.view(match.to_move), random)
        assert prompt_and_refusals(other, match.to_move) == prompt_and_refusals(match.state, match.to_move)
