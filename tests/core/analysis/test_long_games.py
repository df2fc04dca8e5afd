"""Analysis from a strategy's values: on a tiny game where the answers are known, and on scenes."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from maproom.core.ai.advisor import finish_trial
from maproom.core.ai.statistics import Proportion
from maproom.core.analysis.course import chances_after
from maproom.core.analysis.decisions import Weighing, decisions_to_weigh
from maproom.core.analysis.estimate_table import frequency_cell
from maproom.core.analysis.review import Review
from maproom.core.analysis.rolls import gains_by, rolls_seen
from maproom.core.analysis.turn_changes import TurnChanges
from maproom.core.display.scene import Card
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from support.raid import Raid, RaidStrategy, State


class OpenRaid(Raid):
    """Red sees the guard, which is at the east gate."""

    has_secrets = False

    def view(self, state, viewer):
        return state


def review_of(game, moves, viewer="red", guard="east"):
    match = Match.begin(game, seed=1, dice="typed", origin=Origin(State(guard))).continued(moves)
    review = Review(match, viewer, ["red"])
    vars(review)["presenter"] = SimpleNamespace(
        progress=lambda view: SimpleNamespace(turn_label="1"), preview=lambda view, move: Card(move.title(), ())
    )
    return review


def weighed(moves):
    review = review_of(OpenRaid(), moves)
    strategy = RaidStrategy(review.game)
    first, *_ = decisions_to_weigh(review, strategy)
    return finish_trial(Weighing(first, review, strategy).run())


def test_a_bad_decision_costs_the_same_whatever_its_die_and_the_better_plan_says_why():
    lucky, unlucky = weighed(["raid wall", "roll 6"]), weighed(["raid wall", "roll 1"])
    assert lucky.cost == unlucky.cost > 0.1
    assert (lucky.better, lucky.better_name, lucky.reasons) == (("raid west",), "west", ("Tries the west.",))
    assert lucky.titles == {"raid west": "Raid West", "raid wall": "Raid Wall"}


def test_a_good_decision_is_not_blamed_for_its_die():
    assert weighed(["raid west", "roll 1"]) is None


def test_a_good_roll_is_luck_and_all_rolls_together_are_none():
    gains = []
    for face in range(1, 7):
        review = review_of(OpenRaid(), ["raid wall", f"roll {face}"])
        [roll] = rolls_seen(review)
        gains.append(finish_trial(gains_by(roll, review, RaidStrategy(review.game)))["red"])
    assert gains[5] > 0 > gains[0] and sum(gains) == pytest.approx(0)


def test_a_secret_sways_the_chart_only_once_the_game_is_over():
    def first_chance(moves, guard):
        review = review_of(Raid(), moves, guard=guard)
        strategy = RaidStrategy(review.game)
        strategy.features = lambda state: {"ahead": state.guard == "east"}
        return chances_after(review, strategy, 0)["red"]

    a_raid = ["raid wall", "roll 1"]
    assert first_chance(a_raid, "east") == first_chance(a_raid, "west")
    assert first_chance(a_raid * 6, "east") > first_chance(a_raid * 6, "west")


def test_no_decision_is_weighed_for_a_viewer_who_may_not_know_what_its_side_knew():
    review = review_of(Raid(), ["raid wall", "roll 1"], viewer=None)
    assert decisions_to_weigh(review, RaidStrategy(review.game)) == []


def test_a_frequency_from_few_trials_is_a_count():
    assert frequency_cell(Proportion(1, 1)) == "1 of 1"
    assert frequency_cell(Proportion(50, 100)).split() == ["50%", "±10"]


def test_a_turns_changes_are_read_from_its_scenes():
    match = Match.begin(game_for(loader.load_builtin("red-storm")), seed=1)
    presenter = presenter_for(match.game)
    before = presenter.scene(match.view("pact"))
    changes = TurnChanges(presenter, before, match.game.scenario.sides)
    assert changes.until(before).facts == set() and not any(changes.until(before).amounts.values())

    antwerp = next(area.id for area in presenter.map.areas if area.name == "Antwerp")
    raider = next(counter for counter in before.counters if counter.side == "pact" and counter.space)
    lost, trapped, *_ = (counter for counter in before.counters if counter.side == "nato" and counter.space)
    changed = {
        raider: replace(raider, space=antwerp),
        lost: replace(lost, space=None),
        trapped: replace(trapped, marks=(presenter.cut_off_mark,)),
    }
    after = replace(
        before,
        counters=tuple(changed.get(counter, counter) for counter in before.counters),
        spaces=tuple(replace(space, owner="pact") if space.id == antwerp else space for space in before.spaces),
    )
    facts, amounts = changes.until(after)
    assert {row.label for row in facts} == {
        "Antwerp, by the Pact forces",
        "Pact advance of 2+ areas",
        "More NATO units cut off",
    }
    assert {row.label: amount for row, amount in amounts.items() if amount} == {"NATO units lost": 1}
