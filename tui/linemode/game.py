"""Line mode: the whole game as sentences and typed words, for screen readers and slow links."""

from collections.abc import Callable

from maproom.core.analysis.estimate import Estimate
from maproom.core.analysis.estimate_table import estimate_table
from maproom.core.display.scene import Card, Note, Scene
from maproom.core.engine import notation
from maproom.core.engine.english import series
from maproom.core.engine.errors import MalformedMove, MaproomError
from maproom.core.engine.game import CHANCE
from maproom.core.engine.user_text import folded
from maproom.core.maps.hex_map import HexMap
from maproom.saves.storage.library import Library, clean_name
from maproom.tui.linemode import describe
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import sentence, spoken, spoken_card
from maproom.tui.session import advice
from maproom.tui.session.saved import SavedSession
from maproom.tui.session.thinking import after

_ESTIMATE_SECONDS = 2


def _is_quit(text: str) -> bool:
    return text.strip().lower() in ("quit", "q", "exit")


class LineGame:
    def __init__(self, session: SavedSession, library: Library, io: LineIO) -> None:
        self._session, self._library, self._io = session, library, io
        self._presenter = session.presenter
        self._say = io.say
        self._warned: tuple[Note, ...] = ()
        self._commands: dict[str, tuple[str, Callable[[str], None]]] = {
            "moves": ("every legal move, with the attacker's chance; or one piece's: moves NAME", self._moves),
            "odds": ("what a move would do, without making it: odds MOVE", self._odds),
            "look": ("one area or troop: look NAME", self._look),
            "map": ("every area, with its holder and troops", self._map),
            "troops": ("every troop", self._troops),
            "hand": ("what you have in hand", self._hand),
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
                self._say(session.verdict_prefix() + spoken_card(verdict))
                return
            if announced is not session.match:
                announced = session.match
                self._announce()
            text = self._io.ask()
            if _is_quit(text):
                return
            try:
                self._obey(text)
            except MaproomError as error:
                self._say(sentence(str(error)))

    def _catch_up(self) -> None:
        session = self._session
        while True:
            if session.next_player:
                self._io.blank()
                self._say(f"{session.hand_over_prompt}, and press Enter.")
                if _is_quit(self._io.ask()):
                    raise EOFError
                session.take_keyboard()
                self._warned = ()
            elif session.report:
                self._say(spoken_card(session.report.card))
                session.finish_report()
            elif level := session.computer:
                session.play_for_computer(advice.computer_move(session.match, level))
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
            f"{scene.progress.turn_name}. {who}: {prompt}",
        )
        self._warned = scene.warnings
        self._moves("")

    def _obey(self, text: str) -> None:
        word, _, rest = text.strip().partition(" ")
        word = {"?": "help", "": "moves"}.get(word, word.lower())
        if word in self._commands:
            self._commands[word][1](rest.strip())
            return
        ply = len(self._session.match.plies)
        self._session.play(f"roll {text}" if word.isdigit() else text)
        told = next((told for told in self._session.journal if told.place[0] >= ply), None)
        if told and not told.stops_play:
            self._say(spoken(told.story.line))

    def _scene(self) -> Scene:
        return self._presenter.scene(self._session.view())

    def _moves(self, text: str) -> None:
        moves = self._session.match.moves
        if text:
            names = {counter.id: counter.name for counter in self._scene().counters}
            piece = notation.noun(names | {w: names.get(w, w) for w in describe.pieces(moves)}, "piece", text)
            moves = [move for move in moves if move.split()[1:2] == [piece]]
            if not moves:
                raise MaproomError(f"{piece} has no move now")
        self._say(*describe.moves_told(self._presenter, self._session.view(), moves, in_full=bool(text)))

    def _odds(self, text: str) -> None:
        self._say(spoken_card(self._presenter.preview(self._session.view(), self._session.check(text))))

    def _look(self, text: str) -> None:
        scene = self._scene()
        chart, names = self._presenter.map, dict(self._session.places)
        if isinstance(chart, HexMap):  # a name stands for one hex, and "forest" for none
            cities = {city.hexes[0]: city.name for city in chart.cities}
            names = {each: cities.get(each, each) for each in names}
        names |= {counter.id: counter.name for counter in scene.counters}
        if not text:
            raise MalformedMove("name an area or a troop: look NAME")
        name = notation.noun(names, "area or troop", text)
        self._say(spoken_card(self._presenter.describe(self._session.view(), name)))
        for counter in (each for each in scene.counters if each.face and each.space == name):
            self._say(f"  {describe.troop_told(self._session.match.game.scenario, counter)}")

    def _map(self, _: str) -> None:
        self._say(*describe.map_told(self._presenter.map, self._session.match.game.scenario, self._scene()))

    def _troops(self, _: str) -> None:
        self._say(*(describe.troop_told(self._session.match.game.scenario, each) for each in self._scene().counters))

    def _hand(self, _: str) -> None:
        self._say(*map(spoken_card, (self._scene().hand, *self._scene().cards)))

    def _status(self, _: str) -> None:
        scene, scenario = self._scene(), self._session.match.game.scenario
        score = ", ".join(f"{scenario.side(side).people} {points}" for side, points in scene.progress.score.items())
        score = scene.progress.tally or score
        self._say(f"{scene.progress.turn_name} of {len(scene.progress.turns)}, {scene.phase}. {score}.")
        self._say(spoken_card(scene.hand), *map(spoken, scene.warnings), *map(spoken_card, scene.panels))

    def _log(self, _: str) -> None:
        self._say(*[spoken(told.story.line) for told in self._session.log()] or ["Nothing has happened yet."])

    def _undo(self, _: str) -> None:
        self._say(f"Undone: {self._session.undo()}.")

    def _hint(self, _: str) -> None:
        plan = advice.hint(self._session)
        self._say(spoken_card(Card(f"Hint: {plan[0]}", tuple(self._presenter.reasons(self._session.view(), plan)))))

    def _estimate(self, _: str) -> None:
        estimate = Estimate(self._session.match, self._session.viewer)
        estimate.refine(after(_ESTIMATE_SECONDS))
        blocks = estimate_table({"This plan": estimate}, self._session.match.game.scenario)
        self._say(*(" ".join(spoken(block).split()) for block in blocks))

    def _save(self, name: str) -> None:
        name = clean_name(name)
        if self._library.named(name).exists():
            self._say(f"There is a save called {name}. Replace it? Type yes or no.")
            if self._io.ask().strip().lower() not in ("y", "yes"):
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
