"""How hard each level searches."""

from typing import NamedTuple

EVERY_REPLY = 60
"""More than the Allies have on any but a crowded map."""


class Effort(NamedTuple):
    """How closely a plan of German arrows is looked at."""

    samples: int
    """The most outcomes of its battles that are evaluated."""
    replies: int
    """About how many Allied replies are tried against it."""
    replies_in_full: int
    """How many of those get all the samples. The rest get as few as in screening."""
    schwerpunkts: int = 1
    """How many places are tried for the Schwerpunkt."""


class SearchLimits(NamedTuple):
    rounds: int
    """How often the best plans of arrows so far are varied."""
    plans_varied: int
    variations: int
    """The most that are screened in a round."""
    refutations: int
    """How many of the Allies' best replies to the leading plans are tried against all the others."""
    screening: Effort
    shortlist: int
    """How many of a round's variations are compared more closely."""
    comparing: Effort
    finalists: int
    """How many plans, or single moves, are left for the decision."""
    deciding: Effort
    beam_width: int
    """How many sequences of marches are extended at each step."""


COLONEL = SearchLimits(
    rounds=1,
    plans_varied=1,
    variations=20,
    refutations=0,
    screening=Effort(samples=12, replies=1, replies_in_full=1),
    shortlist=1,
    comparing=Effort(samples=12, replies=1, replies_in_full=1),
    finalists=1,
    deciding=Effort(samples=12, replies=1, replies_in_full=1),
    beam_width=1,
)
MARSHAL = SearchLimits(
    rounds=4,
    plans_varied=2,
    variations=200,
    refutations=1,
    screening=Effort(samples=12, replies=1, replies_in_full=1),
    shortlist=10,
    comparing=Effort(samples=36, replies=5, replies_in_full=2, schwerpunkts=2),
    finalists=6,
    deciding=Effort(samples=256, replies=12, replies_in_full=3, schwerpunkts=8),
    beam_width=8,
)
