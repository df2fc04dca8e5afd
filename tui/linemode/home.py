"""The home screen of line mode."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Dice
from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.tui.linemode.line_io import Console
from maproom.tui.render.plain_text import sentence
from maproom.tui.session.catalogue import Catalogue, titles
from maproom.tui.session.new_match import DICE, new_guided_game, new_match, opponents, option_values
from maproom.tui.session.save_summary import describe
from maproom.tui.session.session import Session

T = TypeVar("T")


def choose_game(library: Library, console: Console) -> Session | None:
    """None, if the player quits."""

    def load(path: Path) -> Session:
        return Session(*library.open(path))

    def pick_save() -> Session:
        games = [(f"{': '.join(describe(g))}, {g.modified:%d %B %H:%M}", g.path) for g in library.games()]
        if not games:
            raise MaproomError("there are no saved games yet")
        return load(_choose(console, "Which game?", games))

    while True:
        choices: list[tuple[str, Callable[[], Session | None]]] = [
            ("Quick game", lambda: Session.start(library, new_match(loader.load_builtin(loader.DEFAULT)))),
            ("New game", partial(_new_game, library, console)),
            ("Load a game", pick_save),
            ("First game, guided", lambda: Session.start(library, new_guided_game())),
            ("Quit", lambda: None),
        ]
        if latest := library.to_continue():
            choices.insert(0, (f"Continue {': '.join(describe(latest))}", partial(load, latest.path)))
        try:
            return _choose(console, "Maproom.", choices)()
        except MaproomError as error:
            console.say(sentence(str(error)))


def _new_game(library: Library, console: Console) -> Session:
    def ask(question: str, labels: Mapping[T, str]) -> T:
        return _choose(console, question, [(label, value) for value, label in labels.items()])

    scenarios = Catalogue().scenarios
    scenario = scenarios[ask("Which scenario?", titles(scenarios))]
    side = ask("Which side?", {side.id: side.people for side in scenario.sides})
    opponent = ask("Which opponent?", opponents(scenario))
    dice: Dice = ask("Which dice?", DICE)
    options = {o.id: ask(f"{o.name}?", {v: word for word, v in option_values(o).items()}) for o in scenario.options}
    return Session.start(library, new_match(scenario, side=side, opponent=opponent, dice=dice, options=options))


def _choose(console: Console, question: str, choices: list[tuple[str, T]]) -> T:
    if len(choices) == 1:
        console.say(f"{choices[0][0]}.")
        return choices[0][1]
    console.say(question, *(f"  {number}. {label}" for number, (label, _) in enumerate(choices, 1)))
    while True:
        answer = console.ask().strip().lower()
        if answer in ("q", "quit", "exit"):
            raise EOFError
        found = [
            value
            for number, (label, value) in enumerate(choices, 1)
            if answer == str(number) or (answer and label.lower().startswith(answer))
        ]
        if len(found) == 1:
            return found[0]
        console.say(f"Type a number from 1 to {len(choices)}.")
