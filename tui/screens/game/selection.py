"""What the player is attending to on the game screen, and so what it should say and light up."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from maproom.core.display.scene import Block, Card, HandItem, Note, Overlay
from maproom.core.engine.game import CHANCE, FINISH, Move
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.plain_text import sentence
from maproom.tui.session.picker import Picker
from maproom.tui.session.session import Session

Mode = Literal["browse", "hand-over", "report", "pick", "wait", "over"]

_MOST_DESTINATIONS = 12


class Selection:
    """Made afresh whenever the position or the report changes."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.report = session.report
        self.view = session.view()
        self.scene = session.presenter.scene(self.view)
        self.match = match = session.match
        choosing = match.to_move and not session.computer and not session.waiting and not self.report
        self.scrolls = session.presenter.map.scrolls
        """Whether the map is of the kind that outgrows a screen."""
        self.spaces = session.places
        self.counters = {counter.id: counter.space for counter in self.scene.counters if counter.space}
        self.hand_items = {block.id: block for block in self.scene.hand.blocks if isinstance(block, HandItem)}
        self.picker: Picker | None = None
        if choosing:
            moves = session.presenter.ordered(self.view, match.moves)
            # Neither a real die nor a move with a cost may be played by a stray Enter.
            presenter = session.presenter
            unsafe = match.to_move == CHANCE or bool(presenter.caution(self.view, moves[0]))
            unsafe |= FINISH in moves and presenter.is_usually_passed(self.view)
            self.picker = Picker(moves, {*self.spaces, *self.counters}, no_default=unsafe)
        self.browsing: str | None = None
        """The cursor, while the player looks round the map."""
        self.overview = False
        """Whether they do so on the whole map at once."""
        self.proposed: Move | None = None
        """A whole move that awaits Enter: typed, or one that needs confirming."""
        self.advice: tuple[Move, Card] | None = None
        """A hint, shown for as long as its move is the one in hand."""
        self.read_lines = 0
        """How much has been read of a report too long for its panel."""
        self._badges: dict[Move, str] = {}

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
    def rolling(self) -> bool:
        """Whether the choice is the face of a real die."""
        return self.picker is not None and self.match.to_move == CHANCE and all(map(str.isdigit, self.picker.options))

    @property
    def passing(self) -> bool:
        """Whether Enter would finish the step, as nothing has been picked."""
        return self.picker is not None and self.picker.can_finish and not (self.picker.cursor or self.proposed)

    @cached_property
    def overlays(self) -> Sequence[Overlay]:
        return self.session.presenter.overlays(self.view)

    @cached_property
    def _task(self) -> str:
        return next((lesson.task for lesson in self.session.lessons if lesson.task), "")

    def space_of(self, name: str) -> str:
        return self.counters.get(name, name)

    def point_at(self, name: str) -> None:
        """With the picker, if it offers this, its space or a counter there; else by looking."""
        space = self.space_of(name)
        akin = (name, space, *(counter for counter, home in self.counters.items() if home == name))
        offered = next((each for each in akin if self.picker and each in self.picker.options), None)
        self.proposed, self.overview = None, False
        self.browsing = None if offered else name
        if self.picker and offered:
            self.picker.cursor = offered

    def carry_on_from(self, move: Move) -> None:
        """On a map that scrolls, more of the same begins with the choice nearest to the last."""
        verb, *nouns = move.split()
        places = [self.space_of(word) for word in nouns if word in self.counters or word in self.spaces]
        picker = self.picker
        if not (self.scrolls and places and picker and picker.cursor):
            return
        alike = [word for word in picker.mapped if any(words[0] == verb for words in picker.beginnings(word))]
        if alike and picker.cursor not in {*picker.mapped} - {*alike}:
            picker.cursor = min(
                alike, key=lambda w: (w in nouns, self.session.presenter.map.distance(self.space_of(w), places[-1]))
            )

    def label(self, option: str) -> str:
        """How an option reads in the list."""
        assert self.picker
        words, *others = self.picker.beginnings(option)
        if others:
            grammar = self.match.game.grammar
            name = grammar.nouns[grammar.verbs[words[0]][0]].get(option, option) if words[1:] else option
            return f"{self.hand_items[option].name if option in self.hand_items else name}…"
        label = self.session.presenter.label(self.view, words)
        return " ".join(words) if label == option and len(self.picker.verbs) > 1 else label

    def card(self) -> Card:
        presenter = self.session.presenter
        if self.browsing:
            return presenter.describe(self.view, self.browsing)
        if self.session.next_player:
            return Card(self.session.hand_over_prompt, (Note("Every secret is hidden until they press Enter."),))
        if self.report:
            return self.report.card
        if self.picker is None:
            return presenter.verdict(self.view) if self.match.result else self._latest()
        if move := self.proposed or self.picker.move or FINISH * self.passing:
            if self.advice and self.advice[0] == move:
                return self.advice[1]
            return self._with_holding(presenter.preview(self.view, move), move.split()[1:2])
        return self._half_made(self.picker)

    def _half_made(self, picker: Picker) -> Card:
        presenter, cursor = self.session.presenter, picker.cursor
        if cursor in self.hand_items:
            return self._with_holding(Card(self.hand_items[cursor].name, ()), [cursor])
        if cursor in self.spaces and len(first := picker.moves_via(cursor)[0]) == 2:
            return presenter.preview(self.view, " ".join(first))  # only its verb is still to be chosen
        if cursor in self.spaces or any(counter.id == cursor for counter in self.scene.counters):
            card = presenter.describe(self.view, cursor)
            return Card(card.title, (*card.blocks, *self._destinations(picker)))
        onward = picker.moves_via(cursor)
        if onward and all(words[-1].isdigit() for words in onward):
            return presenter.preview(self.view, " ".join(onward[0]))  # only an amount is still to be chosen
        if self.scene.spotlight:
            return presenter.describe(self.view, self.scene.spotlight)
        named = (Note(presenter.label(self.view, words)) for words in onward if len(words) == 2)
        return Card(cursor and self.label(cursor), (*named, *self._destinations(picker)))

    def _with_holding(self, card: Card, words: Sequence[str]) -> Card:
        """The text of the card or marker that a move uses, unless its preview has it already."""
        held = [self.hand_items[word].text for word in words if word in self.hand_items]
        told = " ".join(block.text for block in card.blocks if isinstance(block, Note | HandItem))
        return Card(card.title, (*(Note(text) for text in held if text not in told), *card.blocks))

    def _latest(self) -> Card:
        """While others move: the last battle, if nothing has happened since its dice."""
        journal = self.session.journal
        recent = (told.story.card for told in reversed(journal) if told.place[0] == journal[-1].place[0])
        # The prompt says why too, but a remark or a notice may take its place.
        why = (Note(sentence(waiting)),) if (waiting := self.session.waiting) else ()
        return next(filter(None, recent), Card("Waiting" if self.session.humans else "Watching", why))

    def _destinations(self, picker: Picker) -> list[Block]:
        """Where the piece under the cursor can go, with the badge of each move."""
        ways: dict[str, dict[str, list[str]]] = {}
        for words in picker.moves_via(picker.cursor):
            if words[2:] and words[-1] in self.spaces:
                ways.setdefault(words[0], {}).setdefault(words[-1], words)
        if sum(map(len, ways.values())) > _MOST_DESTINATIONS:
            return []

        def place(words: list[str]) -> str:
            return f"{words[-1]}\N{NO-BREAK SPACE}{self._badge(words)}".strip()

        return [Note(f"Can {verb}: {', '.join(map(place, ends.values()))}", "strong") for verb, ends in ways.items()]

    def _badge(self, words: Sequence[str]) -> str:
        move = " ".join(words)
        if move not in self._badges:
            self._badges[move] = self.session.presenter.badge(self.view, move)
        return self._badges[move]

    def prompt(self) -> tuple[str, str]:
        """Who is addressed, and what they should do."""
        match = self.session.match
        if self.overview:
            return "Overview", "move with the arrows, and press Enter to go there."
        if self.browsing:
            return "Looking", "move over the map with the arrows. Tab takes in the troops too."
        if self.session.next_player:
            return self.session.hand_over_prompt, "press Enter when only they can see."
        if self.report:
            return self.report.card.title, "press Enter to go on."
        if match.to_move is None:
            return "Game over", f"{self.card().title}."
        if self.session.waiting:
            return "Waiting" if self.session.humans else "Watching", f"{self.session.waiting}."
        who = "Dice" if match.to_move == CHANCE else match.game.scenario.side(match.to_move).people
        if self.picker and self.picker.asks_verb:
            return who, "choose from the list what to do."
        if self.picker and self._task and not self.picker.can_go_back:
            return "Guide", self._task
        if self.picker:
            return who, self.session.presenter.prompt(self.view, self.picker.chosen)
        return who, f"the computer ({self.session.computer}) is thinking…"

    def highlights(self) -> Highlights:
        if self.browsing:
            return Highlights(cursor=self.browsing, overview=self.overview)
        if self.report:
            spaces = frozenset(self.report.spaces).union(*(story.spaces for story in self.report.stories))
            single = len(self.report.stories) == 1 and len(spaces) == 1
            return Highlights(cursor=min(spaces)) if single else Highlights(reported=spaces)
        if self.picker is None:
            return Highlights()
        if self.proposed:
            return self._aimed(self.proposed.split(), [self.proposed.split()], frozenset())
        picker, lit = self.picker, frozenset(self.picker.mapped)
        if picker.cursor not in lit:
            picked = next((word for word in picker.taken if word in self.spaces or word in self.counters), None)
            home = frozenset(filter(None, [self.scene.home]))
            return Highlights(picked or self.scene.spotlight, lit, frozenset(picker.taken), reported=home)
        ahead = [words for option in lit for words in picker.moves_via(option) if words[-1] == option]
        return self._aimed([*picker.taken, picker.cursor], ahead or picker.moves_via(picker.cursor), lit)

    def _aimed(self, words: list[str], moves: list[list[str]], lit: frozenset[str]) -> Highlights:
        """The last word is the cursor. The first of `moves` that ends in a space has its badge there."""
        ending = {move[-1]: move for move in reversed(moves)}
        origin = next((self.space_of(w) for w in words[:-1] if w in self.counters or w in self.spaces), None)
        arrow = (origin, words[-1]) if origin and words[-1] in self.spaces else None

        def badge(space: str) -> str:
            return self._badge(ending[space]) if space in ending else ""

        return Highlights(words[-1], lit, frozenset(words[:-1]), badge, arrow)
