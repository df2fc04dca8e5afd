from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from maproom.core.computer import choose_move
from maproom.core.display.prospects import advantages
from maproom.core.engine.dice import ROLLS
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.core.games.red_thunder.ai.fast_model import FastModel
from maproom.core.games.red_thunder.rules import arrows
from maproom.core.games.red_thunder.scenario import GroundBonuses
from maproom.core.registry import campaign_for, game_for, presenter_for
from maproom.scenarios import loader
from support.conformance import conform

SCENARIO = loader.load_builtin("red-thunder")
GROUND = game_for(SCENARIO, {"ground": True})


def _where_static_wins_ties():
    """Other numbers, such as a save may hold."""
    counterattack, static, agreed = SCENARIO.stances
    static = replace(static, ground=GroundBonuses(wins_ties=True, big_city=1))
    return game_for(replace(SCENARIO, stances=(counterattack, static, agreed), big_city_vp=5), {"ground": True})


TIES = _where_static_wins_ties()


def played(*moves, taken=(), game=GROUND):
    """A match with typed dice after some moves, in which the Pact began with these areas too."""
    start = game.start()
    origin = Origin(replace(start, pact_areas=start.pact_areas | set(taken)))
    match = Match.begin(game, seed=1, dice="typed", origin=origin)
    for move in moves:
        match = match.play(move)
    return match


def winners_of_every_throw(game, state):
    winners = Counter()
    for attack, defence in product(ROLLS, ROLLS):
        pins = game.apply(game.apply(state, attack), defence).pins
        winners[pins[state.current.pin - 1]] += 1
    return winners


@pytest.mark.parametrize(
    ("taken", "arrow", "stance", "wins", "losses"),
    [
        ((), "MAG HAN", "static", 10, 21),  # 2 VP is a big city
        ((), "MAG HAN", "counterattack", 15, 15),
        ((), "THU KAS", "static", 15, 15),  # 1 VP is not
        ((), "THU KAS", "counterattack", 10, 21),
        (("KAS", "HAN", "FUL"), "KAS RUH", "static", 10, 21),
        (("KAS", "HAN", "FUL"), "KAS RUH", "counterattack", 15, 15),
        (("KAS",), "KAS RUH", "counterattack", 10, 21),
        (("HOF", "LFR"), "LFR NUR", "counterattack", 10, 21),
        (("HOF", "LFR", "FUL"), "LFR NUR", "counterattack", 10, 21),  # three friends and three enemies
        (("HOF", "LFR", "FUL", "FRA"), "LFR STU", "counterattack", 15, 15),
    ],
)
def test_the_ground_decides_what_a_stance_is_worth(taken, arrow, stance, wins, losses):
    winners = winners_of_every_throw(GROUND, played(f"attack {arrow}", f"stance {stance}", taken=taken).state)
    assert (winners["pact"], winners["nato"]) == (wins, losses)


@pytest.mark.parametrize("ground", [True, False])
def test_the_fast_model_has_the_odds_and_the_targets_of_the_rules(ground):
    game = game_for(SCENARIO, {"ground": ground})
    model = FastModel(game.index)
    match = Match.begin(game, seed=3)
    while match.to_move:
        match = match.play(choose_move(match, "random"))
    battles = [ply.state for ply in match.plies if ply.move.startswith("stance")]
    assert {state.current.attacker for state in battles} == {"pact", "nato"}
    for state in battles:
        battle = state.current
        pact = model.areas.mask(state.pact_areas)
        odds = model.odds(pact, model.areas.index[battle.origin], model.areas.index[battle.target])[battle.stance]
        winners = winners_of_every_throw(game, state)
        assert (winners[battle.attacker], winners[None]) == (odds.attacker_wins, 36 - odds.decided)

        legal = set(arrows.legal_arrows(game.index, state, battle.attacker))
        names = model.areas.names
        rated = {(names[each.origin], names[each.target]) for each in model.arrows(pact, battle.attacker == "pact")}
        assert rated <= legal and {target for _, target in rated} == {target for _, target in legal}


@pytest.mark.parametrize("level", ["cadet", "colonel", "marshal"])
def test_every_level_strikes_at_a_salient_and_digs_in_at_a_big_city(level):
    assert choose_move(played("attack THU KAS"), level) == "stance counterattack"
    assert choose_move(played("attack KAS RUH", taken=("KAS", "HAN", "FUL")), level) == "stance static"


def test_the_preview_the_reasons_and_the_report_name_the_ground():
    presenter = presenter_for(GROUND)
    view = played("attack THU KAS").view("nato")
    assert presenter.preview(view, "stance counterattack").blocks[0].text == "+1 v a salient."
    counter, static = (presenter.prospects(view, [f"stance {each}"]) for each in ("counterattack", "static"))
    assert "Strikes at the flanks of Thuringia, a salient." in advantages(counter, static)


def test_a_scenario_keeps_its_own_numbers_for_the_ground():
    match = played("attack MAG HAN", "stance static", game=TIES)
    assert winners_of_every_throw(TIES, match.state) == {"pact": 15, "nato": 21}
    [tie] = match.play("roll 3").play("roll 3").plies[-1].events
    assert presenter_for(TIES).narrate(tie).line.text.startswith("3 v 3. Static defence wins a tie. NATO holds HAN")


def test_winning_ties_shows_in_the_odds():
    view = played("attack MAG HAN", game=TIES).view("nato")
    counter, static = (presenter_for(TIES).prospects(view, [f"stance {each}"]) for each in ("counterattack", "static"))
    assert advantages(static, counter) == ["Cuts the risk of losing Hanover and Bremen (4 VP) from 50% to 42%."]


def test_it_is_off_unless_asked_for_and_no_event_can_use_it():
    assert not game_for(SCENARIO).index.ground_counts
    with pytest.raises(MaproomError, match="an event can't use it"):
        campaign_for(SCENARIO, {"ground": True})


def test_it_conforms():
    assert conform(GROUND, 1, lambda state, viewer: state).result
