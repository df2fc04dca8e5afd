"""Reads a scenario as far as it can be read, and finds all of its faults."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from maproom.core import position_check
from maproom.core.engine import position_table
from maproom.core.engine.scenario import VERSION, Scenario
from maproom.core.engine.user_text import printable, quoted
from maproom.core.engine.validation import Fault, KeyPath, nested_under, suggestion, unknown_ids
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap
from maproom.core.registry import GAMES, definition_for, game_for, presenter_for
from maproom.scenarios.parts import assembled
from maproom.scenarios.textfile import NESTING_LIMIT, UnreadableFile, check_version, parse_toml

_MULTILINE = frozenset({"about", "briefing", "text", "grid", "notes", "sides", "fortified", "hexes", "omit"})
_MESSAGE_LIMIT = 240


@dataclass
class Draft:
    data: dict[str, Any]
    text: str = ""
    """The TOML, if the data came from any."""
    faults: list[Fault] = field(default_factory=list)
    scenario: Scenario | None = None
    """With faults, only a guess at what was meant."""
    map: AreaMap | HexMap | None = None
    """If it is sound enough to draw."""

    def told(self, faults: Iterable[Fault]) -> list[str]:
        """A line for each, in the order of the file."""
        from maproom.scenarios.lines import Lines

        lines, told = Lines(self.text), []
        for place, problem, advice in faults:
            line = lines.of(place)
            message = f"line {line}, " * bool(line) + f"{self._named(place)}: {problem}; {advice}"
            told.append((line or 0, printable(message)[:_MESSAGE_LIMIT]))
        return [message for _, message in sorted(told)]

    def _named(self, place: KeyPath) -> str:
        """An item goes by its id, or else by its number from 1: "troops.XIX.cv", "arrivals[2].turn"."""
        name, value = "", self.data
        for step in place:
            try:
                value = value[step]  # type: ignore[index]
            except (LookupError, TypeError):
                value = {}
            label = step if isinstance(step, str) else value.get("id") if isinstance(value, dict) else None
            name += f".{label[:32]}" if isinstance(label, str) else f"[{int(step) + 1}]"
        return name.removeprefix(".")


def check_text(text: str) -> Draft:
    return check_data(assembled(parse_toml(text)), text)


def check_data(data: dict[str, Any], text: str = "") -> Draft:
    draft, game = Draft(data, text), data.get("game")
    if not isinstance(game, str):
        raise UnreadableFile("it is not a Maproom scenario: it names no game")
    check_version("scenario format", data.get("version", 1), VERSION)
    if game not in GAMES:
        draft.faults.append(Fault(("game",), f"there is no game {quoted(game)}", suggestion(game, GAMES)))
        return draft
    kind = definition_for(game).scenario_type
    try:
        draft.scenario = msgspec.convert(data, kind)
        chart = getattr(draft.scenario, "map", None)
    except msgspec.ValidationError:
        draft.faults, tables = _misfits(data, kind)
        draft.scenario, chart = tables.get(()), tables.get(("map",))
    guessed = {fault.place for fault in draft.faults}
    map_faults = list(nested_under("map", chart.faults())) if isinstance(chart, AreaMap | HexMap) else None
    draft.map = chart if map_faults == [] else None
    found = (
        [*draft.scenario.faults(), *definition_for(game).validate(draft.scenario)]
        if draft.scenario
        else map_faults or ()
    )
    draft.faults += (fault for fault in found if fault.place not in guessed)
    if draft.scenario and draft.scenario.position is not None and not draft.faults:
        draft.faults += nested_under("position", _position_faults(draft.scenario))
    if draft.scenario and draft.scenario.lessons and not draft.faults:
        draft.faults += _lesson_faults(draft.scenario)
    draft.faults += _hidden_characters(data)
    return draft


def _misfits(data: Any, kind: type) -> tuple[list[Fault], dict[KeyPath, Any]]:
    from maproom.scenarios.shape import Fitting  # a sound scenario opens sooner without it

    fitting = Fitting()
    fitting.fit(data, kind)
    return fitting.faults, fitting.tables


def _position_faults(scenario: Scenario) -> Iterator[Fault]:
    game, data = game_for(scenario), position_table.from_table(scenario.position or {})
    misfits, _ = _misfits(data, game.state_type)
    yield from misfits
    try:
        state = msgspec.convert(data, game.state_type, str_keys=True)
    except msgspec.ValidationError as error:
        problems = [] if misfits else [str(error)]
    else:
        problems = list(position_check.faults(game, state))
    yield from (Fault((), problem, "correct it, or remove [position] to play from the opening") for problem in problems)


def _lesson_faults(scenario: Scenario) -> Iterator[Fault]:
    game = game_for(scenario)
    presenter = presenter_for(game)
    turns = len(presenter.progress(game.view(game.opening(), None)).turns)
    yield from unknown_ids(scenario, "verb", game.grammar.verbs, "lessons.verb")
    yield from unknown_ids(scenario, "space", [area.id for area in presenter.map.areas], "lessons.spaces")
    for index, lesson in enumerate(scenario.lessons):
        if lesson.turn > turns:
            yield Fault(("lessons", index, "turn"), "the game is over by then", f"write a turn up to {turns}")


def _leaves(data: dict[str, Any]) -> Iterator[tuple[KeyPath, Any]]:
    waiting: list[tuple[KeyPath, Any]] = [((), data)]
    while waiting:
        place, value = waiting.pop()
        if value and isinstance(value, dict | list | tuple) and len(place) <= NESTING_LIMIT:
            items = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += (((*place, key), item) for key, item in items)
        else:
            yield place, value


def _hidden_characters(data: dict[str, Any]) -> Iterator[Fault]:
    """A scenario's text goes to the terminal, so it may hold nothing that a terminal obeys."""
    for place, value in _leaves(data):
        if isinstance(value, str):
            text = re.sub(r"[\n\t]", " ", value) if place[-1] in _MULTILINE else value
            if printable(text) != text:
                yield Fault(place, f"{quoted(value)} holds a control character", "type it again")
