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
        "allied strength": -0.1085,
        "allies cut off": 0.3892,
        "allies on exits": 0.006,
        "cities near": 0.1389,
        "cities open to raids": -0.2779,
        "cities to take": 0.1698,
        "german strength": 0.1585,
        "germans cut off": -0.1948,
        "lead": 0.4989,
        "stance to come": -0.0488,
        "time": 4.4289,
        "time against soviets": -13.9734,
        "time in a short game": -4.3422,
        "time with no coast": 6.3766,
        "time with weak units": -0.8618,
    },
}
"""Written by `make tune ARGS=no-retreat`, from 158 games."""
