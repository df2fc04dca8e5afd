"""What a player can type in line mode, other than a move."""

from collections.abc import Callable
from typing import NamedTuple

from maproom.core.analysis.estimates import estimate_of, table_of
from maproom.core.display.scene import Card, Scene
from maproom.core.engine import notation
from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MalformedMove, MaproomError
from maproom.core.engine.game import Move, verb_of
from maproom.core.engine.user_text import folded
from maproom.saves.storage.library import Library, clean_name
from maproom.tui.linemode.describe_map import describe_troop, describer_for
from maproom.tui.linemode.describe_moves import describe_moves, piece_of
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import block_text, card_text, sentence
from maproom.tui.session import advice
from maproom.tui.session.session import Session
from maproom.tui.session.staff import and_more
from maproom.tui.session.thinking import deadline_in, think

_ESTIMATE_SECONDS = 1.8  # so that it has answered within two
_ALIASES = {"?": "help", "": "moves"}

STAFF_IS_PLANNING = "The staff is planning."


class Command(NamedTuple):
    run: Callable[[str], None]
    """Takes what was typed after the command's name. Raises a MaproomError if it can't be done."""
    help: str


class Commands:
    """The commands of one game in line mode."""

    QUIT_HELP = "leave; the game is saved"

    def __init__(self, session: Session, library: Library | None, io: LineIO) -> None:
        """Without a library, nothing can be saved by name."""
        self._session = session
        self._library = library
        self._io = io
        self.after_hint: Callable[[advice.Hint], None] | None = None
        """Says more about a hint that has just been given."""
        self._presenter = session.presenter
        self._scenario = session.match.game.scenario
        self._describer = describer_for(self._presenter.map, self._scenario)
        self._commands = {
            "moves": Command(self._moves, "every legal move, with the attacker's chance; or some: moves PIECE or VERB"),
            "odds": Command(self._odds, "what a move would do, without making it: odds MOVE"),
            "look": Command(self._look, "one area or troop: look NAME"),
            "map": Command(self._map, "every area, with its holder and troops"),
            "troops": Command(self._troops, "every troop"),
            "hand": Command(self._hand, "what you have in hand"),
            "status": Command(self._status, "the turn, the score, what you have in hand, and warnings"),
            "log": Command(self._log, "all that has happened"),
            "replay": Command(self._replay, "the last turn, step by step; or one step or battle in full: replay N"),
            "undo": Command(self._undo, "take back your last move"),
            "hint": Command(self._hint, "the computer's plan, and why"),
            "estimate": Command(self._estimate, "how your plan tends to end, over many trials"),
            "save": Command(self._save, "keep this position by name: save NAME"),
            "rules": Command(self._rules, "the rules: rules, or rules CHAPTER"),
            "help": Command(self._help, "this list, and the present step explained"),
        }
        if library is None:
            self._commands["save"] = Command(self._save, "not needed, as every move is saved")

    def add(self, name: str, command: Command) -> None:
        self._commands[name] = command

    def find(self, word: str) -> Command | None:
        """The command that a line's first word names, if any."""
        name = _ALIASES.get(word, word.lower())
        return self._commands.get(name)

    def list_moves(self) -> None:
        """Says the legal moves, shortened if there are many."""
        moves = self._presenter.offered(self._session.view(), self._session.match.moves)
        shorten = len(moves) > self._describer.move_limit
        self._io.say(*describe_moves(self._presenter, self._session.view(), moves, shorten=shorten))

    def _check_is_players_move(self) -> None:
        """Another player's moves or plan could show their hand."""
        if self._session.wait_reason:
            raise MaproomError(self._session.wait_reason)
        if self._session.match.result:
            raise MaproomError("the game is over")

    def _scene(self) -> Scene:
        return self._presenter.scene(self._session.view())

    def _moves(self, text: str) -> None:
        self._check_is_players_move()
        if not text:
            self.list_moves()
        elif verb_of(text.lower()) in self._session.match.game.grammar.verbs:
            self._list_moves_starting(text)
        else:
            moves = self._moves_of_piece(text)
            self._io.say(*describe_moves(self._presenter, self._session.view(), moves, shorten=False))

    def _list_moves_starting(self, text: str) -> None:
        """Says how such a move is written, and then the legal ones or, if they are many, the words that come next."""
        match = self._session.match
        grammar = match.game.grammar
        start = notation.read(grammar, match.moves, text)
        moves = notation.continuations(match.moves, start)
        if not moves:
            raise MaproomError(f"no move begins '{start}' now")
        if len(moves) > self._describer.move_limit:
            self._io.say(sentence(notation.what_is_missing(grammar, moves, start)))
            return
        self._io.say(f"Write: {notation.usage(grammar, verb_of(start))}")
        self._io.say(*describe_moves(self._presenter, self._session.view(), moves, shorten=False))

    def _moves_of_piece(self, name: str) -> list[Move]:
        legal_moves = self._session.match.moves
        names = {counter.id: counter.name for counter in self._scene().counters}
        for move in legal_moves:
            piece = piece_of(move)
            if piece:
                names.setdefault(piece, piece)  # a card or an area has no counter
        chosen = notation.noun(names, "piece or verb", name)
        moves = [move for move in legal_moves if piece_of(move) == chosen]
        if not moves:
            raise MaproomError(f"{chosen} has no move now")
        return moves

    def _odds(self, text: str) -> None:
        move = self._session.check(text)
        self._io.say(card_text(self._presenter.preview(self._session.view(), move)))

    def _look(self, name: str) -> None:
        if not name:
            raise MalformedMove("name an area or a troop: look NAME")
        counters = self._scene().counters
        landmarks = self._presenter.map.landmarks()
        names = {space: landmarks.get(space, space) for space in self._session.places}
        names |= {counter.id: counter.name for counter in counters}
        chosen = notation.noun(names, "area or troop", name)
        self._io.say(card_text(self._presenter.describe(self._session.view(), chosen)))
        for counter in counters:
            if counter.summary and counter.space == chosen:
                self._io.say(f"  {describe_troop(self._scenario, counter)}")

    def _map(self, _: str) -> None:
        self._io.say(*self._describer.describe(self._scene()))

    def _troops(self, _: str) -> None:
        lines = [describe_troop(self._scenario, counter) for counter in self._scene().counters]
        self._io.say(*lines)

    def _hand(self, _: str) -> None:
        scene = self._scene()
        self._io.say(card_text(scene.hand))
        for card in scene.cards:
            self._io.say(card_text(card))

    def _status(self, _: str) -> None:
        scene = self._scene()
        progress = scene.progress
        scores = [f"{self._scenario.side(side).people} {points}" for side, points in progress.score.items()]
        score = progress.tally or ", ".join(scores)
        self._io.say(f"{progress.turn_name} of {progress.turn_count}, {scene.phase}. {score}.")
        self._io.say(card_text(scene.hand))
        for warning in scene.warnings:
            self._io.say(block_text(warning))
        for panel in scene.panels:
            if panel.blocks:
                self._io.say(card_text(panel))

    def _log(self, _: str) -> None:
        lines = [block_text(entry.story.line) for entry in self._session.log()]
        if lines:
            self._io.say(*lines)
        else:
            self._io.say("Nothing has happened yet.")

    def _replay(self, number: str) -> None:
        steps = {str(place): step for place, step in enumerate(self._session.replay_steps(), 1)}
        if not steps:
            raise MaproomError("there is no turn to replay yet")
        if not number:
            for place, step in steps.items():
                self._io.say(f"{place}. " + " ".join(block_text(story.line) for story in step.stories))
        elif number in steps:
            self._io.say(card_text(Card(f"Step {number} of {len(steps)}", steps[number].card.blocks)))
        else:
            raise MaproomError(f"the last turn has {counted(len(steps), 'step')}: type replay, or replay and a number")

    def _undo(self, _: str) -> None:
        move = self._session.undo()
        self._io.say(f"Undone: {move}{and_more(self._session.undone)}.")

    def _hint(self, _: str) -> None:
        with self._io.saying_if_slow(STAFF_IS_PLANNING):
            hint = advice.explained_hint(self._session)
        self._session.note_assistance()
        self._io.say(card_text(Card(f"Hint: {hint.plan[0]}", hint.card.blocks)))
        if self.after_hint:
            self.after_hint(hint)

    def _estimate(self, _: str) -> None:
        if self._session.advice_refusal:
            raise MaproomError(self._session.advice_refusal)
        self._check_is_players_move()
        estimate = estimate_of(self._session.match, self._session.viewer)
        self._session.note_assistance()
        think(lambda: estimate.refine(deadline_in(_ESTIMATE_SECONDS)))
        blocks = table_of({"This plan": estimate}, self._scenario)
        lines = [_without_padding(block_text(block)) for block in blocks]
        self._io.say(*lines)

    def _save(self, name: str) -> None:
        if self._library is None:
            raise MaproomError("every move is saved as it is made, and there are no named saves here")
        name = clean_name(name)
        is_taken = self._library.checkpoint_path(name).exists()
        if is_taken and not self._io.confirms(f"There is a save called {name}. Replace it?"):
            self._io.say("Kept.")
            return
        self._library.save_as(self._session.match, name)
        self._io.say(f"Saved as {name}.")

    def _rules(self, title_start: str) -> None:
        chapters = self._presenter.rulebook()
        titles = series((chapter.title for chapter in chapters), "or")
        for chapter in chapters:
            if folded(chapter.title).startswith(folded(title_start)):
                self._io.say(card_text(chapter), f"For a chapter, type rules and {titles}.")
                return
        raise MaproomError(f"the chapters are {titles}")

    def _help(self, _: str) -> None:
        grammar = self._session.match.game.grammar
        usages = [notation.usage(grammar, verb) for verb in grammar.verbs]
        self._io.say(card_text(self._presenter.guide(self._session.view())))
        self._io.say(f"Type a move: {series(usages, 'or')}.")
        self._io.say("Or a command:")
        for name, command in self._commands.items():
            self._io.say(f"  {name}: {command.help}")
        self._io.say(f"  quit: {self.QUIT_HELP}")


def _without_padding(row: str) -> str:
    return " ".join(row.split())
