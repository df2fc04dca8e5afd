"""The weights of Cataclysm's features."""

from maproom.core.ai.position_value import Weights

WEIGHTS: Weights = {
    "fascism": {
        "constant": 0.0,
        "time left": 0,
        "fascism points": 0.8,
        "fascism late points": 3.0,
        "fascism income": 0.6,
        "fascism steps": 0.3,
        "fascism peril": -2.0,
    },
    "democracy": {
        "constant": 0.0,
        "time left": -0.5,
        "democracy points": 0.8,
        "democracy late points": 3.0,
        "democracy income": 0.6,
        "democracy steps": 0.3,
        "democracy peril": -2.0,
    },
    "communism": {
        "constant": 0.0,
        "time left": 1.5,
        "communism points": 0.8,
        "communism late points": 3.0,
        "communism income": 0.6,
        "communism steps": 0.3,
        "communism peril": -2.0,
    },
}
