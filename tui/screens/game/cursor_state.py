"""Where the player's cursor is on the game screen, and how much of a move they have picked."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from maproom.core.display.scene import Card, HandItem, Overlay
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session

Mode = Literal["browse", "hand-over", "report", "pick", "wait", "over"]


class Hint(NamedTuple):
    move: Move
    reasons: Card


class CursorState:
    """The cursor in one position. It is made afresh whenever the position or the report changes."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.match = session.match
        self.report = session.report
        self.view = session.view()
        self.scene = session.presenter.scene(self.view)
        self.scrolls = session.presenter.map.scrolls
        """Whether the map is too large to be shown whole."""
        self.spaces = session.places
        """The name of each space, by its id."""
        self.counters = {counter.id: counter.space for counter in self.scene.counters if counter.space}
        """The space of each counter that is on the map, by its id."""
        self.hand_items = {block.id: block for block in self.scene.hand.blocks if isinstance(block, HandItem)}
        self.picker = self._new_picker()
        """None unless a move may be made from this keyboard now."""
        self.browsing: str | None = None
        """The space or counter under the cursor, while the player looks round the map."""
        self.overview = False
        """Whether they do so on the whole map at once."""
        self.proposed: Move | None = None
        """A whole move that awaits Enter: typed, or one that needs confirming."""
        self.hint: Hint | None = None
        """It is shown for as long as Enter would play its move."""
        self.read_lines = 0
        """How much has been read of a report too long for its panel."""
        self._badges: dict[Move, str] = {}

    def _new_picker(self) -> Picker | None:
        session = self.session
        if not self.match.to_move or session.computer_to_move or session.wait_reason or self.report:
            return None
        moves = session.presenter.ordered(self.view, self.match.moves)
        return Picker(moves, {*self.spaces, *self.counters}, no_default=self._is_default_unsafe(moves))

    def _is_default_unsafe(self, moves: Sequence[Move]) -> bool:
        """A stray Enter must not play a real die, a move with a cost, or a move that is usually passed up."""
        presenter = self.session.presenter
        if self.match.to_move == CHANCE or presenter.caution(self.view, moves[0]):
            return True
        return FINISH in moves and presenter.is_usually_passed(self.view)

    # What the player is doing

    @property
    def mode(self) -> Mode:
        if self.browsing:
            return "browse"
        if self.session.next_player:
            return "hand-over"
        if self.report:
            return "report"
        if self.picker:
            return "pick"
        return "over" if self.match.result else "wait"

    @property
    def is_rolling(self) -> bool:
        """Whether the choice is the face of a real die."""
        if self.picker is None or self.match.to_move != CHANCE:
            return False
        return all(option.isdigit() for option in self.picker.options)

    @property
    def is_passing(self) -> bool:
        """Whether Enter would finish the step, as nothing has been picked."""
        return self.picker is not None and self.picker.can_finish and not (self.picker.cursor or self.proposed)

    @cached_property
    def lesson_task(self) -> str:
        """What a guided game asks the player to do now; empty if nothing."""
        return next((lesson.task for lesson in self.session.lessons if lesson.task), "")

    # The map

    @cached_property
    def overlays(self) -> Sequence[Overlay]:
        return self.session.presenter.overlays(self.view)

    def is_on_map(self, name: str) -> bool:
        """Whether this is the id of a space, or of a counter in one."""
        return name in self.spaces or name in self.counters

    def space_of(self, name: str) -> str:
        """The space that a counter is in. Any other name is returned as it is."""
        return self.counters.get(name, name)

    def counters_in(self, space: str) -> list[str]:
        return [counter for counter, its_space in self.counters.items() if its_space == space]

    def badge(self, words: Sequence[str]) -> str:
        """A move's short note, such as its odds. It is cached, as it can be slow to work out."""
        move = " ".join(words)
        if move not in self._badges:
            self._badges[move] = self.session.presenter.badge(self.view, move)
        return self._badges[move]

    def label(self, option: str) -> str:
        """How one of the picker's options reads in the list."""
        assert self.picker
        beginnings = self.picker.beginnings(option)
        words = beginnings[0]
        if len(beginnings) > 1:  # its verb is still to be chosen
            return f"{self._option_name(option, words)}…"
        label = self.session.presenter.label(self.view, words)
        if label == option and len(self.picker.verbs) > 1:
            return " ".join(words)
        return label

    def _option_name(self, option: str, words: Sequence[str]) -> str:
        if option in self.hand_items:
            return self.hand_items[option].name
        if len(words) == 1:
            return option
        grammar = self.match.game.grammar
        first_noun_kind = grammar.verbs[words[0]][0]
        return grammar.nouns[first_noun_kind].get(option, option)

    # Moving the cursor

    def stop_browsing(self) -> None:
        self.browsing = None
        self.overview = False

    def point_at(self, name: str) -> None:
        """Moves the picker's cursor to this name, its space or a counter there. If none is offered, browses to it."""
        self.proposed = None
        self.stop_browsing()
        if self.picker:
            for candidate in (name, self.space_of(name), *self.counters_in(name)):
                if candidate in self.picker.options:
                    self.picker.cursor = candidate
                    return
        self.browsing = name

    def carry_on_from(self, move: Move) -> None:
        """On a map that scrolls, starts the cursor on the nearest choice that has the verb of the move just made."""
        picker = self.picker
        verb, *nouns = move.split()
        spaces = [self.space_of(noun) for noun in nouns if self.is_on_map(noun)]
        if not (self.scrolls and spaces and picker and picker.cursor):
            return
        same_verb = [option for option in picker.mapped if _leads_to_verb(picker, option, verb)]
        is_on_another_verb = picker.cursor in picker.mapped and picker.cursor not in same_verb
        if not same_verb or is_on_another_verb:
            return
        distance = self.session.presenter.map.distance

        def unused_then_nearest(option: str) -> tuple[bool, float]:
            return option in nouns, distance(self.space_of(option), spaces[-1])

        picker.cursor = min(same_verb, key=unused_then_nearest)


def _leads_to_verb(picker: Picker, option: str, verb: str) -> bool:
    return any(words[0] == verb for words in picker.beginnings(option))
