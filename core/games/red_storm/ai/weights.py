"""What each feature of a position adds to the Pact's log-odds of winning."""

from maproom.core.ai.position_value import Weights

WEIGHTS: Weights = {
    "pact": {
        "margin": 1.7,
        "time": 0.8,
        "pact_hits": 0.2,
        "nato_hits": -0.35,
        "sieges": 0.8,
        "open_to_pact": 1.2,
        "open_to_nato": -1.2,
    }
}
