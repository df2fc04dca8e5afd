"""The scene: the map with its counters and markers, and the overlays that can be laid on it."""

from collections.abc import Iterator, Mapping, Sequence

from maproom.core.display.scene import Arrow, Counter, CounterKind, Overlay, Progress, Scene, Space
from maproom.core.engine.game import Move, Side
from maproom.core.engine.scenario import Colour
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.display import cautions, combat_plan, front, markers, names, panels
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, evacuation, supply, units, victory
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.no_retreat.state import Position
from maproom.core.games.no_retreat.view import View

_COUNTER_KINDS: dict[str, CounterKind] = {
    "fort": "fortification",
    "infantry": "infantry",
    "motorised": "motorised",
    "cavalry": "cavalry",
    "panzer": "tank",
    "tank": "tank",
    "light-tank": "tank",
}


def progress(index: Index, position: Position) -> Progress:
    """The turn track and the score."""
    calendar = index.scenario.calendar
    is_over = not position.agenda
    points = victory.result(index, position).score[GERMAN] if is_over else victory.total(index, position)
    needs = "needed" if is_over else "needs"
    return Progress(
        turns=tuple(str(turn) for turn in range(calendar.first, calendar.last + 1)),
        turn=position.turn - calendar.first,
        score=victory.score(index, points),
        tally=f"{points} VP; Germany {needs} {victory.total_to_win(index)}",
        threshold_side=ALLIED,
    )


def scene(index: Index, view: View, moves: Sequence[Move]) -> Scene:
    """All that a viewer sees of the game. `moves` are the viewer's own, if it is their turn."""
    position = view.seen
    battle_hexes = position.battle.hexes if position.battle else ()
    line = front.front_of(index, position)
    signs = {nation_id: nation.sign for nation_id, nation in markers.lesser_nations(index).items()}
    notable_hexes = sorted({*line.overrun, *position.cities, *position.targets, *position.owed, *battle_hexes})
    return Scene(
        progress=progress(index, position),
        phase=position.phase,
        spaces=tuple(
            _space(position, place, place in battle_hexes, line.overrun.get(place)) for place in notable_hexes
        ),
        counters=tuple(_counter(index, position, unit, signs) for unit in index.units),
        arrows=tuple(_attack_arrows(index, position)),
        spotlight=battle_hexes[0] if battle_hexes else None,
        fronts=line.hexsides,
        hand=panels.hand_panel(index, view, moves),
        warnings=tuple(cautions.standing_warnings(index, position)) if moves else (),
        panels=panels.side_panels(index, view),
    )


def _space(position: Position, place: str, contested: bool, colour: Colour | None) -> Space:
    holder = position.cities.get(place)
    owner = holder if holder in SIDES else None
    return Space(place, owner, contested, tuple(markers.on_hex(position, place)), colour)


def _counter(index: Index, position: Position, unit: str, nation_signs: Mapping[str, str]) -> Counter:
    details = index.units[unit]
    return Counter(
        id=unit,
        name=details.name,
        short=names.counter_name(index, unit),
        shortest=details.short,
        nation_sign=nation_signs.get(details.nation, ""),
        side=index.side_of[unit],
        colour=index.nation_of[unit].colour,
        kind=_COUNTER_KINDS[details.kind],
        value=units.strength(index, position, unit),
        speed=details.mp,
        space=position.at.get(unit),
        space_name=names.hexes(index, position.at[unit]) if unit in position.at else "",
        status=markers.unit_status(index, position, unit),
        marks=tuple(markers.on_unit(position, unit)),
        is_withdrawn=position.boxes.get(unit) in ("reserve", "evacuated"),
    )


def _attack_arrows(index: Index, position: Position) -> Iterator[Arrow]:
    """Those of the battle in progress or, between battles, of the whole plan."""
    shown = [position.battle] if position.battle else []
    plan = combat_plan.between_battles(index, position)
    if plan:
        shown = [attack.battle for attack in plan.attacks]
    for battle in shown:
        colour = index.main_nation[battle.side].colour
        for origin in battles.attacking_hexes(position, battle):
            for place in battle.hexes:
                if place in index.board.neighbours[origin]:
                    yield Arrow(origin, place, colour)


def overlays(index: Index, view: View) -> list[Overlay]:
    """Each side's zones of control and supply, and the exits; those most useful to the viewer first."""
    own_side = view.side or ALLIED
    enemy = ENEMY[own_side]
    return [
        _zoc_overlay(index, view.seen, enemy),
        _supply_overlay(index, view.seen, own_side),
        _zoc_overlay(index, view.seen, own_side),
        _supply_overlay(index, view.seen, enemy),
        _overlay(index, "Exits for evacuation", evacuation.exit_hexes(index), ALLIED),
    ]


def _zoc_overlay(index: Index, position: Position, side: Side) -> Overlay:
    title = f"{names.adjective(index, side)} zones of control"
    return _overlay(index, title, units.zoc(index, position, side), side)


def _supply_overlay(index: Index, position: Position, side: Side) -> Overlay:
    nation = index.main_nation[side]
    return _overlay(index, f"{nation.name} supply", supply.supplied_hexes(index, position, nation).any, side)


def _overlay(index: Index, title: str, hexes: Hexes, side: Side) -> Overlay:
    return Overlay(title, frozenset(index.board.hexes(hexes)), side)
