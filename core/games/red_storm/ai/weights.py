"""What each feature of a position adds to a side's log-odds of winning."""

from maproom.core.ai.position_value import Weights

GUESSES: Weights = {
    "pact": {
        "margin": 1.6,
        "time": 0.75,
        "lasting": -19.6,
        "cities_left": 1.7,
        "ground": 0.3,
        "pact_hits": 0.08,
        "nato_hits": -0.26,
        "pact_air": 0.35,
        "nato_air": -0.1,
        "pact_gas": 0.8,
        "nato_gas": -0.1,
        "pact_to_attack": 0.1,
        "nato_to_attack": -0.1,
        "pact_sieges": 0.4,
        "nato_sieges": -0.1,
        "open_to_pact": 0.6,
        "open_to_nato": -0.5,
    },
}
"""Set by judgement. The fit starts from these, and is pulled towards them."""

WEIGHTS: Weights = {
    "pact": {
        "cities_left": 1.7033,
        "ground": 0.2945,
        "lasting": -19.5822,
        "margin": 1.6016,
        "nato_air": -0.0493,
        "nato_gas": -0.1421,
        "nato_hits": -0.2575,
        "nato_sieges": -0.0689,
        "nato_to_attack": -0.0974,
        "open_to_nato": -0.4513,
        "open_to_pact": 0.6004,
        "pact_air": 0.3528,
        "pact_gas": 0.753,
        "pact_hits": 0.0812,
        "pact_sieges": 0.3647,
        "pact_to_attack": 0.102,
        "time": 0.77,
    },
}
"""Written by `make tune ARGS=red-storm`, from 110 games."""
