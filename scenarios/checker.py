"""Reads a scenario as far as it can be read, and finds all of its faults."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec

from maproom.core import position_check
from maproom.core.engine import position_table
from maproom.core.engine.agenda import AgendaGame
from maproom.core.engine.scenario import VERSION, Scenario
from maproom.core.engine.user_text import printable, quoted
from maproom.core.engine.validation import Fault, KeyPath, nested_under, suggestion, unknown_ids
from maproom.core.maps import picture_check
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap
from maproom.core.registry import GAMES, definition_for, game_for, presenter_for
from maproom.scenarios.parts import merge_includes
from maproom.scenarios.textfile import NESTING_LIMIT, UnreadableFile, check_version, parse_toml

if TYPE_CHECKING:
    from maproom.scenarios.type_check import TypeChecker

_MULTILINE_KEYS = frozenset(
    {"about", "briefing", "text", "grid", "pixels", "notes", "sides", "fortified", "hexes", "omit"}
)
"""The keys whose text may hold line ends and tabs."""

_MESSAGE_LENGTH_LIMIT = 240
_KEY_LENGTH_LIMIT = 32


@dataclass
class Draft:
    """A scenario as far as it could be read, with its faults."""

    data: dict[str, Any]
    text: str = ""
    """The TOML, if the data came from any."""
    faults: list[Fault] = field(default_factory=list)
    scenario: Scenario | None = None
    """If there are faults, this is only a guess at what was meant."""
    map: AreaMap | HexMap | None = None
    """The map, if it has no faults of its own and so can be drawn."""
    warnings: list[Fault] = field(default_factory=list)
    """About the way that it was read."""

    def describe_faults(self, faults: Iterable[Fault]) -> list[str]:
        """Returns a one-line message for each fault, in the order of the file."""
        from maproom.scenarios.lines import LineFinder  # imported here to keep start-up quick

        finder = LineFinder(self.text)
        numbered_messages = []
        for fault in faults:
            message = f"{self._place_name(fault.place)}: {fault.problem}; {fault.advice}"
            line = finder.line_of(fault.place)
            if line:
                message = f"line {line}, {message}"
            numbered_messages.append((line or 0, printable(message)[:_MESSAGE_LENGTH_LIMIT]))
        return [message for _, message in sorted(numbered_messages)]

    def _place_name(self, place: KeyPath) -> str:
        """An item of a list goes by its id, or else by its number from 1: "troops.XIX.cv", "arrivals[2].turn"."""
        name = ""
        value: Any = self.data
        for key in place:
            try:
                value = value[key]
            except (LookupError, TypeError):
                value = {}
            if isinstance(key, str):
                name += f".{key[:_KEY_LENGTH_LIMIT]}"
            elif isinstance(value, dict) and isinstance(value.get("id"), str):
                name += f".{value['id'][:_KEY_LENGTH_LIMIT]}"
            else:
                name += f"[{key + 1}]"
        return name.removeprefix(".")


def check_text(text: str) -> Draft:
    """Checks a scenario's TOML, with the parts that it includes. Raises UnreadableFile if it is too broken to check.

    A file that fits those parts only as they were released is read with those, and has a warning that says so.
    """
    tables = parse_toml(text)
    draft = check_data(merge_includes(tables), text)
    if not draft.faults:
        return draft
    earlier_data = merge_includes(tables, earlier=True)
    if earlier_data == draft.data:
        return draft
    earlier_draft = check_data(earlier_data, text)
    if earlier_draft.faults:
        return draft
    first_fault = draft.describe_faults(draft.faults)[0]
    problem = "it is played with an earlier Maproom's forces and figures"
    earlier_draft.warnings.append(Fault(("include",), problem, f"for today's, correct {first_fault}"))
    return earlier_draft


def check_data(data: dict[str, Any], text: str = "") -> Draft:
    """Checks a scenario's tables. `text` is the TOML that they came from, which gives faults their line numbers.

    Raises UnreadableFile if the tables name no game, or are of a format that this Maproom can't read.
    """
    game_id = data.get("game")
    if not isinstance(game_id, str):
        raise UnreadableFile("it is not a Maproom scenario: it names no game")
    check_version("scenario format", data.get("version", 1), VERSION)
    if game_id not in GAMES:
        unknown_game = Fault(("game",), f"there is no game {quoted(game_id)}", suggestion(game_id, GAMES))
        return Draft(data, text, faults=[unknown_game])

    definition = definition_for(game_id)
    draft = _convert(data, text, definition.scenario_type)
    map_faults = list(nested_under("map", draft.map.faults())) if draft.map is not None else []
    if map_faults:
        draft.map = None

    scenario = draft.scenario
    if scenario is None:
        _add_unless_guessed(draft, map_faults)
    else:
        _add_unless_guessed(draft, [*scenario.faults(), *definition.validate(scenario)])
        # These two set up a game, which only a scenario without faults can do.
        if scenario.position is not None and not draft.faults:
            draft.faults += nested_under("position", _position_faults(scenario))
        if scenario.lessons and not draft.faults:
            draft.faults += _lesson_faults(scenario)
    if isinstance(draft.map, AreaMap) and draft.map.pictures:
        draft.faults += nested_under("map", picture_check.faults(draft.map))
    draft.faults += _control_character_faults(data)
    return draft


def _convert(data: dict[str, Any], text: str, scenario_type: type[Scenario]) -> Draft:
    """Returns a draft whose only faults so far are those of type. Its map has yet to be checked."""
    draft = Draft(data, text)
    try:
        draft.scenario = msgspec.convert(data, scenario_type)
        game_map = getattr(draft.scenario, "map", None)
    except msgspec.ValidationError:
        checker = _check_types(data, scenario_type)
        draft.faults = checker.faults
        draft.scenario = checker.tables.get(())
        game_map = checker.tables.get(("map",))
    if isinstance(game_map, AreaMap | HexMap):
        draft.map = game_map
    return draft


def _check_types(data: Any, expected_type: type) -> "TypeChecker":
    from maproom.scenarios.type_check import TypeChecker  # imported here to keep start-up quick

    checker = TypeChecker()
    checker.convert(data, expected_type)
    return checker


def _add_unless_guessed(draft: Draft, faults: list[Fault]) -> None:
    """A value of the wrong type has been replaced by a guess, and a fault in that guess is not the author's."""
    guessed_places = {fault.place for fault in draft.faults}
    draft.faults += [fault for fault in faults if fault.place not in guessed_places]


def _position_faults(scenario: Scenario) -> Iterator[Fault]:
    """Yields the faults of the [position] table, at places relative to it."""
    advice = "correct it, or remove [position] to play from the opening"
    game = game_for(scenario)
    data = position_table.from_table(scenario.position or {})
    type_faults = _check_types(data, game.state_type).faults
    yield from type_faults
    try:
        state = msgspec.convert(data, game.state_type, str_keys=True)
    except msgspec.ValidationError as error:
        if not type_faults:
            yield Fault((), str(error), advice)
        return
    for problem in position_check.faults(game, state):
        yield Fault((), problem, advice)


def _lesson_faults(scenario: Scenario) -> Iterator[Fault]:
    """Yields a fault for each verb, step, space or turn that a lesson names and the game doesn't have."""
    game = game_for(scenario)
    presenter = presenter_for(game)
    last_turn = len(presenter.progress(game.view(game.opening(), None)).turns)
    yield from unknown_ids(scenario, "verb", game.grammar.verbs, "lessons.verb")
    yield from unknown_ids(scenario, "space", [area.id for area in presenter.map.areas], "lessons.spaces")
    steps = game.procedure.decisions if isinstance(game, AgendaGame) else ()
    yield from unknown_ids(scenario, "step", steps, "lessons.step")
    for index, lesson in enumerate(scenario.lessons):
        if lesson.after and lesson.verb is None:
            yield Fault(("lessons", index, "after"), "there is no verb to count", "give the lesson a verb")
        if lesson.turn is not None and lesson.turn > last_turn:
            yield Fault(("lessons", index, "turn"), "the game is over by then", f"write a turn up to {last_turn}")


def _control_character_faults(data: dict[str, Any]) -> Iterator[Fault]:
    """A scenario's text goes to the terminal, so it may hold nothing that a terminal obeys."""
    for place, value in _strings_in(data):
        text = re.sub(r"[\n\t]", " ", value) if place[-1] in _MULTILINE_KEYS else value
        if printable(text) != text:
            yield Fault(place, f"{quoted(value)} holds a control character", "type it again")


def _strings_in(data: dict[str, Any]) -> Iterator[tuple[KeyPath, str]]:
    """Yields each string value with its place, down to NESTING_LIMIT."""
    stack: list[tuple[KeyPath, Any]] = [((), data)]
    while stack:
        place, value = stack.pop()
        if isinstance(value, str):
            yield place, value
        elif isinstance(value, dict | list | tuple) and len(place) <= NESTING_LIMIT:
            children = value.items() if isinstance(value, dict) else enumerate(value)
            for key, child in children:
                stack.append(((*place, key), child))
