from collections import Counter
from random import Random

import pytest

from maproom.core.games.blitzkrieg.rules import forecast, troop_risks
from maproom.core.registry import presenter_for
from maproom.tui.render.plain_text import block_text, card_text
from support.games import TO_TURN_2, altered, played, random_game, worked_games


def preview(match, move):
    return card_text(presenter_for(match.game).preview(match.view(match.to_move), move))


def warnings(match, side):
    return [block_text(note) for note in presenter_for(match.game).scene(match.view(side)).warnings]


def test_an_attack_shows_its_exact_odds_and_whom_it_would_cut_off():
    assert preview(played(TO_TURN_2), "attack XIX F3").splitlines() == [
        "XIX attacks F3.",
        "  Abbeville/Arras: 50 VP",
        "  Attack: XIX +3",
        "  Defence: 9A +1",
        "  German win 26/36: 72%",
        "  With Schwerpunkt: 83%",
        # 4DCr is bound to attack the F4 that XIX leaves, and takes it on 21 throws in 36.
        "  Warning: XIX captured: 16%",  # 10/36 * 21/36
        "  Cuts off 7A 1A BEF: 30%",  # 26/36 * 15/36
    ]


def test_the_odds_count_supply_and_the_maginot_line():
    match = altered(played(TO_TURN_2), out_of_supply=frozenset({"XIX"}), breached=frozenset())
    assert "Attack: XIX! +1\n  Defence: 3A +2\n  German breach 10/36: 28%" in preview(match, "attack XIX F5")


def test_a_side_is_warned_a_turn_before_it_can_be_cut_off():
    assert warnings(played(TO_TURN_2[:-1]), "allied") == ["Warning: If F3 falls, 7A, 1A and BEF are cut off."]


def test_a_side_is_warned_once_the_arrows_are_placed():
    assert warnings(played([*TO_TURN_2, "attack XIX F3"]), "allied") == ["Warning: 7A, 1A, BEF: 30% cut off"]


def test_a_march_warns_of_what_it_gives_up():
    text = preview(played(TO_TURN_2[:-1]), "march 7A F1")
    assert "Warning: Cut off if F3 falls." in text
    fresh = altered(played(TO_TURN_2[:-1]), spent=frozenset())
    assert "Warning: Leaves the Maginot Line for good: CV 1." in preview(fresh, "march 3A F11")


def test_the_forecast_agrees_with_what_the_dice_then_do(france):
    plan = ["attack XIX F3", "attack XXVI B1", "attack XVI F2", "done", "schwerpunkt F2", "commit 1A"]
    state = played([*TO_TURN_2, *plan]).state
    random = Random(1)
    taken = Counter()
    captured = Counter()
    cut_off = Counter()
    for _ in range(3000):
        after = state
        while after.step == "roll":
            after = france.apply(after, random.choice(france.moves(after)))
        taken.update(after.german_areas ^ state.german_areas)
        while after.step == "retreat":
            after = france.apply(after, france.moves(after)[0])
        captured.update(after.captured)
        cut_off.update(after.out_of_supply)
    for odds in forecast.battles(france.index, state):
        assert taken[odds.area] / 3000 == pytest.approx(odds.chance, abs=0.03)
    risks = troop_risks.risks(france.index, state)
    assert sum(risk.captured for risk in risks.values()) == pytest.approx(captured.total() / 3000, abs=0.05)
    assert captured.total() and risks["7A"].cut_off == pytest.approx(cut_off["7A"] / 3000, abs=0.03)


def test_the_battle_report_shows_dice_and_modifiers(france):
    battle = played(TO_TURN_2[:7]).plies[-1].events[-1]
    assert card_text(presenter_for(france).narrate(battle).card).splitlines()[-3:] == [
        "  Germans attack: die 6, XIX +3, Schwerpunkt +1, total 10.",
        "  Allies defend: die 1, 9A +1, total 2.",
        "  10 v 2. The Germans take F4.",
    ]


@pytest.mark.parametrize(
    ("number", "phrases"),
    [
        (12, ["Allied tactical victory", "The Allies lead by 50.", "Score: 260, 310"]),
        (13, ["A draw", "The scores are level."]),
        (16, ["Complete German victory", "whatever the score", "got away from Dunkirk"]),
    ],
)
def test_the_verdict_explains_the_outcome(france, number, phrases):
    match = played(step["played"] for step in worked_games()[number]["steps"])
    text = card_text(presenter_for(france).verdict(match.view(None)))
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_the_odds_count_a_troop_that_is_bound_to_arrive():
    all_lost = ["commit XIX", *["roll 1", "roll 6"] * 5]
    match = played(all_lost)
    while match.state.turn == 1:
        match = match.play("done" if "done" in match.moves else match.moves[0])
    move = next(move for move in match.moves if move.endswith("F4"))
    assert "Defence: 4DCr +3" in preview(match, move)


def test_the_odds_shown_before_an_arrow_are_those_that_are_rolled_for(france):
    """On turns 2 and 3 the Allies have no say between the German plan and the dice."""
    checked = 0
    for seed in range(30):
        for match in random_game(france, seed, "typed"):
            if "done" in match.moves and match.state.step == "arrows" and match.state.turn < 4:
                planned = {odds.area: odds.wins for odds in forecast.battles(france.index, match.state)}
                final = france.apply(match.state, "done")
                if final.step == "arrival":
                    final = france.apply(final, france.moves(final)[0])
                actual = {odds.area: odds.wins for odds in forecast.battles(france.index, final)}
                assert planned.items() <= actual.items() or final.turn != match.state.turn
                checked += len(planned)
    assert checked > 300


def test_the_germans_are_warned_of_the_counterattack_at_sedan():
    found = warnings(played([*TO_TURN_2, "attack XIX F3", "attack XV F11"]), "german")
    assert found[0] == "Warning: 4DCr will attack F4: their chance is 83%." and any(
        "XIX: 23% captured" in line for line in found
    )


def test_a_second_weaker_arrow_is_said_to_gain_nothing(france):
    match = played([*TO_TURN_2, "attack XIX F3"])
    assert presenter_for(france).badge(match.view("german"), "attack XV F3") == "same"
    assert "No gain" in preview(match, "attack XV F3")


def test_nobody_is_warned_of_supply_that_cannot_matter():
    marching = played(TO_TURN_2[:-1])
    assert warnings(altered(marching, turn=4), "allied") == []
    at_the_port = altered(marching, at=marching.state.at | {"BEF": "F1"}, dunkirk_turns=1)
    assert warnings(at_the_port, "allied") == ["Warning: If F3 falls, 7A and 1A are cut off."]
