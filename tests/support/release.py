"""Opens what release e44ac9d stored, and describes it as plain data.

This is the only module of tests/release/ that uses Maproom's internal names.
When one of those names changes, change it here. What each function returns must keep its shape.
"""

import argparse
import gzip
import json
import time
from pathlib import Path

import msgspec

from maproom.core.analysis.review import Review
from maproom.core.display import journal
from maproom.core.maps.hex_map import HexMap
from maproom.core.registry import presenter_for
from maproom.core.tournament import listings, results
from maproom.core.tournament.book import Outcome
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.storage.library import Library
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.cli.program import build_parser
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.plain_text import block_text, card_text
from maproom.tui.screens.review.replay import Replay
from maproom.tui.server.session import lobby_rows
from maproom.tui.server.session.member import ClubUser
from support.release_stories import Log, Places, Retold, ReviewSteps

RELEASE = Path(__file__).parents[1] / "data" / "release-e44ac9d"
SPECTATOR = "spectator"
PACKED = ".gz"


# The stored data


def stored_bytes(name):
    """The content of a file in the data folder, unpacked if it is kept packed."""
    path = RELEASE / name
    if path.exists():
        return path.read_bytes()
    return gzip.decompress((RELEASE / f"{name}{PACKED}").read_bytes())


def stored_json(name):
    """The release's log had a stray comma after a die with no modifier, which is not expected of a later one."""
    return json.loads(stored_bytes(name).replace(b", , total", b", total"))


def with_results_corrected(description):
    """What the release said of its tournament in rounds, with the three faults in its list of results put right."""
    sheets = description["sheets"]
    return description | {"sheets": sheets | {"results": corrected_results(sheets["results"])}}


def corrected_results(released_rows):
    """The release left out two byes, and said that a game corrected for the standings only was on the map."""
    corrected_game, *others = released_rows
    return [
        [*corrected_game[:-1], "no"],
        *others[:5],
        [1, "", "Bye", "", "Lu", "", "Bye", 6, "", "", "", "no"],
        *others[5:11],
        [2, "", "Bye", "", "Ann", "", "Bye", 6, "", "", "", "no"],
        *others[11:],
    ]


def copy_file(name, folder):
    """Puts an unpacked copy of a stored file in a folder, and returns its path."""
    folder.mkdir(parents=True, exist_ok=True)
    copy = folder / Path(name).name
    copy.write_bytes(stored_bytes(name))
    return copy


def copy_folder(name, target):
    """Puts an unpacked copy of a stored folder at the target, and returns the target."""
    source = RELEASE / name
    for path in source.rglob("*"):
        if path.is_file():
            inner = path.relative_to(source)
            copy_file(f"{name}/{inner}".removesuffix(PACKED), target / inner.parent)
    return target


def differences(released, present, place=""):
    """Each place where the present data departs from the released data. A dictionary may have gained keys."""
    if isinstance(present, Retold):
        yield from (f"{place}/{loss}" for loss in present.losses(released))
    elif isinstance(released, dict) and isinstance(present, dict):
        for key, value in released.items():
            if key in present:
                yield from differences(value, present[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is missing"
    elif isinstance(released, list) and isinstance(present, list):
        if len(released) != len(present):
            yield f"{place} had {len(released)} items, and now has {len(present)}"
        for index, (old, new) in enumerate(zip(released, present, strict=False)):
            yield from differences(old, new, f"{place}/{index}")
    elif released != present:
        yield f"{place} was {released!r}, and is now {present!r}"


def assert_kept(released, present):
    """Fails with the first difference."""
    difference = next(differences(released, present), None)
    assert difference is None, difference


def _plain(value):
    """As JSON would hold it. A field has its stored name, and is included even when it has its default."""
    if isinstance(value, msgspec.Struct):
        return {field.encode_name: _plain(getattr(value, field.name)) for field in msgspec.structs.fields(value)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


# Games


def describe_save(path):
    match = SaveFile(path).read()
    return _describe_match(match) | {"review": _walk_review(Review.of_save(match))}


def _describe_match(match):
    presenter = presenter_for(match.game)
    viewers = {SPECTATOR: None} | {side: side for side in match.game.sides}
    return {
        "scenario": match.game.scenario.id,
        "seats": dict(match.seats),
        "options": dict(match.game.options),
        "seed": match.seed,
        "dice": match.dice,
        "moves": list(match.record),
        "to_move": match.to_move,
        "legal_moves": sorted(match.moves),
        "score": dict(presenter.scene(match.view(None)).progress.score),
        "result": _plain(match.result),
        "log": {name: _log(match, presenter, viewer) for name, viewer in viewers.items()},
    }


def _log(match, presenter, viewer):
    mine = [viewer] if viewer else []
    stories = (told.story for told in journal.write_journal(match, presenter, viewer, mine))
    told = [[block_text(story.line), story.brief, story.card and card_text(story.card)] for story in stories]
    return Log(told, _places(match))


def _places(match):
    game_map = presenter_for(match.game).map
    if isinstance(game_map, HexMap):
        # A hex's id is checked as a number.
        return Places({city.name: city.name for city in game_map.cities})
    return Places({area.id: area.name for area in game_map.areas})


def _walk_review(study):
    """Goes to each step of the review in turn."""
    replay = Replay(study)
    shown = []
    for step in range(len(replay.steps)):
        replay.go_to(step)
        scene = study.scene(replay.plies)
        shown.append([replay.report.card.title, scene.progress.turn_label, scene.phase, dict(scene.progress.score)])
    return ReviewSteps(shown, _places(study.match))


# Events


def describe_event(path):
    event = TournamentFile(path).read()
    grids = {
        "standings": listings.ranking(event),
        "pairings_by_table": listings.pairings_by_table(event),
        "pairings_by_name": listings.pairings_by_name(event),
        "results": listings.all_results(event),
    }
    if not event.in_rounds:
        grids["pins"] = listings.pins(event)
    return {
        "stage": event.stage,
        "heading": listings.progress_heading(event),
        "book": _plain(event.book),
        "sheets": {name: _plain(grid.rows) for name, grid in grids.items()},
        "map": _describe_match(event.match),
        "review": _walk_review(Review(event.match, None, (), event.campaign)),
    }


def enter_next_result(path):
    """The first side wins at the first table that has no result, and loses no unit."""

    def enter(event):
        table = next(table for table in event.live_tables if table.outcome is None)
        winner = event.match.game.sides[0]
        losses = dict.fromkeys(results.sides_needing_losses(event, winner), 0)
        return results.enter_result(event, table, Outcome(winner=winner, losses=losses))

    TournamentFile(path).enter(enter)


# A player's folder


def describe_settings(home):
    return _plain(Library(home).settings.read())


def listed_games(home):
    """For each file in the list of games: its given name, its scenario and its progress."""
    listings = {game.path.name: game.summary for game in Library(home).games()}
    return {file: [listing.name, listing.scenario.name, listing.progress] for file, listing in listings.items()}


# A server's folder


def describe_members(home):
    house = ClubFolder(home / "server")
    return {
        name: _plain(member) | {"settings": _plain(house.settings_of(name).read())}
        for name, member in house.members.current().items()
    }


def describe_lobby(home, member):
    """The rows that a member sees. They are sorted, because the lobby orders them by the files' times."""
    house = ClubFolder(home / "server")
    house.games.index.scan()
    rows = lobby_rows.rows_for(ClubUser(house, member, DisplayOptions()), int(time.time()))
    return sorted([row.group, *row.cells] for row in rows)


def describe_shared_game(path):
    game = SharedGameFile(path).read()
    return _describe_match(game.match) | {
        "company": _plain(game.participants),
        "finished": game.finished,
        "review": _walk_review(Review.of_save(game.match)),
    }


def play_in_shared_game(path, move):
    SharedGameFile(path).update(lambda game: game.with_match(game.match.play(move)))


# The command line


def describe_commands():
    """For each command, such as "maproom member add": its flags by name, and its positionals in order."""
    return dict(_commands("maproom", build_parser()))


def parse_command_lines(lines):
    """Parses each list of arguments, and runs none. A line that is refused raises SystemExit."""
    parser = build_parser()
    for arguments in lines:
        parser.parse_args(arguments)


def _commands(name, parser):
    flags, positionals = {}, []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from _commands(f"{name} {word}", inner)
        elif action.option_strings:
            flags |= dict.fromkeys(action.option_strings, _describe_argument(action))
        else:
            positionals.append(_describe_argument(action))
    yield name, {"flags": flags, "positionals": positionals}


def _describe_argument(action):
    return {
        "nargs": action.nargs,
        "type": getattr(action.type, "__name__", "str"),
        "choices": list(action.choices) if action.choices else None,
        "default": None if action.default == argparse.SUPPRESS else action.default,
        # Python versions disagree on whether a positional that takes any number of values is required.
        "required": action.required and action.nargs != argparse.ZERO_OR_MORE,
        "repeats": isinstance(action, argparse._AppendAction),
    }
