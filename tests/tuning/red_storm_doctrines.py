"""Goes on fitting Red Storm Rising's doctrines by self-play, and rewrites fitted_doctrines.py.

Each pair of games has the same dice. Every weight of both sides is raised in one and lowered in the other, at random,
and then moves a little towards the value with which its side did better.
"""

from functools import partial
from math import exp
from pathlib import Path
from random import Random

from maproom.core.ai.general import PhaseStart, aim_for
from maproom.core.ai.playout import Luck, choice_by
from maproom.core.ai.strategy import Situation
from maproom.core.engine.game import CHANCE
from maproom.core.games.red_storm.ai.general import fitted_doctrines
from maproom.core.games.red_storm.ai.general.strategy import RedStormStrategy
from maproom.core.games.red_storm.rules import victory
from maproom.core.games.red_storm.scenario import NATO, PACT
from support.self_play import game_of

FIRST_SEED = 100_000  # far from those of the benchmarks
TRIAL_STEP = 0.5  # in the logarithm of a weight
STEP_FOR_A_VP = 0.015
SIGNS = {PACT: 1, NATO: -1}
SET_BY_JUDGEMENT = ("aim_target", "off_aim", "aim_line", "from_aim", "contest")
"""A general keeps some care for its aim, and some surprise in the air, so that games differ."""

TEMPLATE = '''"""Each side's doctrine. Written by `make tune ARGS=red-storm-doctrines`."""

from maproom.core.games.red_storm.ai.general.doctrine import Doctrine

DOCTRINES = {{
{doctrines}}}
'''


def main(pairs="300", first_seed=FIRST_SEED, step=STEP_FOR_A_VP):
    game = game_of("red-storm")
    doctrines = dict(fitted_doctrines.DOCTRINES)
    for seed in range(int(first_seed), int(first_seed) + int(pairs)):
        random = Random(seed)
        directions = {side: _random_directions(doctrine, random) for side, doctrine in doctrines.items()}
        leads = []
        for trial_step in (TRIAL_STEP, -TRIAL_STEP):
            tried = {side: _shifted(doctrines[side], directions[side], trial_step) for side in doctrines}
            leads.append(final_lead(game, tried, seed))
        gain = (leads[0] - leads[1]) / 2
        for side, sign in SIGNS.items():
            doctrines[side] = _shifted(doctrines[side], directions[side], sign * gain * float(step))
    Path(fitted_doctrines.__file__).write_text(TEMPLATE.format(doctrines=_written(doctrines)), encoding="utf-8")


def final_lead(game, doctrines, seed):
    """The Pact's, when both sides follow their likeliest plan in each phase, with no search."""
    strategy = RedStormStrategy(game)
    strategy.doctrines = doctrines
    luck = Luck(str(seed), 0)
    plans = {}
    state = game.start()
    while game.to_move(state):
        side = game.to_move(state)
        if side == CHANCE:
            state = game.apply(state, luck.roll(strategy, state))
            continue
        view = game.view(state, side)
        situation = Situation(view, partial(game.moves, state), None, luck.choices)
        phase = (side, strategy.phase(state))
        if phase not in plans:
            situation.aim = aim_for(strategy, PhaseStart(side, view, seed))
            plans[phase] = (situation.aim, next(iter(strategy.plans(situation)), None))
        situation.aim, plan = plans[phase]
        state = game.apply(state, choice_by(strategy, plan, situation).move)
    return victory.pact_lead(game.index, state)


def _random_directions(doctrine, random):
    return {name: random.choice((-1, 1)) for name in doctrine._fields if name not in SET_BY_JUDGEMENT}


def _shifted(doctrine, directions, step):
    return doctrine._replace(**{name: getattr(doctrine, name) * exp(sign * step) for name, sign in directions.items()})


def _written(doctrines):
    """As Python, in the formatter's style."""
    lines = []
    for side, doctrine in doctrines.items():
        lines.append(f'    "{side}": Doctrine(\n')
        lines += [f"        {name}={weight:.3g},\n" for name, weight in doctrine._asdict().items()]
        lines.append("    ),\n")
    return "".join(lines)
