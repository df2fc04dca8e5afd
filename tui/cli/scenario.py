"""`maproom scenario`: list, check and export."""

import sys
from argparse import Namespace
from pathlib import Path

import msgspec
from msgspec.structs import replace

from maproom.core.engine import position_table
from maproom.core.engine.english import counted
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import ID_LIMIT, Scenario
from maproom.core.engine.user_text import NAME_LIMIT, printable
from maproom.core.engine.validation import nested_under
from maproom.core.maps.area_map import AreaMap
from maproom.core.registry import presenter_for
from maproom.scenarios import loader
from maproom.tui.cli import map_preview, sources
from maproom.tui.render.asciify import asciify
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.terminal import prints_ascii

_POSITION = "-position"


def list_scenarios(args: Namespace) -> None:
    catalogue = Catalogue()
    scenarios, files = catalogue.scenarios, {key: printable(str(path)) for key, path in catalogue.files.items()}
    if args.json:
        rows = [
            {"id": key, "name": each.name, "sides": [side.id for side in each.sides], "file": files.get(key)}
            for key, each in scenarios.items()
        ]
        print(msgspec.json.encode(rows).decode())
    else:
        width = max(map(len, scenarios))
        for key, each in scenarios.items():
            print(f"{key:{width}}  {each.name}" + (f"  ({files[key]})" if key in files else ""))
    for error in catalogue.skipped.values():
        print(f"maproom: {error}", file=sys.stderr)


def check(args: Namespace) -> None:
    draft, plain = loader.read_draft(Path(args.file)), prints_ascii(args)
    sound = None if draft.faults else draft.scenario
    doubts = list(draft.scenario.warnings()) if draft.scenario and draft.map else []
    report = []
    if draft.map:
        map_preview.draw(draft.map, sound, ascii_only=plain)
    if isinstance(draft.map, AreaMap):
        report += ["", "Borders", *map_preview.borders(draft.map), ""]
        doubts += nested_under("map", map_preview.cramped(draft.map))
    faults = draft.told(draft.faults)
    report += (f"warning: {message}" for message in draft.told(doubts))
    report += (f"fault: {message}" for message in faults)
    if sound:
        report.append(f"{sound.name}: no faults" + f", {counted(len(doubts), 'warning')}" * bool(doubts))
    elif draft.scenario is None:
        report.append("Some checks must wait until these faults are corrected.")
    print(*(map(asciify, report) if plain else report), sep="\n", flush=True)
    if faults:
        raise loader.ScenarioError(args.file, faults)


def export(args: Namespace) -> None:
    if args.opening:
        scenario = replace(sources.scenario_of(args.game), position=None)
    else:
        found = sources.find(args.game)
        scenario = found if isinstance(found, Scenario) else _starting_at(sources.position_in(found))
    sys.stdout.buffer.write(loader.to_toml(scenario).encode())


def _starting_at(match: Match) -> Scenario:
    """It has an id and a name of its own, so that it can be offered beside the scenario that it came from."""
    game, scenario = match.game, match.game.scenario
    scene = presenter_for(game).scene(match.view(None))
    start = f", from {scene.progress.turn_word.lower()} "
    stage = f"{start}{scene.progress.turn_label}"
    return replace(
        scenario,
        id=scenario.id.removesuffix(_POSITION)[: ID_LIMIT - len(_POSITION)] + _POSITION,
        name=(scenario.name.partition(start)[0] + stage)[:NAME_LIMIT],
        options=tuple(replace(option, default=game.options[option.id]) for option in scenario.options),
        position=position_table.to_table(match.state),
    )
