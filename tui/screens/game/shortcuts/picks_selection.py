"""The cursor in a step that is a choice of several: Enter picks or drops, and one key accepts them all."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.display.drafts import Picks
from maproom.core.display.scene import Card, Note
from maproom.core.display.sketch import sketch_of
from maproom.core.engine.english import counted
from maproom.core.engine.game import FINISH, Move
from maproom.tui.maps.highlights import Highlights
from maproom.tui.screens.game.cursor_card import as_on_map
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session

_PICKED = "[x]"
_NOT_PICKED = "[ ]"
_VERB_AND_NOUN = 2  # the words in a move that names one thing


class PicksSelection(Selection):
    def __init__(self, session: Session, picks: Picks) -> None:
        self.picks = picks
        self.warned_of: tuple[Move, ...] | None = None
        """The moves about which a caution has been shown."""
        self._previews_of_picks: dict[tuple[Move, ...], Card | None] = {}
        self._badges_of_picks: dict[tuple[Move, ...], str] = {}
        super().__init__(session)
        self.follow_picks()

    @property
    def pick_at_cursor(self) -> Move | None:
        """The move that Enter would pick or drop."""
        if self.picker is None or self.proposed:
            return None
        if self.picker.move:
            return self.picker.move if self.picker.move in self.picks.several.moves else None
        return next((move for move in self._picks_with_a_verb_to_choose() if move in self.picks.picked), None)

    def _picks_with_a_verb_to_choose(self) -> list[Move]:
        """Those that name just what the cursor is on."""
        moves = self.picker.moves_via(self.picker.cursor) if self.picker else []
        whole = [" ".join(words) for words in moves if len(words) == _VERB_AND_NOUN]
        return [move for move in whole if move in self.picks.several.moves]

    @property
    def is_passing(self) -> bool:
        return super().is_passing and not self.picks.picked

    def label(self, option: str) -> str:
        assert self.picker
        label = super().label(option)
        moves = [" ".join(words) for words in self.picker.moves_via(option)]
        if not any(move in self.picks.several.moves for move in moves):
            return label
        times = sum(move in moves for move in self.picks.picked)
        if times > 1:
            return f"[{times}] {label}"
        return f"{_PICKED if times else _NOT_PICKED} {label}"

    def card(self) -> Card:
        """For a pick that has been made, the picks as a whole. For any other, what it would do."""
        picked = self.picks.picked
        is_on_picked = self.pick_at_cursor in picked or not (self.picker and self.picker.cursor)
        if self.browsing or self.proposed or not picked:
            return super().card()
        whole = self._preview_of(picked) if is_on_picked else None
        addition = self.pick_at_cursor or next(iter(self._picks_with_a_verb_to_choose()), None)
        if addition and not is_on_picked:
            whole = self._preview_with(addition)
        card = whole or super().card()
        if self.picker and self.picker.mapped and whole is None:
            return Card(card.title, (Note(f"Picked: {self._picked_names()}.", "strong"), *card.blocks))
        return card

    def _preview_with(self, move: Move) -> Card | None:
        """The picks as they would be with one more; None if the game has no such preview."""
        if not self.picks.could_add(move):
            is_swap = self.picks.several.count is not None
            return None if is_swap else Card(self._name_of(move), (Note("It can't be added to your picks."),))
        whole = self._preview_of([*self.picks.picked, move])
        return Card(f"{whole.title}, if you add {self._name_of(move)}", whole.blocks) if whole else None

    def _preview_of(self, picks: list[Move]) -> Card | None:
        key = tuple(picks)
        if key not in self._previews_of_picks:
            self._previews_of_picks[key] = self.session.presenter.questions.preview_picks(self.view, key)
        return self._previews_of_picks[key]

    def _picked_names(self) -> str:
        times = Counter(map(self._name_of, self.picks.picked))
        if all(name.isdigit() for name in times):  # bare hex numbers say less than the map does
            return f"{counted(len(times), 'hex', 'hexes')}, marked {_PICKED}"
        return ", ".join(
            name if count == 1 else f"{name} \N{MULTIPLICATION SIGN}{count}" for name, count in times.items()
        )

    def _name_of(self, move: Move) -> str:
        words = move.split()
        if self.is_on_map(words[-1]):
            return " ".join(as_on_map(self.session, word) if word in self.spaces else word for word in words[1:])
        return self.session.presenter.label(self.view, words)

    def highlights(self) -> Highlights:
        highlights = super().highlights()
        sketch = sketch_of(self.picks.picked, self.scene, self.session.presenter.map)

        def badge(space: str) -> str:
            return _PICKED if space in sketch.targets else highlights.badge(space)

        held = highlights.held | sketch.counters | set(sketch.targets)
        return replace(highlights, held=held, badge=badge, plan_arrows=sketch.arrows)

    def badge(self, words: Sequence[str]) -> str:
        """For a pick, what it would come to beside those already made."""
        move = " ".join(words)
        if not self.picks.picked or move not in self.picks.several.moves or self.picks.several.has_dice_between:
            return super().badge(words)
        if not self.picks.draft.allows(move):
            return ""
        key = (*self.picks.picked, move)
        if key not in self._badges_of_picks:
            self._badges_of_picks[key] = self.session.presenter.badge(self.picks.draft.view(), move)
        return self._badges_of_picks[key]

    def follow_picks(self) -> None:
        """Shows what the picks put on the map, such as the arrows of a plan. Call it whenever they change."""
        presenter = self.session.presenter
        self.scene = replace(self.scene, arrows=presenter.scene(self.picks.draft.view()).arrows)

    def remarks(self) -> list[str]:
        several = self.picks.several
        number = len(self.picks.picked)
        tally = counted(number, several.noun) if several.count is None else f"{number} of {several.count}"
        is_suggestion = number > 0 and tuple(self.picks.picked) == several.suggested
        return [*super().remarks(), f"{tally} {'suggested' if is_suggestion else 'picked'}."]

    def caution_for_picks(self, moves: tuple[Move, ...]) -> str | None:
        """A reason to ask again before finishing with these, unless it has been shown."""
        if moves == self.warned_of or moves[-1] != FINISH:
            return None
        return self.session.presenter.caution(self.picks.draft.view(), FINISH)
