"""Why one plan beats another. A game lists what each may bring about, and the greatest differences are put in words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from maproom.core.display.scene import Heading, Note
from maproom.core.engine.english import capitalised, percent, series
from maproom.core.engine.game import FINISH, Move

CLOSE_CALL = "No one battle or threat sets it apart: this is the staff's judgement."
WHY = Heading("Why")
"""Sets a hint's reasons apart from its moves."""

_REASONS_IN_A_HINT = 2
_ROUNDING_ERROR = 1e-9


class Wording(NamedTuple):
    """How to say that a plan does better in one respect.

    In each text, {what} stands for the subjects, {where} for their place, {this} for the plan's figure and {other}
    for the other plan's.
    """

    by_degree: str
    """Both plans have the prospect."""
    by_itself: str
    """Only one has it."""
    for_certain: str = ""
    """Only one has it, and has it for certain. If empty, `by_itself` serves."""


def gain(does: str) -> Wording:
    """The wording of something to be hoped for, from a phrase such as "takes {what}"."""
    return Wording(f"{does} {{this}} of the time, not {{other}}", f"{does} {{this}} of the time", does)


def risk(suffering: str) -> Wording:
    """The wording of something to be feared, from a phrase such as "losing {what}"."""
    by_degree = f"cuts the risk of {suffering} from {{other}} to {{this}}"
    return Wording(by_degree, f"avoids {suffering}, a risk of {{other}}", f"avoids {suffering}")


def fact(does: str) -> Wording:
    """The wording of something that is simply so, or not."""
    return Wording(does, does)


class Prospect(NamedTuple):
    """One thing that a plan may bring about."""

    wording: Wording
    subject: str
    amount: float
    """Its chance, unless it has a `figure`."""
    worth: float
    """To the planner, for each unit of the amount. It only ranks reasons, and is never shown."""
    cause: Hashable = None
    """Prospects that are worded alike are told together if they have one cause, and so come about together."""
    figure: str = ""
    """The amount in words, if it is no chance."""
    place: str = ""

    @property
    def identity(self) -> Hashable:
        """What makes it the same prospect in another plan."""
        return self.wording, self.subject, self.place

    @property
    def shown(self) -> str:
        return self.figure or percent(self.amount)


class _Difference(NamedTuple):
    this: Prospect
    other: Prospect

    @property
    def worth(self) -> float:
        return self.this.worth * self.this.amount - self.other.worth * self.other.amount


def advantages(plan: Iterable[Prospect], other: Iterable[Prospect]) -> list[str]:
    """A sentence for each way in which a plan does better than another, the weightiest first."""
    groups: dict[Hashable, list[_Difference]] = defaultdict(list)
    for difference in _differences(plan, other):
        this, that = difference
        if difference.worth > _ROUNDING_ERROR and this.shown != that.shown:
            groups[this.wording, this.place, this.cause, that.cause, this.shown, that.shown].append(difference)
    ranked = sorted(groups.values(), key=lambda group: -sum(difference.worth for difference in group))
    return [_sentence(group) for group in ranked]


def reason_notes(reasons: Sequence[str], other: Sequence[Move]) -> list[Heading | Note]:
    """The end of a hint: its weightiest reasons, and the move that it was compared with."""
    if not reasons:
        return []
    notes: list[Heading | Note] = [WHY, *map(Note, reasons[:_REASONS_IN_A_HINT])]
    if other[0] != FINISH:
        notes.append(Note(f"Compared with {other[0]}.", "quiet"))
    return notes


def _differences(plan: Iterable[Prospect], other: Iterable[Prospect]) -> list[_Difference]:
    these = {prospect.identity: prospect for prospect in plan}
    others = {prospect.identity: prospect for prospect in other}
    differences = []
    for key, prospect in (these | others).items():
        absent = prospect._replace(amount=0, figure="", cause=None)
        differences.append(_Difference(these.get(key, absent), others.get(key, absent)))
    return differences


def _sentence(group: list[_Difference]) -> str:
    this, other = group[0]
    wording = this.wording
    least, most = sorted((this.amount, other.amount))
    if least > 0:
        text = wording.by_degree
    elif most > 1 - _ROUNDING_ERROR and wording.for_certain and not (this.figure or other.figure):
        text = wording.for_certain
    else:
        text = wording.by_itself
    subjects = series(difference.this.subject for difference in group)
    return capitalised(text.format(what=subjects, where=this.place, this=this.shown, other=other.shown)) + "."
