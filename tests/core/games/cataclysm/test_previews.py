"""Previews and warnings, held to what then happens."""

from collections import Counter
from random import Random

import pytest

from maproom.core.display.scene import Figure, Note
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import percent
from maproom.core.engine.game import CHANCE, FINISH
from maproom.core.games.cataclysm.display import cards, dice_pools, names, standing_orders
from maproom.core.games.cataclysm.display.presenter import CataclysmPresenter
from maproom.core.games.cataclysm.rules import fighters, forces, supply, territory
from maproom.core.games.cataclysm.rules.events import Checked, Fought
from support.great_powers import World, cataclysm

GAME = cataclysm()
PRESENTER = CataclysmPresenter(GAME)


def caution(world, move):
    return PRESENTER.caution(GAME.view(world.now, GAME.to_move(world.now)), move)


def test_builds_with_no_counter_to_buy_are_warned_of():
    world = World("ROM IT-army IT-army IT-air").run("convert", "IT", 6)
    assert caution(world, "offensives 0") == "1 build would have no counter to buy."
    assert caution(world, "offensives 2") is None  # a fleet takes both builds


def test_finishing_with_one_thing_left_to_buy_is_warned_of():
    world = World("ROM IT-army IT-army IT-air IT-air", damaged={"ROM": 1}).run("build", "IT")
    assert world.moves == ["repair ROM", FINISH] and caution(world, FINISH) == "1 build will be lost."


def test_a_move_that_cuts_off_another_unit_is_warned_of():
    world = World("LIB IT-army, ROM IT-fleet, GRE UK-fleet, SPA IT-air").war("IT", "UK").run("deploy", "IT")
    assert caution(world, "move ROM fleet SPA") == "No supply for the army in Libya."
    assert caution(world, "move ROM fleet SIC") is None


def at_war():
    forces_placed = (
        "RUH GE-tank GE-army GE-air GE-fleet, BAV GE-army GE-bomber, ROM IT-army IT-carrier, LIB IT-army, "
        "LOR FR-army FR-tank, PAR FR-air FR-army FR-fleet, LON UK-army UK-fleet UK-bomber, EGY UK-army UK-fleet, "
        "KOR JP-army JP-air JP-fleet, UKR SU-tank, MOS SU-army SU-logistics"
    )
    cup = [f"{power}-{kind}" for power in names.ADJECTIVES for kind in ("flag", "offensive", "offensive")]
    world = World(forces_placed, without="status-quo stresa rhineland", cup=(*cup, "crisis"))
    return world.war("GE IT", "FR UK").card("JP SU", commitment="mobilization").run("draw").now


def random_decisions(state, random, count):
    """Plays at random, a verb at a time, and yields each position and move that a player chose."""
    while count and state.agenda:
        moves = GAME.moves(state)
        verb = random.choice(sorted({move.split()[0] for move in moves} - {"wait", "reject"}))
        move = random.choice([move for move in moves if move.split()[0] == verb])
        if GAME.to_move(state) != CHANCE:
            count -= 1
            yield state, move
        state = GAME.apply(state, move)


def texts(card):
    return [block.text for block in card.blocks if isinstance(block, Note)]


def figure(card, label):
    return next((block.values[0] for block in card.blocks if isinstance(block, Figure) and block.label == label), None)


def check_political_action(state, move, view):
    """With all sixes it passes. The chance and the provocations must be those shown."""
    events = []
    after = GAME.apply(state, move, events.append)
    while after.agenda[0].name == "check" and not any(isinstance(event, Checked) for event in events):
        after = GAME.apply(after, "roll 6", events.append)
    chances = [percent(event.pool.pass_chance()) for event in events if isinstance(event, Checked)]
    assert PRESENTER.badge(view, move) == "".join(chances)
    if chances == ["0%"] or state.cards[state.agenda[0].side].failures < after.cards[state.agenda[0].side].failures:
        return
    provoked = [event.subject.split() for event in events if isinstance(event, Happened) and event.what == "provoked"]
    shown = [text for text in texts(PRESENTER.preview(view, move)) if text.startswith("It provokes")]
    assert shown == [f"It provokes {names.short_names(GAME.index, powers)}." for powers in provoked]


def check_operation(state, move, view):
    """With all support and no interception, a battle that starts without an air combat rolls the dice shown."""
    events = []
    after = GAME.apply(state, move, events.append)
    while not any(isinstance(event, Fought) for event in events):
        answer = {"intercept": FINISH, "support": "all", "combat": "roll 3"}[after.agenda[0].name]
        after = GAME.apply(after, answer, events.append)
    combat = next(event for event in events if isinstance(event, Fought))
    card = PRESENTER.preview(view, move)
    if combat.domain == state.operation.domain:
        assert [figure(card, "Attacker"), figure(card, "Defender")] == list(map(dice_pools.summary, combat.pools))
    else:
        assert figure(card, "Attacker wins the air")


def unsupplied(state, power):
    found = Counter()
    for friend in territory.friends(state, power):
        supplied = supply.supplied_places(GAME.index, state, friend)
        found.update(placed for placed in forces.on_map(GAME.index, state, friend) if placed[0] not in supplied)
    return found


def check_unit_move(state, move, view):
    after = GAME.apply(state, move)
    power = state.agenda[0].side
    is_cut_off = bool(unsupplied(after, power) - unsupplied(state, power))
    if after.crossing == state.crossing:
        assert bool(PRESENTER.caution(view, move)) == is_cut_off


def check_retreat(state, move, view):
    step = state.agenda[0]
    steps = fighters.total_steps(state.operation, fighters.role_in(step), fighters.domain_in(step))
    after = GAME.apply(state, move)
    lost = 0
    while after.agenda and after.agenda[0].name == "lose":
        after = GAME.apply(after, GAME.moves(after)[0])
        lost += 1
    assert figure(PRESENTER.preview(view, move), "Steps lost") == f"{lost} of {steps}"


def check_launch(state, move, view):
    step = GAME.apply(state, move).agenda[0]
    promise = f"{step.count} military action" if step.name == "actions" else "It is banked"
    assert texts(PRESENTER.preview(view, move))[0].startswith(promise)


CHECKS = {
    **dict.fromkeys(("escalate", "diplomacy", "ally", "declare", "pressure", "special"), check_political_action),
    "commit": check_operation,
    "move": check_unit_move,
    "retreat": check_retreat,
    "stand": check_retreat,
    "launch": check_launch,
}


@pytest.mark.parametrize("start", [GAME.start, at_war])
def test_previews_tell_what_then_happens_and_orders_give_legal_moves(start):
    checked = set()
    for seed in range(3):
        for state, move in random_decisions(start(), Random(seed), 200):
            view = GAME.view(state, GAME.to_move(state))
            check = CHECKS.get(move.split()[0])
            if check:
                check(state, move, view)
                checked.add(check)
            question = standing_orders.QUESTION_BY_STEP.get(state.agenda[0].name)
            for order in question.orders if question else ():
                moves = GAME.moves(state)
                assert PRESENTER.questions.answer(view, moves, order.id) in (*moves, None)
    assert len(checked) >= 4


def test_a_drawn_unit_counts_in_its_force_pool_while_it_waits():
    world = World("ROM IT-army IT-army").flag("IT", "air")
    assert Figure("Rolls 1 die", ("pool 3/4",)) in cards.summary(world.index, world.now, "IT").blocks
