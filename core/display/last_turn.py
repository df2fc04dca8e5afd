"""The last turn as one viewer saw it: where it lies in the journal, what it left on the map, and its steps."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from maproom.core.display.journal import JournalEntry, Report, place_in
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Scene
from maproom.core.display.traces import Trace, joined, trace_between
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.match import Match


class Tracer:
    """Finds the traces of a match's plies for one viewer, and keeps them, since each costs a scene."""

    def __init__(self, presenter: AnyPresenter, match: Match, viewer: Side | None) -> None:
        self._presenter = presenter
        self._match = match
        self._viewer = viewer
        self._traces: dict[int, Trace] = {}
        self._latest_scene: dict[int, Scene] = {}

    def follow(self, match: Match, shared_plies: int) -> None:
        """Goes on to a match that is the same as before for that many plies."""
        if shared_plies < len(self._match.plies):
            self._traces.clear()
            self._latest_scene.clear()
        self._match = match

    def trace(self, plies: range) -> Trace:
        return joined(self._trace_of(ply) for ply in plies)

    def _trace_of(self, ply: int) -> Trace:
        if ply not in self._traces:
            self._traces[ply] = trace_between(self._scene(ply), self._scene(ply + 1), self._presenter)
        return self._traces[ply]

    def _scene(self, plies: int) -> Scene:
        """The scene after one ply is the scene before the next, so the latest is kept."""
        if plies not in self._latest_scene:
            self._latest_scene = {plies: self._presenter.scene(self._match.view(self._viewer, plies))}
        return self._latest_scene[plies]


def plies_of(
    match: Match, presenter: AnyPresenter, journal: Sequence[JournalEntry], own: Collection[Side], plies: int
) -> range:
    """Of the first `plies`, those of the latest turn in which another side acted, or a battle was fought.

    It ends where one of the `own` sides next decides something. It is empty if there has been no such turn.
    """
    told = journal[: place_in(journal, (plies, 0))]
    acts = (entry.ply for entry in reversed(told) if _is_others_act(entry, match, own))
    last_act = next(acts, None)
    if last_act is None:
        return range(0)

    def is_own_decision(ply: int) -> bool:
        return match.plies[ply].by_hand and match.plies[ply].mover in own

    stop = next(filter(is_own_decision, range(last_act + 1, plies)), plies)
    earlier = reversed(range(last_act))
    if presenter.has_player_turns:
        headings = (entry.ply for entry in reversed(told) if entry.is_heading)
        start = next((ply for ply in headings if ply < last_act), 0)
    elif own:
        start = next((ply + 1 for ply in earlier if is_own_decision(ply)), 0)
    else:  # a spectator follows one side's action at a time
        actors = (match.plies[last_act].mover, CHANCE)
        start = next((ply + 1 for ply in earlier if match.plies[ply].mover not in actors), 0)
    return range(start, stop)


def _is_others_act(entry: JournalEntry, match: Match, own: Collection[Side]) -> bool:
    return entry.story.card is not None or match.plies[entry.ply].mover not in (*own, CHANCE)


def steps(journal: Sequence[JournalEntry], plies: range) -> list[Report]:
    """A step for each of the plies that has anything to tell. A battle is a step by itself."""
    entries = journal[place_in(journal, (plies.start, 0)) : place_in(journal, (plies.stop, 0))]
    told = [entry for entry in entries if not entry.is_heading]
    found: list[Report] = []
    for _, of_one_ply in groupby(told, key=lambda entry: entry.ply):
        found += _steps_of_ply(list(of_one_ply))
    return found


def _steps_of_ply(entries: Sequence[JournalEntry]) -> Iterator[Report]:
    for entry in entries:
        if entry.story.card:
            yield entry.as_report(entry.story.card)
    stories = tuple(entry.story for entry in entries if not entry.story.card)
    if stories:
        last = entries[-1]
        card = Card("", tuple(story.line for story in stories))
        yield Report(stories, card, last.ply + 1, last.end, first_ply=last.ply)
