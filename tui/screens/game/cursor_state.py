"""Where the player's cursor is on the game screen, and how much of a move they have picked."""

import time
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, Literal

from maproom.core.display.drafts import Draft
from maproom.core.display.scene import Card, HandItem, Overlay, Trail
from maproom.core.display.standing_orders import Pending
from maproom.core.display.traces import Trace
from maproom.core.engine.english import series
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.tui.session.advice import Hint
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session

Mode = Literal["browse", "hand-over", "report", "pick", "draft", "wait", "over"]

SECONDS_TO_READ_A_QUESTION = 1.5
"""An Enter that comes later than this is taken to be meant."""


class CursorState:
    """The cursor in one position. It is made afresh whenever the position or the report changes."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.match = session.match
        self.report = session.report
        self._set_view(session.view())
        self.scrolls = session.presenter.map.scrolls
        """Whether the map is too large to be shown whole."""
        self.spaces = session.places
        """The name of each space, by its id."""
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
        self._shown_at = time.monotonic()
        self._badges: dict[Move, str] = {}
        self._stacks: dict[Move, Draft | None] = {}
        self._previews: dict[Move, Card] = {}

    def _set_view(self, view: Any) -> None:
        self.view = view
        self.scene = self.session.presenter.scene(view)
        self.counters = {counter.id: counter.space for counter in self.scene.counters if counter.space}
        """The space of each counter that is on the map, by its id."""
        self.hand_items = {block.id: block for block in self.scene.hand.blocks if isinstance(block, HandItem)}

    def show_position(self, plies: int) -> None:
        """Shows the position after that many plies, for a report that tells of several."""
        self._set_view(self.match.view(self.session.viewer, plies))

    def _new_picker(self) -> Picker | None:
        session = self.session
        if not self.match.to_move or session.computer_to_move or session.wait_reason or self.report:
            return None
        moves = self._offered_moves()
        return Picker(moves, {*self.spaces, *self.counters}, no_default=self._is_default_unsafe(moves))

    def _offered_moves(self) -> Sequence[Move]:
        presenter = self.session.presenter
        return presenter.ordered(self.view, presenter.offered(self.view, self.match.moves))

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
        return "over" if self.match.result or self.session.early_ending else "wait"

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

    @property
    def move_at_cursor(self) -> Move | None:
        """The whole move that Enter would play, if there is one."""
        if self.picker is None:
            return None
        return FINISH if self.is_passing else self.proposed or self.picker.move

    @property
    def stack_at_cursor(self) -> Draft | None:
        """The move at the cursor, with those that take the rest of its stack along; None if it goes alone."""
        move = self.move_at_cursor
        if move is None or move not in self.match.moves or self.mode != "pick" or not self.session.can_draft:
            return None
        if move not in self._stacks:
            has_company = bool(self.session.presenter.questions.stack(self.view, self.match.moves, move))
            draft = self.session.draft().with_stack(move) if has_company else None
            self._stacks[move] = draft if draft and len(draft.moves) > 1 else None
        return self._stacks[move]

    @property
    def shown_hint(self) -> Hint | None:
        """The hint, while Enter would play its first move."""
        return self.hint if self.hint and self.move_at_cursor == self.hint.plan[0] else None

    def caution(self, move: Move) -> str | None:
        """A reason to ask again before playing a move that was picked by keys."""
        caution = self.session.presenter.caution(self.view, move)
        if caution is None and move != FINISH and self._may_be_stray(move):
            is_in_codes = self.session.presenter.has_long_turns
            return f"There is no undo after '{self.preview(move).title if is_in_codes else move}'."
        return caution

    def _may_be_stray(self, move: Move) -> bool:
        """Whether an Enter too many could be playing this move for good: the cursor only happened to start on it."""
        picker = self.picker
        if picker is None or picker.is_aimed:
            return False
        if self.session.presenter.has_long_turns and time.monotonic() - self._shown_at > SECONDS_TO_READ_A_QUESTION:
            return False  # most of a long game's small choices are final, and asking twice at each would nag
        is_settled_by_own_pick = picker.can_go_back and len(picker.options) == 1
        if is_settled_by_own_pick or self.session.presenter.is_safe_default(self.view, move):
            return False
        return self.session.would_be_final(move)

    @cached_property
    def pending(self) -> Pending | None:
        """The recurring question that the player is being asked, if it is one."""
        return self.session.standing_orders.pending(self.match) if self.session.can_draft else None

    @cached_property
    def lesson_task(self) -> str:
        """What a guided game asks the player to do now; empty if nothing."""
        return next((lesson.task for lesson in self.session.lessons if lesson.task), "")

    # The map

    @cached_property
    def overlays(self) -> Sequence[Overlay]:
        return self.session.presenter.overlays(self.view)

    @cached_property
    def trace(self) -> Trace:
        return self.session.trace()

    @cached_property
    def trails(self) -> tuple[Trail, ...]:
        """Those of the trace, less the attacks that the scene still has arrows for."""
        arrows = {(arrow.origin, arrow.target) for arrow in self.scene.arrows}
        return tuple(trail for trail in self.trace.trails if trail.spaces not in arrows)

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

    def preview(self, move: Move) -> Card:
        """What a move would bring. It is cached, as the cursor comes back to the same moves."""
        if move not in self._previews:
            self._previews[move] = self.session.presenter.preview(self.view, move)
        return self._previews[move]

    def label(self, option: str) -> str:
        """How one of the picker's options reads in the list."""
        assert self.picker
        beginnings = self.picker.beginnings(option)
        words = beginnings[0]
        if len(beginnings) > 1:  # its verb is still to be chosen
            verbs = series([beginning[0] for beginning in beginnings], "or")
            return f"{self._option_name(option, words)}: {verbs}…"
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

    def carry_on(self) -> None:
        """Starts the cursor where the mover left off, whatever reports, dice and other players have come between."""
        picker = self.picker
        if picker is None or not picker.cursor:
            return
        if self.scrolls:
            self._start_near_last_move(picker)
        else:
            self._start_on_last_arrow(picker)

    def _own_moves(self) -> Iterator[list[str]]:
        """The words of the mover's decisions, the latest first."""
        for ply in reversed(self.match.plies):
            if ply.decision and ply.mover == self.match.to_move:
                yield ply.move.split()

    def _start_near_last_move(self, picker: Picker) -> None:
        """The nearest choice that has the verb of the last such move."""
        if picker.can_go_back:
            return
        for verb, *nouns in self._own_moves():
            if verb in picker.verbs:
                self._start_near(picker, verb, nouns)
                return
            if verb == FINISH:
                return

    def _start_near(self, picker: Picker, verb: str, nouns: Sequence[str]) -> None:
        spaces = [self.space_of(noun) for noun in nouns if self.is_on_map(noun)]
        same_verb = [option for option in picker.mapped if _leads_to_verb(picker, option, verb)]
        is_on_another_verb = picker.cursor in picker.mapped and picker.cursor not in same_verb
        if not spaces or not same_verb or is_on_another_verb:
            return
        distance = self.session.presenter.map.distance

        def unused_then_nearest(option: str) -> tuple[bool, float]:
            return option in nouns, distance(self.space_of(option), spaces[-1])

        picker.start_on(min(same_verb, key=unused_then_nearest))

    def _start_on_last_arrow(self, picker: Picker) -> None:
        """Where moves go from one space to another: the last such move if it is still open, or else the nearest."""
        if not all(option in self.spaces for option in picker.options):
            return
        for verb, *nouns in self._own_moves():
            if verb in picker.verbs and len(nouns) > 1 and nouns[0] in self.spaces:
                start, end = nouns[0], nouns[-1]
                is_still_open = [verb, *nouns] in picker.moves_via(start)
                distance = partial(self.session.presenter.map.distance, end)
                picker.start_on(start if is_still_open else min(picker.options, key=distance))
                return


def _leads_to_verb(picker: Picker, option: str, verb: str) -> bool:
    return any(words[0] == verb for words in picker.beginnings(option))
