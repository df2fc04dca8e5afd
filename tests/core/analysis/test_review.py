"""Replays, analysis, luck, forks and editors, for every game."""

from random import Random

import pytest

from maproom.core.ai.advisor import Advisor
from maproom.core.analysis.game_analysis import TrialAnalysis
from maproom.core.analysis.luck import Luck
from maproom.core.analysis.review import Review
from maproom.core.analysis.review_steps import steps
from maproom.core.display import journal
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import definition_for, game_for, presenter_for
from maproom.scenarios import loader
from support import cards
from support.conformance import is_long
from support.events import club_night, played_round, started, tournament, won
from support.games import random_game


@pytest.fixture(params=[each for each in loader.builtin_ids() if not is_long(each)])
def game(request):
    return game_for(loader.load_builtin(request.param))


def plays_out(game, state):
    assert list(game.faults(state)) == []
    match, random = Match.begin(game, seed=1, origin=Origin(state)), Random(1)
    while match.to_move:
        match = match.play(random.choice(match.moves))
    assert list(game.faults(match.state)) == []


@pytest.mark.parametrize("game", ["blitzkrieg-france", "red-thunder", "no-retreat-dunkirk"], indirect=True)
def test_a_replay_tells_every_story_once_and_stops_before_every_decision(game):
    *_, match = random_game(game, 2)
    subject = Review.of_save(match)
    told = journal.write_journal(match, subject.presenter, None)
    found = steps(subject, told)
    assert [story for step in found for story in step.stories] == [each.story for each in told]
    places = [step.plies for step in found]
    assert places == sorted(places) and places[-1] == len(match.plies)
    assert {index for index, ply in enumerate(match.plies) if ply.decision} <= set(places)
    assert [each.label for each in subject.milestones] == ["Start", *subject.progress(0).turns]
    assert subject.milestones[-1].score == match.result.score


class Contrary(Advisor):
    """Always prefers the first move, by a fifth of a win."""

    trials = 2

    def plan(self, view, moves, random, is_time_up):
        return moves[:1]

    def move_values(self, view, moves, random):
        return [0, 0.4]


def test_analysis_finds_slips_and_ends_on_the_result(game, monkeypatch):
    def first(game, view, moves, random, is_time_up):
        return moves[0]

    monkeypatch.setattr("maproom.core.analysis.game_analysis.advisor_for", lambda game: Contrary(game, first, first))
    *_, match = random_game(game, 2)
    analysis = TrialAnalysis(Review.of_save(match))
    list(analysis.work(lambda: None))
    assert analysis.done and analysis.wins(analysis.milestones[-1], match.result.winner) == (2, 2)
    assert analysis.mistakes
    for mistake in analysis.mistakes:
        assert (mistake.played, mistake.cost) == ((match.plies[mistake.ply].move,), 0.2)
        assert mistake.better == (game.moves(match.state_at(mistake.ply))[0],) != mistake.played


def test_a_fork_keeps_what_the_viewer_knows_and_draws_the_rest_afresh():
    match = Match.begin(cards.Cards(), seed=1)
    forks = {Review(match, "north", ["north"]).fork(3, Random(seed)).hands for seed in range(40)}
    assert {hands[0] for hands in forks} == {match.state.hands[0]}
    assert {hands[1] for hands in forks} == set(cards.CARDS)


def test_luck_is_weighed_exactly():
    assert Luck("a", [], [0.5, 0.25], 2).of_contests == (0.125, 1)
    assert Luck("a", [], [0.5] * 6, 0).of_contests.verdict == "unusually unlucky"
    assert Luck("a", [6, 6, 6, 5], [], 0).of_dice.verdict == "unusually lucky"
    assert Luck("a", [1, 6, 3, 4], [], 0).of_dice.verdict == "ordinary"


def test_every_point_of_an_event_forks_into_the_game_with_dice():
    night = started(started(started(club_night())))
    night = won(night, night.live_tables[1], "nato")
    for event in (played_round(tournament()), night):
        subject = Review(event.match, None, [], event.campaign)
        for plies in range(len(event.match.plies) + 1):
            plays_out(subject.game, subject.fork(plies, Random(1)))


@pytest.mark.parametrize("seed", range(3))
def test_any_draft_can_be_shown_and_any_without_faults_played(game, seed):
    editor, presenter, random = definition_for(game.scenario.game).editor(game), presenter_for(game), Random(seed)
    played = 0
    for match in list(random_game(game, seed))[::3]:
        draft = editor.draft(match.state)
        for _ in range(6):
            scene = presenter.scene(game.view(draft, None))
            if not list(editor.faults(draft)):
                plays_out(game, editor.ready(draft))
                played += 1
            space, settings = random.choice(scene.spaces).id, editor.settings(draft)
            assert all(each.value in each.options for each in settings)
            if (change := random.random()) < 0.3:
                draft = editor.flip(draft, space)
            elif change < 0.7 and scene.counters:
                draft = editor.put(draft, random.choice(scene.counters).id, random.choice([space, None]))
            else:
                one = random.choice(settings)
                values = {each.id: each.value for each in settings} | {one.id: random.choice([*one.options])}
                try:
                    draft = editor.settle(draft, values)
                except MaproomError as error:
                    assert "pins" in str(error)
    assert played > 10


def test_an_opening_that_is_left_alone_is_the_opening(game):
    editor = definition_for(game.scenario.game).editor(game)
    assert editor.ready(editor.draft(game.start())) == game.start()
