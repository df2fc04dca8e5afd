"""The home screen of line mode."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Dice
from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import sentence
from maproom.tui.session.catalogue import Catalogue, titles
from maproom.tui.session.new_match import DICE, new_guided_game, new_match, opponents, option_values
from maproom.tui.session.save_summary import describe
from maproom.tui.session.saved import SavedSession

T = TypeVar("T")


def choose_game(library: Library, io: LineIO) -> SavedSession | None:
    """None, if the player quits."""

    def load(path: Path) -> SavedSession:
        return SavedSession(*library.open(path))

    def pick_save() -> SavedSession:
        games = [(f"{': '.join(describe(g))}, {g.modified:%d %B %H:%M}", g.path) for g in library.games()]
        if not games:
            raise MaproomError("there are no saved games yet")
        return load(_choose(io, "Which game?", games))

    while True:
        choices: list[tuple[str, Callable[[], SavedSession | None]]] = [
            ("Quick game", lambda: SavedSession.start(library, new_match(loader.load_builtin(loader.DEFAULT)))),
            ("New game", partial(_new_game, library, io)),
            ("Load a game", pick_save),
            ("First game, guided", lambda: SavedSession.start(library, new_guided_game())),
            ("Quit", lambda: None),
        ]
        if latest := library.to_continue():
            choices.insert(0, (f"Continue {': '.join(describe(latest))}", partial(load, latest.path)))
        try:
            return _choose(io, "Maproom.", choices)()
        except MaproomError as error:
            io.say(sentence(str(error)))


def _new_game(library: Library, io: LineIO) -> SavedSession:
    def ask(question: str, labels: Mapping[T, str]) -> T:
        return _choose(io, question, [(label, value) for value, label in labels.items()])

    scenarios = Catalogue().scenarios
    scenario = scenarios[ask("Which scenario?", titles(scenarios))]
    side = ask("Which side?", {side.id: side.people for side in scenario.sides})
    opponent = ask("Which opponent?", opponents(scenario))
    dice: Dice = ask("Which dice?", DICE)
    options = {o.id: ask(f"{o.name}?", {v: word for word, v in option_values(o).items()}) for o in scenario.options}
    return SavedSession.start(library, new_match(scenario, side=side, opponent=opponent, dice=dice, options=options))


def _choose(io: LineIO, question: str, choices: list[tuple[str, T]]) -> T:
    if len(choices) == 1:
        io.say(f"{choices[0][0]}.")
        return choices[0][1]
    io.say(question, *(f"  {number}. {label}" for number, (label, _) in enumerate(choices, 1)))
    while True:
        answer = io.ask().strip().lower()
        if answer in ("q", "quit", "exit"):
            raise EOFError
        found = [
            value
            for number, (label, value) in enumerate(choices, 1)
            if answer == str(number) or (answer and label.lower().startswith(answer))
        ]
        if len(found) == 1:
            return found[0]
        io.say(f"Type a number from 1 to {len(choices)}.")
