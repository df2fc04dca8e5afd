"""Line mode: the whole game as sentences and typed words, for screen readers and slow links."""

from collections.abc import Callable
from typing import TextIO

from maproom.core import notation
from maproom.core.errors import MalformedMove, MaproomError
from maproom.core.game import CHANCE, Move
from maproom.core.scene import Card, Note, Scene
from maproom.core.words import folded, series
from maproom.saves.library import Library, clean_name
from maproom.tui.asciify import asciify
from maproom.tui.estimate import Estimate, compared
from maproom.tui.session import Session
from maproom.tui.wording import sentence, spoken, spoken_card

_ESTIMATE_SECONDS = 2


class Console:
    """Lines in and out. The end of input raises EOFError."""

    def __init__(self, reader: TextIO, writer: TextIO, *, ascii_only: bool = False) -> None:
        self._reader, self._writer, self._ascii_only = reader, writer, ascii_only

    def say(self, *lines: str, end: str = "\n") -> None:
        text = "\n".join(lines)
        print(asciify(text) if self._ascii_only else text, end=end, file=self._writer, flush=True)

    def ask(self) -> str:
        self.say("> ", end="")
        line = rest = self._reader.readline(notation.LENGTH_LIMIT + 2)
        while rest and not rest.endswith("\n"):
            rest = self._reader.readline(2**16)
        if not line or not self._reader.isatty():
            self.say("")
        if not line:
            raise EOFError
        return line.strip("\ufeff\r\n")


class LineGame:
    def __init__(self, session: Session, library: Library, console: Console) -> None:
        self._session, self._library, self._console = session, library, console
        self._presenter = session.presenter
        self._say = console.say
        self._warned: tuple[Note, ...] = ()
        self._commands: dict[str, tuple[str, Callable[[str], None]]] = {
            "moves": ("every legal move, with the attacker's chance", self._moves),
            "odds": ("what a move would do, without making it: odds MOVE", self._odds),
            "look": ("one area or troop: look NAME", self._look),
            "map": ("every area, with its holder and troops", self._map),
            "troops": ("every troop", self._troops),
            "status": ("the turn, the score, what you have in hand, and warnings", self._status),
            "log": ("all that has happened", self._log),
            "undo": ("take back your last move", self._undo),
            "hint": ("the computer's plan, and why", self._hint),
            "estimate": ("how your plan tends to end, over many trials", self._estimate),
            "save": ("keep this position by name: save NAME", self._save),
            "rules": ("the rules: rules, or rules CHAPTER", self._rules),
            "help": ("this list, and the present step explained", self._help),
        }

    def run(self) -> None:
        session = self._session
        self._say(f"{session.match.game.scenario.name}. Type help for help, or quit. Every move is saved.")
        announced = None
        while True:
            self._catch_up()
            if session.match.result:
                verdict = self._presenter.verdict(session.view())
                self._say(session.outcome() + spoken_card(verdict))
                return
            if announced is not session.match:
                announced = session.match
                self._announce()
            text = self._console.ask()
            if text.strip().lower() in ("quit", "q", "exit"):
                return
            try:
                self._obey(text)
            except MaproomError as error:
                self._say(sentence(str(error)))

    def _catch_up(self) -> None:
        session = self._session
        while True:
            if session.report:
                self._say(spoken_card(session.report.card))
                session.turn_page()
            elif level := session.computer:
                session.play_for_computer(session.think(level))
            else:
                return

    def _announce(self) -> None:
        match, view = self._session.match, self._session.view()
        scene = self._scene()
        who = "Dice" if match.to_move == CHANCE else match.game.scenario.side(match.to_move or "").people
        prompt = self._presenter.prompt(view, ())
        if match.to_move == CHANCE:
            self._say(f"{who}: {prompt}")
            return
        self._say(
            *(spoken(note) for note in scene.warnings if note not in self._warned),
            f"{scene.turn_word} {scene.turns[scene.turn]}. {who}: {prompt}",
        )
        self._warned = scene.warnings
        self._moves("")

    def _obey(self, text: str) -> None:
        word, _, rest = text.strip().partition(" ")
        word = {"?": "help", "": "moves"}.get(word, word.lower())
        if word in self._commands:
            self._commands[word][1](rest.strip())
            return
        known = len(self._session.journal)
        self._session.play(f"roll {text}" if word.isdigit() else text)
        for told in self._session.journal[known : known + 1]:
            if not told.stops_play:
                self._say(spoken(told.story.line))

    def _scene(self) -> Scene:
        return self._presenter.scene(self._session.view())

    def _moves(self, _: str) -> None:
        """Moves that differ only in their last word share a line."""
        view = self._session.view()
        groups: dict[Move, list[str]] = {}
        for move in self._session.match.moves:
            start, _, last = move.rpartition(" ")
            badge = self._presenter.badge(view, move)
            groups.setdefault(start, []).append(f"{last} ({badge})" if badge else last)
        self._say(*(f"  {f'{start} '.lstrip()}{series(ends, 'or')}" for start, ends in groups.items()))
        if any("%" in end for ends in groups.values() for end in ends):
            self._say("  (Each figure is the attacker's chance.)")

    def _odds(self, text: str) -> None:
        self._say(spoken_card(self._presenter.preview(self._session.view(), self._session.check(text))))

    def _look(self, text: str) -> None:
        scene = self._scene()
        names = {area.id: area.name for area in self._presenter.map.areas}
        names |= {counter.id: counter.name for counter in scene.counters}
        if not text:
            raise MalformedMove("name an area or a troop: look NAME")
        name = notation.noun(names, "area or troop", text)
        self._say(spoken_card(self._presenter.describe(self._session.view(), name)))

    def _map(self, _: str) -> None:
        scene, scenario = self._scene(), self._session.match.game.scenario
        for area, space in zip(self._presenter.map.areas, scene.spaces, strict=True):
            holder = scenario.side(space.owner).name if space.owner else "nobody's"
            here = series(counter.id for counter in scene.counters if counter.space == area.id)
            facts = [here, "battle" * space.contested, *(m.name for m in space.marks)]
            self._say(f"{area.id} {area.name}: {', '.join(filter(None, [holder, f'{area.vp} VP', *facts]))}.")

    def _troops(self, _: str) -> None:
        scenario = self._session.match.game.scenario
        for counter in self._scene().counters:
            where = f"in {counter.space}" if counter.space else ""
            where = f"attacking {counter.space} from {counter.came_from}" if counter.came_from else where
            facts = [f"{scenario.side(counter.side).name} {counter.kind}", f"value {counter.value}", where]
            self._say(f"{counter.id}, {counter.name}: {', '.join(filter(None, [*facts, counter.status]))}.")

    def _status(self, _: str) -> None:
        scene, scenario = self._scene(), self._session.match.game.scenario
        score = ", ".join(f"{scenario.side(side).people} {points}" for side, points in scene.score.items())
        self._say(f"{scene.turn_word} {scene.turns[scene.turn]} of {len(scene.turns)}, {scene.phase}. {score}.")
        self._say(*map(spoken, (*scene.hand.blocks, *scene.warnings)), *map(spoken_card, scene.panels))

    def _log(self, _: str) -> None:
        self._say(*[spoken(told.story.line) for told in self._session.log()] or ["Nothing has happened yet."])

    def _undo(self, _: str) -> None:
        self._say(f"Undone: {self._session.undo()}.")

    def _hint(self, _: str) -> None:
        plan = self._session.advise()
        self._say(spoken_card(Card(f"Hint: {plan[0]}", tuple(self._presenter.reasons(self._session.view(), plan)))))

    def _estimate(self, _: str) -> None:
        estimate = Estimate(self._session.match, self._session.viewer)
        estimate.refine(_ESTIMATE_SECONDS)
        blocks = compared({"This plan": estimate}, self._session.match.game.scenario)
        self._say(*(" ".join(spoken(block).split()) for block in blocks))

    def _save(self, name: str) -> None:
        name = clean_name(name)
        if self._library.named(name).exists():
            self._say(f"There is a save called {name}. Replace it? Type yes or no.")
            if self._console.ask().strip().lower() not in ("y", "yes"):
                self._say("Kept.")
                return
        self._library.save_as(self._session.match, name)
        self._say(f"Saved as {name}.")

    def _rules(self, text: str) -> None:
        chapters = self._presenter.rulebook()
        found = [chapter for chapter in chapters if folded(chapter.title).startswith(folded(text))]
        titles = series((chapter.title for chapter in chapters), "or")
        if not found:
            raise MaproomError(f"the chapters are {titles}")
        self._say(spoken_card(found[0]), f"For a chapter, type rules and {titles}.")

    def _help(self, _: str) -> None:
        grammar = self._session.match.game.grammar
        self._say(spoken_card(self._presenter.guide(self._session.view())))
        self._say(f"Type a move: {series((notation.usage(grammar, verb) for verb in grammar.verbs), 'or')}.")
        self._say("Or a command:", *(f"  {name}: {does}" for name, (does, _) in self._commands.items()))
        self._say("  quit: leave; the game is saved")
