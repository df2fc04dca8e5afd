"""Training samples for the network that values Red Thunder with the option `ground`."""

from functools import partial

from maproom.core.games.red_thunder.ai import ground_weights as weights
from tuning import red_thunder
from tuning.red_thunder import UNITS

__all__ = ["UNITS", "samples", "weights"]

samples = partial(red_thunder.samples, ground=True)
