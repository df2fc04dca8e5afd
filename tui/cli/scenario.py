"""`maproom scenario`: lists, checks and exports scenarios."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from maproom.core.analysis.playthrough import Playthrough
from maproom.core.engine import position_table
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import ID_LIMIT, Scenario
from maproom.core.engine.user_text import NAME_LIMIT, printable
from maproom.core.engine.validation import Fault, nested_under
from maproom.core.maps import picture_check
from maproom.core.maps.area_map import AreaMap
from maproom.core.registry import presenter_for
from maproom.scenarios import loader
from maproom.scenarios.checker import Draft
from maproom.tui.cli.common import flags, map_preview, sources
from maproom.tui.cli.common.output import prefers_ascii, print_json
from maproom.tui.render.asciify import asciify
from maproom.tui.session.catalogue import Catalogue

_POSITION_SUFFIX = "-position"


def add_arguments(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(metavar="JOB", required=True)

    list_parser = jobs.add_parser("list", help="the scenarios that come with Maproom, and your own")
    flags.add_json(list_parser, "an array of objects")
    list_parser.set_defaults(run=run_list)

    check_parser = jobs.add_parser("check", help="draw a scenario file's map, play it through, and report its faults")
    flags.add_ascii(check_parser)
    check_parser.add_argument("file", metavar="FILE")
    check_parser.set_defaults(run=run_check)

    export_parser = jobs.add_parser("export", help="print a scenario, or a save's position, as TOML")
    export_parser.add_argument("game", metavar="SCENARIO_OR_SAVE")
    export_parser.add_argument("--opening", action="store_true", help="leave the position out")
    export_parser.add_argument("--pictures", action="store_true", help="put in the map's finer pictures, to edit")
    export_parser.set_defaults(run=run_export)


def run_list(args: Namespace) -> None:
    """Lists the scenarios, and says on stderr why any of the player's files were skipped."""
    catalogue = Catalogue()
    files = {scenario_id: printable(str(path)) for scenario_id, path in catalogue.files.items()}
    if args.json:
        _print_list_as_json(catalogue.scenarios, files)
    else:
        _print_list(catalogue.scenarios, files)
    for error in catalogue.skipped.values():
        print(f"maproom: {printable(str(error))}", file=sys.stderr)


def _print_list(scenarios: dict[str, Scenario], files: dict[str, str]) -> None:
    width = max(len(scenario_id) for scenario_id in scenarios)
    for scenario_id, scenario in scenarios.items():
        line = f"{scenario_id:{width}}  {scenario.name}"
        if scenario_id in files:
            line += f"  ({files[scenario_id]})"
        print(line)


def _print_list_as_json(scenarios: dict[str, Scenario], files: dict[str, str]) -> None:
    rows = []
    for scenario_id, scenario in scenarios.items():
        sides = [side.id for side in scenario.sides]
        rows.append({"id": scenario_id, "name": scenario.name, "sides": sides, "file": files.get(scenario_id)})
    print_json(rows)


def run_check(args: Namespace) -> None:
    """Prints a file's map, borders, warnings and faults. Then raises a ScenarioError if it has faults."""
    draft = loader.read_draft(Path(args.file))
    ascii_only = prefers_ascii(args)
    if draft.map:
        playable = None if draft.faults else draft.scenario
        map_preview.draw(draft.map, playable, ascii_only=ascii_only)
    if isinstance(draft.map, AreaMap) and not draft.map.pictures:  # a file's own are checked as it is read
        draft.faults += nested_under("map", picture_check.faults(draft.map))
    doubts = [*draft.warnings, *_warnings(draft)]
    if draft.scenario and not draft.faults:
        playthrough = Playthrough(draft.scenario)
        playthrough.run()
        draft.faults += playthrough.faults
        doubts += playthrough.warnings()
    warnings = draft.describe_faults(doubts)
    faults = draft.describe_faults(draft.faults)

    lines = _border_lines(draft)
    if isinstance(draft.map, AreaMap) and not faults:
        lines += _picture_lines(draft.map)
    lines += [f"warning: {message}" for message in warnings]
    lines += [f"fault: {message}" for message in faults]
    if draft.scenario is None:
        lines.append("Some checks must wait until these faults are corrected.")
    elif not faults:
        verdict = f"{draft.scenario.name}: no faults"
        if warnings:
            verdict += f", {counted(len(warnings), 'warning')}"
        lines.append(verdict)
    text = "\n".join(lines)
    print(asciify(text) if ascii_only else text, flush=True)
    if faults:
        raise loader.ScenarioError(args.file, faults)


def _warnings(draft: Draft) -> list[Fault]:
    """What looks wrong but can be played. Nothing is checked until the map is sound."""
    if not draft.map:
        return []
    warnings = list(draft.scenario.warnings()) if draft.scenario else []
    warnings += nested_under("map", map_preview.cramped(draft.map))
    return warnings


def _border_lines(draft: Draft) -> list[str]:
    borders = map_preview.borders(draft.map) if draft.map else []
    if not borders:
        return []
    return ["", "Borders", *borders, ""]


def _picture_lines(area_map: AreaMap) -> list[str]:
    """Says what large screens will draw, since a change to a shipped grid leaves its picture behind."""
    lines = []
    for theatre, part in area_map.parts().items():
        heading = f"Finer picture of {printable(theatre)}" if theatre else "Finer picture"
        if part.pictures:
            lines.append(f"{heading}: the file's own, with the same neighbours as the grid.")
        elif part.picture():
            lines.append(f"{heading}: Maproom's own, with the same neighbours as the grid.")
        else:
            lines.append(f"{heading}: none, so the grid is drawn. Maproom's own fit only its unchanged maps.")
    return lines


def run_export(args: Namespace) -> None:
    scenario = _scenario_to_export(args.game, opening=args.opening)
    if args.pictures:
        scenario = _with_pictures(scenario)
    sys.stdout.buffer.write(loader.to_toml(scenario).encode())


def _with_pictures(scenario: Scenario) -> Scenario:
    """A copy that holds the pictures which Maproom would otherwise find for it."""
    area_map = getattr(scenario, "map", None)
    if isinstance(area_map, AreaMap):
        found = [part.picture() for part in area_map.parts().values()]
        if all(found):
            return replace(scenario, map=replace(area_map, pictures=tuple(found)))
    raise MaproomError(f"{scenario.name} has no finer picture: export it without --pictures")


def _scenario_to_export(name: str, *, opening: bool) -> Scenario:
    if opening:
        return replace(sources.scenario_of(name), position=None)
    source = sources.find(name)
    if isinstance(source, Scenario):
        return source
    return _scenario_starting_at(sources.position_in(source))


def _scenario_starting_at(match: Match) -> Scenario:
    """A copy of the match's scenario that starts at its position, with its options as the defaults.

    The copy has its own id and name, so that it can be offered beside the original. Exporting from a game of such a
    copy replaces their endings, rather than adding to them.
    """
    game = match.game
    scenario = game.scenario
    progress = presenter_for(game).scene(match.view(None)).progress
    from_turn = f", from {progress.turn_word.lower()} "
    original_name, _, _ = scenario.name.partition(from_turn)
    name = f"{original_name}{from_turn}{progress.turn_label}"
    original_id = scenario.id.removesuffix(_POSITION_SUFFIX)
    room_for_id = ID_LIMIT - len(_POSITION_SUFFIX)
    return replace(
        scenario,
        id=original_id[:room_for_id] + _POSITION_SUFFIX,
        name=name[:NAME_LIMIT],
        options=tuple(replace(option, default=game.options[option.id], suggested=None) for option in scenario.options),
        position=position_table.to_table(match.state),
    )
