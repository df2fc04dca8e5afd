"""What the player is attending to on the game screen, and so what it should say and light up."""

from typing import Literal

from maproom.core.game import CHANCE, Move
from maproom.core.scene import Block, Card, Note
from maproom.tui.board.picture import Highlights
from maproom.tui.picker import Picker
from maproom.tui.session import Sitting

Mode = Literal["browse", "report", "pick", "wait", "over"]


class Focus:
    """Made afresh whenever the position or the report changes."""

    def __init__(self, session: Sitting) -> None:
        self.session = session
        self.report = session.report
        self.view = session.view()
        self.scene = session.presenter.scene(self.view)
        self.match = match = session.match
        choosing = match.to_move and not session.computer and not session.waiting and not self.report
        self.spaces = [space.id for space in self.scene.spaces]
        self.counters = {counter.id: counter.space for counter in self.scene.counters if counter.space}
        self.picker: Picker | None = None
        if choosing:
            moves = session.presenter.ordered(self.view, match.moves)
            self.picker = Picker(moves, {*self.spaces, *self.counters}, no_default=match.to_move == CHANCE)
        self.browsing: str | None = None
        """The cursor, while the player looks round the map."""
        self.proposed: Move | None = None
        """A whole move that awaits Enter: typed, or one that needs confirming."""
        self.advice: tuple[Move, Card] | None = None
        """A hint, shown for as long as its move is the one in hand."""
        self.read_lines = 0
        """How much has been read of a report too long for its panel."""

    @property
    def mode(self) -> Mode:
        if self.browsing:
            return "browse"
        if self.report:
            return "report"
        if self.picker:
            return "pick"
        return "over" if self.match.result else "wait"

    @property
    def listed_options(self) -> list[str]:
        """The options, when they can't all be pointed at on the map."""
        options = self.picker.options if self.picker and self.mode == "pick" else []
        return [] if all(word in self.counters or word in self.spaces for word in options) else options

    def card(self) -> Card:
        presenter = self.session.presenter
        if self.browsing:
            return presenter.describe(self.view, self.browsing)
        if self.report:
            return self.report.card
        if self.picker is None:
            return presenter.verdict(self.view) if self.match.result else self._latest()
        if move := self.proposed or self.picker.move:
            return self.advice[1] if self.advice and self.advice[0] == move else presenter.preview(self.view, move)
        if self.listed_options:
            spotlight = self.scene.spotlight
            return presenter.describe(self.view, spotlight) if spotlight else Card(self.picker.cursor.capitalize(), ())
        card = presenter.describe(self.view, self.picker.cursor)
        return Card(card.title, (*card.blocks, *self._destinations(self.picker)))

    def _latest(self) -> Card:
        """While others move: the last battle, if nothing has happened since its dice."""
        journal = self.session.journal
        recent = (told.story.card for told in reversed(journal) if told.place[0] == journal[-1].place[0])
        return next(filter(None, recent), Card("Waiting" if self.session.humans else "Watching", ()))

    def _destinations(self, picker: Picker) -> list[Block]:
        """Where the piece under the cursor can go, with the badge of each move."""
        moves = [words for words in picker.moves_via(picker.cursor) if words[-1] in self.spaces]
        badges = [self.session.presenter.badge(self.view, " ".join(words)) for words in moves]
        places = [f"{words[-1]}\N{NO-BREAK SPACE}{badge}".strip() for words, badge in zip(moves, badges, strict=True)]
        return [Note(f"Can {moves[0][0]}: {', '.join(places)}", "strong")] if moves else []

    def prompt(self) -> tuple[str, str]:
        """Who is addressed, and what they should do."""
        match = self.session.match
        if self.browsing:
            return "Looking", "move over the map with the arrows. Tab takes in the troops too."
        if self.report:
            return self.report.card.title, "press Enter to go on."
        if match.to_move is None:
            return "Game over", f"{self.card().title}."
        if self.session.waiting:
            return "Waiting" if self.session.humans else "Watching", f"{self.session.waiting}."
        who = "Dice" if match.to_move == CHANCE else match.game.scenario.side(match.to_move).people
        if self.picker:
            return who, self.session.presenter.prompt(self.view, self.picker.chosen)
        return who, f"the computer ({self.session.computer}) is thinking…"

    def highlights(self) -> Highlights:
        if self.browsing:
            return Highlights(cursor=self.browsing)
        if self.report:
            spaces = frozenset(space for story in self.report.stories for space in story.spaces)
            single = len(self.report.stories) == 1 and len(spaces) == 1
            return Highlights(cursor=min(spaces)) if single else Highlights()
        if self.picker is None:
            return Highlights()
        if self.proposed:
            return self._aimed(self.proposed.split(), [self.proposed.split()], frozenset())
        if self.listed_options:
            return Highlights(cursor=self.scene.spotlight)
        picker = self.picker
        words = [*picker.chosen, picker.cursor]
        ahead = [m for option in picker.options for m in picker.moves_via(option)]
        shown = ahead if picker.move else picker.moves_via(picker.cursor)
        return self._aimed(words, shown, frozenset(picker.options))

    def _aimed(self, words: list[str], moves: list[list[str]], lit: frozenset[str]) -> Highlights:
        """The last word is the cursor. Each of `moves` that ends in a space has its badge there."""
        presenter = self.session.presenter
        badges = {m[-1]: presenter.badge(self.view, " ".join(m)) for m in moves if m[-1] in self.spaces}
        origin = next((self.counters.get(w, w) for w in words[:-1] if w in self.counters or w in self.spaces), None)
        arrow = (origin, words[-1]) if origin and words[-1] in self.spaces else None
        return Highlights(words[-1], lit, frozenset(words[:-1]), badges, arrow)
