import pytest

from maproom.core.games.blitzkrieg.display.panels import risk_percent
from maproom.core.games.blitzkrieg.rules import troop_risks
from support.games import france, random_game

STATES = [match.state for match in random_game(france(), 3)]
BATTLES = max(STATES, key=lambda state: len(state.battles) * len(troop_risks.risks(france().index, state)))


def test_the_shipped_scenario_is_small_enough_to_be_exact():
    assert len(france().index.troops) + len(france().index.areas) <= troop_risks._SMALL_SCENARIO
    risks = troop_risks.risks(france().index, BATTLES)
    assert risks and not any(risk.is_estimate for risk in risks.values())


def test_too_many_battles_give_an_estimate_that_is_near_and_marked(monkeypatch):
    exact = troop_risks.risks(france().index, BATTLES)
    monkeypatch.setattr(troop_risks, "_WAYS_IF_SMALL", 1)
    estimates = troop_risks.risks(france().index, BATTLES)
    assert estimates
    for troop, estimate in estimates.items():
        assert estimate.captured == pytest.approx(exact[troop].captured, abs=0.05)
        assert estimate.cut_off == pytest.approx(exact[troop].cut_off, abs=0.05)
        assert risk_percent(estimate, 0.4) == "about 40%"
