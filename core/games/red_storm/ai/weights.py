"""What each feature of a position adds to a side's log-odds of winning."""

from maproom.core.ai.position_value import Weights

GUESSES: Weights = {
    "pact": {
        "margin": 1.6,
        "time": 1.15,
        "lasting": -1.5,
        "cities_left": 0.85,
        "ground": 0.0,
        "pact_hits": 0.06,
        "nato_hits": -0.3,
        "pact_air": 0.25,
        "nato_air": -0.1,
        "pact_gas": 0.6,
        "nato_gas": -0.2,
        "pact_to_attack": 0.1,
        "nato_to_attack": -0.03,
        "pact_sieges": 0.6,
        "nato_sieges": -0.2,
        "open_to_pact": 0.85,
        "open_to_nato": -0.8,
    },
}
"""Set by judgement. The fit starts from these, and is pulled towards them."""

WEIGHTS: Weights = {
    "pact": {
        "cities_left": 0.8707,
        "ground": 0.0005,
        "lasting": -2.0936,
        "margin": 1.6609,
        "nato_air": -0.2439,
        "nato_gas": -0.2905,
        "nato_hits": -0.3057,
        "nato_sieges": -0.7824,
        "nato_to_attack": -0.0933,
        "open_to_nato": -0.5993,
        "open_to_pact": 0.5891,
        "pact_air": 0.2978,
        "pact_gas": 0.621,
        "pact_hits": 0.0628,
        "pact_sieges": 0.2526,
        "pact_to_attack": 0.084,
        "time": 1.1436,
    },
}
"""Written by `make tune ARGS=red-storm`, from 90 games."""
