"""Every preview and badge is held to what the rules then do, on seeded random positions."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.display.scene import Figure, Gauge, Note
from maproom.core.engine.english import percent
from maproom.core.games.red_storm.display import dangers, forecast
from maproom.core.games.red_storm.display.names import area_names
from maproom.core.games.red_storm.rules import supply, units
from maproom.core.games.red_storm.scenario import ASSETS, ENEMY, HOUSE_RULES, SIDES
from maproom.core.registry import presenter_for
from support.central_front import Front

D10 = range(1, 11)
RULE_SETS = ("", " ".join(HOUSE_RULES))


def scattered(seed, areas_a_side):
    """Both sides strewn over the map, so that there are pockets, rivers and dead ends."""
    random = Random(seed)
    rules = random.choice(RULE_SETS)
    areas = random.sample(sorted(Front().index.areas), areas_a_side * 2)

    def counter():
        return f"{random.choice('AI')}{random.randint(2, 5)}:{random.choice(('', '', *ASSETS))}"

    stacks = [" ".join([area, *(counter() for _ in range(random.choice((1, 1, 2))))]) for area in areas]
    front = Front(rules, ", ".join(stacks[:areas_a_side]), ", ".join(stacks[areas_a_side:]))
    on_map = [unit for stack in front.now.stacks.values() for unit in stack]
    hits = {unit: random.randrange(units.hits_to_destroy(front.now.faces[unit])) for unit in on_map}
    front.now = replace(
        front.now,
        hits={unit: number for unit, number in hits.items() if number},
        revealed=frozenset(unit for unit in on_map if random.random() < 0.7),
        support={"pact": 1, "nato": 1},
    )
    return front, random.choice(SIDES), random


def shown(front, move):
    """What the mover is shown: the card's figures by label, its notes, the badge and the caution."""
    presenter = presenter_for(front.game)
    view = front.game.view(front.now, front.game.to_move(front.now))
    blocks = presenter.preview(view, move).blocks
    figures = {block.label: block.values[0] for block in blocks if isinstance(block, Figure)}
    figures |= {block.label: percent(block.chance) for block in blocks if isinstance(block, Gauge)}
    notes = " ".join(block.text for block in blocks if isinstance(block, Note))
    return figures, notes, presenter.badge(view, move), presenter.caution(view, move)


def fate_after(game, before, after, defender):
    """What a rolled attack has done, with a choice that has only one answer made."""
    step = after.agenda[0].name
    if step == "hit-or-retreat" and len(game.moves(after)) == 1:
        return fate_after(game, before, game.apply(after, *game.moves(after)), defender)
    if defender in after.destroyed:
        return "destroyed"
    if step == "hit-or-retreat":
        return "hit or retreat"
    if step == "retreat":
        return "hit and retreat"
    return ("nothing", "one hit", "two hits")[after.hits.get(defender, 0) - before.hits.get(defender, 0)]


def true_fates(front, commit):
    """The chance of each fate, found by rolling every die."""
    game, before = front.game, front.now
    defender = before.stacks[before.agenda[0].subject[1]][0]
    state = game.apply(before, commit)
    dice = state.agenda[0].count
    if dice == 2:
        state = game.apply(state, "roll 10")  # the lower counts, so the other die decides
    fate_by_die = {die: fate_after(game, before, game.apply(state, f"roll {die}"), defender) for die in D10}
    counts = Counter(fate_by_die[min(throw)] for throw in product(D10, repeat=dice))
    return {fate: count / 10**dice for fate, count in counts.items()}


def test_an_attack_shows_its_exact_chances_or_the_least_against_a_hidden_unit():
    fates_seen = set()
    for seed in range(14):
        front, side, random = scattered(seed, 16)
        start = front.run("attacks", side).now
        attacks = front.moves[:-1]
        for attack in random.sample(attacks, 8):
            front.now = start
            plain_figures, _, badge, _ = shown(front, attack)
            commit = random.choice(front.play(attack).moves)
            assert shown(front, "commit nothing")[0] == plain_figures
            assert badge == percent(1 - true_fates(front, "commit nothing").get("nothing", 0))

            figures, notes, _, _ = shown(front, commit)
            promised = {fate: figures[fate.capitalize()] for fate in forecast.FATES if fate.capitalize() in figures}
            fates = true_fates(front, commit)
            if "hidden" in notes:
                assert promised["nothing"] == percent(fates["nothing"]), (seed, attack)
                assert int(promised.get("destroyed", "0%")[:-1]) <= round(100 * fates.get("destroyed", 0))
            else:
                assert promised == {fate: percent(chance) for fate, chance in fates.items()}, (seed, attack)
                fates_seen.update(fates)
    assert fates_seen >= set(forecast.FATES) - {"two hits"}  # which takes a river, as below


@pytest.mark.parametrize(("face", "fate"), [("I5", "two hits"), ("I3", "destroyed")])
def test_an_attack_counts_the_hit_for_a_river_that_bars_the_retreat(face, fate):
    front = Front("retreats", "GIE I4, PAD I4, FRA I4, RUH I4", f"SIE {face}", revealed={"N1"})
    front.run("attacks").play("attack P1 SIE")
    assert shown(front, "commit nothing")[0][fate.capitalize()] == "20%"
    assert true_fates(front, "commit nothing")[fate] == 0.2


def test_a_move_shows_what_it_takes_and_warns_if_it_ends_out_of_supply():
    warned = set()
    for seed in range(10):
        front, side, random = scattered(seed, 7)
        before = front.run("movement", side, "Movement").now
        moves = [move for move in front.moves if move.startswith("move")]
        for move in random.sample(moves, 5):
            _, unit, area = move.split()
            if unit in before.stacks.get(area, ()):
                continue
            _, notes, badge, caution = shown(front, move)
            events = []
            after = front.game.apply(before, move, events.append)
            taken = [event.place for event in events if event.what.startswith("takes")]
            is_unsupplied = area not in supply.supplied_areas(front.index, after, side)
            assert (f"It takes {area_names(front.index, taken)}." in notes) == bool(taken)
            assert ("Fast movement" in notes) == (badge == "»") == (unit in after.hurried)
            assert ("at the rear" in notes) == (after.stacks[area][0] != unit)
            assert ("out of supply" in notes) == bool(caution) == is_unsupplied, (seed, move)
            warned.add(is_unsupplied)
    assert warned == {True, False}


def test_a_move_that_lets_the_enemy_cut_a_unit_off_says_so_and_the_enemy_can():
    front = Front(pact="FUL A4", nato="KAS I3", held="GIE").run("movement", phase="Movement")
    assert "One enemy move could cut off Giessen." in shown(front, "move P1 GIE")[1]
    front.play("move P1 GIE, done").run("movement", "nato", "Movement").play("move N1 FUL")
    assert "GIE" not in supply.supplied_areas(front.index, front.now, "pact")


def test_a_move_that_leaves_a_city_open_says_so_unless_the_game_ends_first():
    front = Front(pact="FUL A4", nato="FRA I3").run("movement", "nato", "Movement")
    assert "Frankfurt" in shown(front, "move N1 MAI")[1]
    assert not dangers.consequences(front.index, replace(front.now, turn=10), "N1", ("MAI",)).opened_cities


def test_a_breakthrough_from_a_pocket_is_cautioned():
    front = Front(pact="GIE I4 A4", nato="SIE I2").attack("P1", "SIE", 2)
    assert "out of supply" in shown(front, "advance P2 SIE")[3]


@pytest.mark.parametrize(("face", "is_fatal"), [("I2", True), ("I3", False)])
def test_a_strike_and_a_stand_say_whether_their_hit_destroys(face, is_fatal):
    front = Front(pact="ERF I4", nato=f"FUL {face}", revealed={"N1"})
    start = front.now
    figures, notes, _, _ = shown(front.run("open-strikes"), "strike FUL")
    rolling = front.play("strike FUL").now
    results = [front.game.apply(rolling, f"roll {die}") for die in D10]
    hit = [state for state in results if state.hits or state.destroyed]
    lost = [die for die in range(1, 7) if front.game.apply(hit[0], f"roll {die}").air != start.air]
    assert figures == {"Hit": percent(len(hit) / 10), "Shot down": percent(len(lost) / 6)}
    assert ("destroys" in notes) == ("N1" in hit[0].destroyed) == is_fatal

    front.now = start
    _, notes, _, caution = shown(front.attack("P1", "FUL", 4), "retreat N1 FUL")
    assert ("destroys" in notes) == bool(caution) == ("N1" in front.play("retreat N1 FUL").now.destroyed) == is_fatal


@pytest.mark.parametrize("side", SIDES)
def test_a_nuclear_war_costs_and_does_what_it_says(side):
    front = Front("nuclear", "ERF A5, HAL A5, MAG A5", "FUL A5, KAS A5, HOF A5").run("attack-step", side)
    figures, _, _, _ = shown(front, "declare nuclear")
    air = front.now.air
    front.play("declare nuclear")
    while front.step == "grounding":
        front.play("lose striker")
    assert figures["Your air lost"] == str(air[side] - front.now.air[side])
    assert figures["The enemy's air lost"] == str(air[ENEMY[side]] - front.now.air[ENEMY[side]])
    while front.moves != ["done"]:
        launch = front.moves[-2]
        figures, notes, _, _ = shown(front, launch)
        penalty = front.now.penalties[side]
        assert ("costs 1 VP" in notes) == (front.play(launch).now.penalties[side] > penalty)
        alone = front.game.apply(replace(front.now, launches=front.now.launches[-1:]), "done")
        two_hits = [die for die in range(1, 7) if 2 in front.game.apply(alone, f"roll {die}").hits.values()]
        assert figures["Two hits on each"] == percent(len(two_hits) / 6)


def test_two_strikes_on_one_area_show_the_chance_that_either_hits():
    front = Front(pact="ERF I4", nato="FUL I5").run("open-strikes")
    start = front.now
    card = presenter_for(front.game).questions.preview_picks(front.game.view(start, "pact"), ["strike FUL"] * 2)
    hits = 0
    for first, second in product(D10, repeat=2):
        state = start
        for move in ("strike FUL", f"roll {first}", "roll 1", "strike FUL", f"roll {second}"):
            state = front.game.apply(state, move)
        hits += bool(state.hits)
    assert Figure("Fulda ×2", (f"{hits}%",)) in card.blocks


def test_a_convoys_hit_shows_the_rating_that_is_left():
    front = Front("us-reinforcements", nato="COL I3", turn=3).run("convoy", "")
    notes = shown(front, "hit N23")[1]
    assert f"falls to {units.current_rating(front.play('hit N23').now, 'N23')}," in notes


def test_finishing_the_strikes_is_cautioned_even_with_a_single_target():
    front = Front(pact="ERF I4", nato="FUL I3").run("open-strikes")
    assert front.moves == ["strike FUL", "done"]
    assert "idle" in shown(front, "done")[3]
