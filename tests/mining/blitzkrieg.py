"""The games that Blitzkrieg France's puzzles come from, and their themes.

A theme is named for what the best plan changes in the next battles, against the tempting plan. Its goal says what is at
stake, and never which troop should go where.
"""

from collections import Counter

from maproom.core.games.blitzkrieg.scenario import GERMAN

SCENARIO = "blitzkrieg-france"

PRINTED_DEPLOYMENT_SHARE = 0.15
FIRST_TURN_ALWAYS_SEARCHED = 3
EARLY_SHARE = 0.25  # of turn 1's positions are searched, and twice as many of turn 2's
NOTABLE = 0.12  # the least change in a chance that names a theme

GOALS = {
    "Close the pocket": "Ground is not all that scores. Leave a beaten army nowhere to go.",
    "Cut them off": "An army fights badly without supply. Find the attacks that put theirs at risk.",
    "Lift the Manstein bar": "The south is barred until the north is yours, and time is short. Open it.",
    "Guard your supply": "An advance is only as safe as the road behind it. Press on, without being cut off.",
    "Guard the flank": "The Allies can strike too. Attack without leaving them an easy prize.",
    "Break through at Sedan": "The Meuse is still in the way. Share out your troops to get across it.",
    "Race to the Channel": "The sea is within reach. Give the drive west its best chance.",
    "The road to Paris": "The way south is open. Decide how much to stake on it.",
    "Pick your battles": "You can't be strong everywhere. Find the attacks that matter most.",
    "Prepare the next blow": "The battles are over for now. Put your troops where the next turn needs them.",
    "Call in the Stukas": "The arrows are placed. Only one battle can be the Schwerpunkt: find the one that needs it.",
    "The last push": "This is the last turn. Count the points that you need, and give them their best chance.",
    "Save the BEF": "The British are in danger. Keep them in the war, without losing it elsewhere.",
    "Escape the pocket": "A trap is closing. See that your armies are not caught in it.",
    "Cut the corridor": "The German advance hangs on its supply. Put that at risk.",
    "Hold Sedan": "The Meuse is the hinge of the front. Keep it, and as much else as you can.",
    "Cover Paris": "The capital is at risk. Make it as safe as the rest of the front allows.",
    "Hold the Channel coast": "The Germans are making for the sea. Stand in their way.",
    "Strike back": "The Germans can't be strong everywhere. Find where a blow would hurt them most.",
    "Mend the line": "You have too few armies for the front. Choose what to hold, and what to give up.",
    "Fall back in order": "A battle is lost. Retreat so that the campaign is not.",
    "The last stand": "The last turn decides it. Count the points, and deny the Germans those that they need.",
}

SEDAN = "F4"
PARIS = "F9"
COAST = ("F1", "F3", "F6")


def options(random):
    """Every grade, though mostly those near an even game."""
    deployment = 0 if random.random() < PRINTED_DEPLOYMENT_SHARE else random.randint(1, 999)
    return {"grade": round(random.triangular(-0.5, 10.5)), "deployment": deployment}


def is_worth_searching(state, random):
    """The early turns cost the most to search, and seldom have a clear answer."""
    return state.turn >= FIRST_TURN_ALWAYS_SEARCHED or random.random() < EARLY_SHARE * state.turn


def step_of(position):
    return f"{position['mover']} {position['step']}"


def greatest_share(step):
    """Arrows give puzzles the most readily, and would crowd out the other steps."""
    return {"german arrows": 0.54, "allied arrows": 0.4}.get(step, 0.1)


def theme(game, state, best_facts, tempting_facts):
    """The facts are how often each thing happened in the trials of either plan."""
    changes = Counter()
    for heading, name in best_facts.keys() | tempting_facts.keys():
        place_or_troop, *_ = name.split()
        changes[heading, place_or_troop] = best_facts[heading, name] - tempting_facts[heading, name]
    if state.step == "retreat":
        return "Fall back in order"
    if state.mover == GERMAN:
        return _german_theme(game.index, state, changes)
    return _allied_theme(game.index, state, changes)


def _german_theme(index, state, changes):
    if state.step == "march":
        return "Prepare the next blow"
    if state.step == "schwerpunkt":
        return "Call in the Stukas"
    manstein_areas = () if state.manstein_lifted else index.scenario.manstein.until
    needed = [area for area in manstein_areas if area not in state.german_areas]
    gains = {
        "Hold Sedan": -changes["The Allies take", SEDAN],
        "Close the pocket": _total(changes, "Captured", index.army["allied"]),
    }
    if index.is_last_turn(state):
        return _first_notable(gains, "The last push")
    gains |= {
        "Guard your supply": -_total(changes, "Cut off", index.army[GERMAN]),
        "Lift the Manstein bar": _total(changes, "The Germans take", needed) if len(needed) <= 2 else 0,
        "Cut them off": _total(changes, "Cut off", index.army["allied"]),
        "The road to Paris": changes["The Germans take", PARIS],
        "Break through at Sedan": changes["The Germans take", SEDAN],
        "Guard the flank": -_total(changes, "The Allies take", index.areas),
        "Race to the Channel": _total(changes, "The Germans take", COAST),
    }
    return _first_notable(gains, "Pick your battles")


def _allied_theme(index, state, changes):
    british = [index.scenario.dunkirk.troop]
    is_last_turn = index.is_last_turn(state)
    gains = {
        "Save the BEF": -_total(changes, "Captured", british),
        "Hold Sedan": -changes["The Germans take", SEDAN],
        "Escape the pocket": -_total(changes, "Captured", index.army["allied"]),
    }
    if is_last_turn:
        return _first_notable(gains, "The last stand")
    gains["Save the BEF"] -= _total(changes, "Cut off", british)
    gains |= {
        "Cut the corridor": _total(changes, "Cut off", index.army[GERMAN]),
        "Cover Paris": -changes["The Germans take", PARIS],
        "Hold the Channel coast": -_total(changes, "The Germans take", COAST),
    }
    return _first_notable(gains, "Strike back" if state.step == "arrows" else "Mend the line")


def _total(changes, heading, names):
    return sum(changes[heading, name] for name in names)


def _first_notable(gains, otherwise):
    return next((title for title, gain in gains.items() if gain >= NOTABLE), otherwise)
