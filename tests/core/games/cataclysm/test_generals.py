"""What the colonel and the marshal do in positions where the right move is plain."""

from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.ai.strategy import Situation
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.games.cataclysm.ai.general import aims
from maproom.core.games.cataclysm.ai.strategy import CataclysmStrategy
from maproom.core.games.cataclysm.rules import supply
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from support.great_powers import World, cataclysm

STRATEGY = CataclysmStrategy(cataclysm())
AIMS = {aim.id: aim for side_aims in aims.AIMS.values() for aim in side_aims}
BEFORE_THE_WAR = {"turn": 4, "without": "status-quo rhineland stresa naval-treaty"}


def situation(world, aim=None):
    view = world.game.view(world.now, world.game.to_move(world.now))
    return Situation(view, partial(world.game.moves, world.now), AIMS.get(aim), Random(0))


def choice(world, aim=None):
    chosen = STRATEGY.quick(situation(world, aim))
    assert chosen.move in world.moves
    return chosen


def deploy(world, power, aim=None):
    """Makes a whole deployment, as a general would."""
    world.run("deploy", power)
    while choice(world, aim).move != "done":
        world.now = world.game.apply(world.now, choice(world, aim).move)


def mobilized_germany(placed):
    return World(placed, **BEFORE_THE_WAR).card("GE", commitment="mobilization")


@pytest.mark.parametrize(("aim", "move"), [("west-south", "declare FR"), ("east-south", "declare SU")])
def test_germany_declares_the_war_of_its_aim(aim, move):
    world = mobilized_germany("BER GE-tank GE-tank, BAV GE-tank GE-tank, BAL GE-tank GE-tank")
    assert choice(world.flag("GE"), aim).move == move


def test_germany_declares_no_war_with_berlin_open():
    world = mobilized_germany("POL FR-army, BAV GE-tank GE-tank, RUH GE-tank GE-tank")
    assert not choice(world.flag("GE"), "west-south").move.startswith("declare")


def test_a_threatened_capital_is_guarded_first():
    world = World("POL FR-tank, AUS GE-tank", **BEFORE_THE_WAR).war("GE", "FR").run("deploy", "GE")
    assert choice(world) == ("move AUS tank BER", "guards Berlin against France")


def test_an_army_leaves_a_full_capital_to_let_a_tank_army_in():
    world = World("POL FR-tank FR-tank, BER GE-army GE-army, AUS GE-tank", **BEFORE_THE_WAR)
    deploy(world.war("GE", "FR"), "GE")
    assert "GE-tank" in world.now.forces["BER"]


def test_an_empty_country_gets_a_garrison():
    world = World("LON UK-air", control={"BEN": "UK", "EGY": None, "IRQ": None}).run("deploy", "UK")
    chosen = choice(world)
    assert chosen.move == "move LON air BEN" and chosen.reason.startswith("garrisons")


def test_japan_lands_in_the_philippines():
    world = World("TOK JP-tank JP-tank JP-fleet", control={"HEB": "JP", "JIA": "JP"}, **BEFORE_THE_WAR)
    assert choice(world.war("JP", "US").run("actions", "JP", 2), "west-south").move == "invade TOK PHI"


def test_an_unstable_power_that_could_surrender_turns_to_propaganda():
    world = World("UKR GE-army", posture="reforms").war("GE", "SU", "total-war").card("SU", stability=2)
    assert choice(world.flag("SU")).move == "propaganda"


def test_offensives_are_saved_for_a_war_that_is_due():
    world = mobilized_germany("BER GE-tank, RMN GE-tank GE-tank, POL GE-tank GE-tank, CZE GE-air, SWE GE-fleet")
    deploy(world, "GE", "east-north")
    world.card("GE", reserve="GE-offensive")
    chosen = choice(world.run("drawn", "GE", 1, "offensive"), "east-north")
    assert chosen == ("reserve", "saves the offensive for the first blows against Soviet Union")


def test_the_soviets_strand_no_army_on_java():
    world = World("PER SU-tank SU-fleet, CAU SU-army", control={"IRQ": "SU"}, posture="reforms", **BEFORE_THE_WAR)
    world.card("SU", commitment="mobilization").run("actions", "SU", 2)
    assert "invade PER JAV" in world.moves
    assert choice(world).move != "invade PER JAV"


def test_an_aim_is_given_up_once_the_war_has_come_from_elsewhere():
    view = situation(World().war("GE", "SU").flag("GE")).view
    assert not STRATEGY.works(view, AIMS["west-south"]) and STRATEGY.works(view, AIMS["east-south"])


def test_an_offensive_at_war_has_rival_plans_that_name_their_targets():
    world = World("UKR GE-tank GE-tank", **BEFORE_THE_WAR).war("GE", "SU").run("actions", "GE", 3)
    assert "throw everything at Moscow" in [plan.name for plan in STRATEGY.plans(situation(world))]


def test_conquests_raise_a_sides_chance():
    before = World(turn=6).run("crisis").now
    after = replace(before, control=before.control | dict.fromkeys(("BEN", "DEN", "POL", "PAR"), "GE"))
    assert STRATEGY.chances(after)["fascism"] > STRATEGY.chances(before)["fascism"]


def test_the_colonel_rearms_germany_in_the_first_two_turns():
    match = Match.begin(cataclysm(), seed=3)
    while match.state.turn <= 2 and match.state.cards["GE"].commitment == "civilian":
        match = match.play(choose_move(match, "colonel"))
    assert match.state.cards["GE"].commitment == "rearmament"


def test_supply_follows_a_position_that_changes_in_place():
    world = World("LIB IT-army").war("IT", "UK")
    position = PROCEDURE.play(world.index, world.now).position
    assert "LIB" in supply.supplied_places(world.index, position, "IT")
    position.forces = {**position.forces, "GRE": ("UK-fleet",)}
    assert "LIB" not in supply.supplied_places(world.index, position, "IT")
