"""What each feature of a position adds to a side's log-odds of winning."""

from maproom.core.ai.position_value import Weights

GUESSES: Weights = {
    "german": {
        "lead": 0.6,
        "cities to take": 0.35,
        "cities near": 0.2,
        "cities open to raids": -0.1,
        "german strength": 0.1,
        "allied strength": -0.1,
        "allies cut off": 0.3,
        "germans cut off": -0.1,
        "allies on exits": -0.2,
        "stance to come": 0.6,
        "time": 0.0,
        "time with no coast": 0.0,
        "time against soviets": 0.0,
        "time in a short game": 0.0,
        "time with weak units": 0.0,
    },
}
"""Set by judgement. The fit starts from these, and is pulled towards them."""

WEIGHTS: Weights = {
    "german": {
        "allied strength": -0.1515,
        "allies cut off": 0.3707,
        "allies on exits": 0.0134,
        "cities near": -0.0496,
        "cities open to raids": -0.1584,
        "cities to take": 0.3115,
        "german strength": 0.1336,
        "germans cut off": -0.2894,
        "lead": 0.5238,
        "stance to come": 0.1762,
        "time": 2.9323,
        "time against soviets": -4.6615,
        "time in a short game": -0.336,
        "time with no coast": 7.2306,
        "time with weak units": 0.0453,
    },
}
"""Written by `make tune ARGS=no-retreat`, from 122 games."""
