"""The tally of results, which search uses too."""

from maproom.core.ai.statistics import Proportion, Results

__all__ = ["Proportion", "Results"]
