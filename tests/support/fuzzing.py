"""A fuzzer for each reader. Each makes one bad input from a seed, which must be refused in a line or be usable.

Each says whether its input was taken.
"""

import io
import json
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from openpyxl import Workbook

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.user_text import printable
from maproom.core.registry import game_for, presenter_for
from maproom.core.tournament import briefings, listings
from maproom.saves.roster import read_file
from maproom.saves.storage import format as saves
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from maproom.tui.cli.engine import Engine
from maproom.tui.organiser import status
from support.games import DATA
from support.mutation import mutated

_LONGEST_OPENING = 400
_MOVES_ON = 40
_CELLS = ["", " ", '"', '"a\nb"', "=1+1", "sep=;", "Surname", "Side", "either", "1.", "Total", "日本", "x" * 61]


@cache
def _positions(scenario):
    """Those of a random game, as far as it is quick to play."""
    random, match = Random(0), Match.begin(game_for(loader.load_builtin(scenario)), seed=0)
    found = []
    while match.to_move and len(found) < _LONGEST_OPENING:
        found.append(match)
        match = match.play(random.choice(match.moves))
    return found


def _play_on(read, random):
    """Whether the input was taken. If it was, it must be playable."""
    try:
        match = read()
    except MaproomError as error:
        assert str(error)
        return False
    presenter = presenter_for(match.game)
    for number in range(_MOVES_ON):
        if number % 10 == 0:
            assert presenter.scene(match.view(None)).progress.turns
        if match.to_move is None:
            assert match.result
            break
        assert match.moves, "the game is stuck"
        match = match.play(random.choice(match.moves))
    return bool(presenter.rulebook())


def _opened(save):
    return saves.restore(saves.parse(json.dumps(save), saves.Save))


def position(scenario, seed):
    """A save from under older rules, whose position is taken on trust."""
    random = Random(f"{scenario}/{seed}")
    save = json.loads(saves.encode(random.choice(_positions(scenario)), 1))
    save |= {"rules_version": 0, "moves": [], "state": mutated(save["state"], random)}
    return _play_on(lambda: _opened(save), random)


def save(scenario, seed):
    random = Random(f"{scenario}/{seed}")
    whole = json.loads(saves.encode(random.choice(_positions(scenario)[:30]), 1))
    rest = {key: whole.pop(key) for key in ("scenario", "state")}
    rest["moves"] = whole.pop("moves") if seed % 2 else whole["moves"][:]  # or nearly every change is to them
    return _play_on(lambda: _opened(rest | mutated(whole, random)), random)


def scenario_file(scenario, seed):
    random = Random(f"{scenario}/{seed}")
    data = mutated(loader.to_data(loader.load_builtin(scenario)), random)
    return _play_on(lambda: Match.begin(game_for(loader.from_data(data, "mutant")), seed=seed), random)


def typed_move(scenario, seed):
    """Words of the game's own, so that most get past the grammar to the rules."""
    random = Random(f"{scenario}/{seed}")
    match = random.choice(_positions(scenario))
    grammar, legal = match.game.grammar, random.choice(match.moves).split()
    taken = False
    for _ in range(20):
        verb = random.choice([legal[0], random.choice([*grammar.verbs])])
        words = [verb, *(random.choice([*grammar.nouns[kind]]) for kind in grammar.verbs[verb])]
        words = [random.choice(pair) for pair in zip(words, legal, strict=False)] + words[len(legal) :]
        if random.random() < 0.3:
            words[random.randrange(len(words))] = random.choice(["", "x", "1", "-1", "\x1b[2J", "日本", "9" * 5000])
        try:
            assert match.check(" ".join(words)) in match.moves
            taken = True
        except MaproomError as error:
            assert str(error) and str(error) == printable(str(error))
    return taken


def request(scenario, seed):
    random, engine = Random(f"{scenario}/{seed}"), Engine()
    options = {option.id: option.default for option in loader.load_builtin(scenario).options}
    new = {"op": "new", "scenario": scenario, "seed": 1, "dice": "typed", "options": options}
    before = engine.answer(json.dumps({"op": "new", "scenario": scenario, "seed": seed}).encode())
    asked = [
        new,
        {"op": "play", "move": random.choice(before["moves"])},
        {"op": "suggest", "level": "random", "seconds": 0.001},
        {"op": "view", "side": before["sides"][0]},
        {"op": "undo"},
    ]
    seen = engine.answer(b'{"op": "view"}')
    answer = engine.answer(json.dumps(mutated(random.choice(asked), random)).encode())
    if not answer["ok"]:
        assert answer["error"] == printable(answer["error"]) and engine.answer(b'{"op": "view"}') == seen
    return answer["ok"]


def assert_usable(event):
    for sheet in (listings.ranking, listings.all_results, listings.pairings_by_name, listings.pairings_by_table):
        assert all(len(row) == len(sheet(event).headings) for row in sheet(event).rows)
    assert all(briefings.briefing(event, table).blocks for table in event.book.tables)
    assert status.next_step(event) and status.battles(event)


def _from_file(data, read):
    """None if it is refused."""
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        try:
            return read(Path(file.name))
        except MaproomError as error:
            assert len(str(error).splitlines()) == 1
            return None


def event_file(scenario, seed):
    """Only the Firestorm games have events, so the scenario is one more part of the seed."""
    random = Random(f"{scenario}/{seed}")
    stored = json.loads(random.choice(sorted(DATA.glob("event-format-*.json"))).read_text())
    stored["event"] = mutated(stored["event"] | {"audit": stored["event"]["audit"][:1]}, random)
    if event := _from_file(json.dumps(stored).encode(), lambda path: TournamentFile(path).read()):
        assert_usable(event)
    return bool(event)


def roster(scenario, seed):
    """A sheet as a spreadsheet might save it, with some cells and then some bytes changed."""
    random, sides = Random(f"{scenario}/{seed}"), loader.load_builtin(scenario).sides
    rows = [["Name", "Side", "Club"], *([name, random.choice(sides).name, "Leuven"] for name in ("Ann", "Zoë", "Bo"))]
    for _ in range(random.randrange(3)):
        random.choice(rows)[random.randrange(3)] = random.choice(_CELLS)
    if seed % 4:
        text = random.choice(["\n", "\r\n", "\r"]).join(map(random.choice(",;\t|").join, rows))
        data = text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]), "replace")
    else:
        workbook, file = Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append(row)
        workbook.save(file)
        data = file.getvalue()
    for _ in range(random.randrange(3)):
        at = random.randrange(len(data))
        data = data[:at] + random.randbytes(random.randrange(3)) + data[at + 1 :]
    entrants = _from_file(data, lambda path: read_file(path, sides))
    assert all(each.name and each.name == printable(each.name) for each in entrants or ())
    return bool(entrants)


READERS = {
    reader.__name__: reader for reader in (position, save, scenario_file, typed_move, request, event_file, roster)
}
