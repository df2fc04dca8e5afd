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
        "cities_left": 0.8626,
        "ground": -0.019,
        "lasting": -1.6715,
        "margin": 1.6125,
        "nato_air": -0.1312,
        "nato_gas": -0.2857,
        "nato_hits": -0.2907,
        "nato_sieges": -0.5862,
        "nato_to_attack": -0.0705,
        "open_to_nato": -0.7586,
        "open_to_pact": 0.6628,
        "pact_air": 0.2754,
        "pact_gas": 0.5795,
        "pact_hits": 0.0598,
        "pact_sieges": 0.3705,
        "pact_to_attack": 0.0741,
        "time": 1.1638,
    },
}
"""Written by `make tune ARGS=red-storm`, from 90 games."""
