"""What two commanders need to know at their table, and what they choose or roll there."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Figure, Heading, Note
from maproom.core.engine.dice import FACES
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import DIE, MISSION, MISSION_DIE, Question, Terms, d6_entry, describe_d6_table
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.extensions.miniatures.data import Miniatures, Platoon, Shortage
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_PLATOON, _POINTS = "platoon", "points"
_MAGINOT, _MANNED, _UNMANNED = "Maginot Line", "defended", "not used"


class Briefing:
    def __init__(self, index: Index, rules: Miniatures, state: State, area: str, terms: Terms) -> None:
        self._index, self._rules, self._state, self._area, self._terms = index, rules, state, area, terms
        self._attack, self._defence = battle.forces(index, state, state.battles.index(area))
        self._forces = {force.side: force for force in (self._attack, self._defence)}
        origin = state.came_from.get(self._attack.troop or "")
        boundary = [set(border) for border in index.scenario.maginot.boundary]
        crosses = state.turn == 1 or {origin, area} in boundary
        self._line_offered = crosses and any(state.at[troop] == area for troop in state.fortified)
        self._line_manned = self._line_offered and terms.answers.get(_MAGINOT) == _MANNED

    def questions(self) -> Iterator[Question]:
        if self._line_offered:
            yield Question(_MAGINOT, (_MANNED, _UNMANNED))
        if not self._line_manned:
            yield from self._mission_questions()
        for side, force in self._forces.items():
            if platoon := self._platoon(side):
                yield Question(self._label(side, "adds"), (_PLATOON, _POINTS))
                if platoon.by_die and self._answer(side, "adds") == _PLATOON:  # the choice comes before any roll
                    yield Question(self._label(side, "platoon die"), DIE)
            if force.supply:
                yield Question(self._label(side, "supply die"), DIE)

    def mission(self) -> str:
        answers = self._terms.answers
        if self._line_manned:
            return self._rules.fortifications.mission
        if self._terms.missions == "chosen":
            return answers.get(MISSION, "")
        table = self._mission_table()
        return d6_entry(table, answers.get(MISSION_DIE)) if table else ""

    def blocks(self) -> Iterator[Block]:
        index, area = self._index, self._area
        attackers = names.people(index, self._attack.side)
        yield Note(f"The {attackers} attack {names.place(index, area)} ({index.areas[area].vp} VP).", "strong")
        yield Heading("Mission")
        yield from self._mission_notes()
        for side in ENEMY:
            yield Heading(f"{index.scenario.side(side).name} force")
            yield from (Note(text, side=side) for text in self._force_notes(side))
        if self._line_offered and self._terms.answers.get(_MAGINOT) != _UNMANNED:
            yield from self._maginot()

    def _label(self, side: Side, what: str) -> str:
        return f"{self._index.scenario.side(side).name} {what}"

    def _answer(self, side: Side, what: str) -> str | None:
        return self._terms.answers.get(self._label(side, what))

    # The mission

    def _plans(self) -> dict[Side, str]:
        """Empty until both are known."""
        plans = {side: plan for side in ENEMY if (plan := self._answer(side, "plan")) in self._rules.plans and plan}
        return plans if len(plans) == len(ENEMY) else {}

    def _mission_table(self) -> tuple[str, ...]:
        if self._terms.missions == "rolled":
            return self._rules.missions
        return self._rules.missions_for(*plans.values()) if (plans := self._plans()) else ()

    def _mission_questions(self) -> Iterator[Question]:
        rules = self._rules
        if self._terms.missions == "chosen":
            tables = (rules.missions, *(row.missions for row in rules.plan_missions))
            yield Question(MISSION, sorted({mission for table in tables for mission in table}))
            return
        if self._terms.missions == "plans":
            yield from (Question(self._label(side, "plan"), rules.plans) for side in ENEMY)
        if self._mission_table():
            yield Question(MISSION_DIE, DIE)

    def _mission_notes(self) -> Iterator[Note]:
        rules, how = self._rules, self._terms.missions
        if mission := self.mission():
            yield Note(mission, "strong")
        elif how == "chosen":
            yield Note("Agree on one, or ask the organiser.")
        elif table := self._mission_table():
            yield Note(f"Roll a die. {describe_d6_table(table)}.")
        else:
            yield Note(f"Each picks {series(rules.plans, 'or')}, then roll a die. The bolder plan attacks.")
            for row in rules.plan_missions:
                yield Note(
                    f"{' v '.join(row.plans) or 'Equal plans (roll off to attack)'}. {describe_d6_table(row.missions)}."
                )
        if how == "plans" and not self._line_manned and (plans := self._plans()):
            bolder = min(plans, key=lambda side: rules.plans.index(plans[side]))
            equal = len(set(plans.values())) == 1
            yield Note("Roll off to attack." if equal else f"The {self._label(bolder, 'player')} attacks on the table.")

    # The forces

    def _equipped_as(self, side: Side) -> str | None:
        troop = self._forces[side].troop
        moved = troop and self._index.troops[troop].kind == "fortification" and troop not in self._state.fortified
        return self._rules.fortifications.in_the_field if moved else troop

    def _platoon(self, side: Side) -> Platoon | None:
        return next((each for each in self._rules.platoons if self._equipped_as(side) in each.troops), None)

    def _shortage(self, face: int) -> Shortage:
        return next(each for each in self._rules.shortages if face in each.faces)

    def _force_notes(self, side: Side) -> Iterator[str]:
        force, stukas, points = self._forces[side], self._rules.stukas, self._terms.points
        if self._line_manned and side == ALLIED:
            points //= self._rules.fortifications.defender_share
        die = self._answer(side, "supply die") if force.supply else None
        shortage = self._shortage(int(die)) if die and die in DIE else None
        yield self._strength(side, points * shortage.strength // 100 if shortage else points)
        if shortage:
            yield f"Out of supply: {_described(shortage, points)}."
        elif force.supply:
            effects = [_described(self._shortage(face), points) for face in FACES]
            yield f"Out of supply: roll a die. {describe_d6_table(effects)}."
        if side == GERMAN:
            under = self._area == self._state.schwerpunkt
            arrive = f"{stukas.with_schwerpunkt}+, under the Schwerpunkt" if under else f"{stukas.arrive}+"
            yield f"Stukas: {stukas.flight}, arriving on {arrive}. No more may be bought."

    def _strength(self, side: Side, points: int) -> str:
        troop, platoon = self._forces[side].troop, self._platoon(side)
        if troop is None:
            return f"{points} points. No troop is committed."
        name, extra = self._index.troops[troop].name, self._index.troops[self._equipped_as(side) or troop].points
        choice = self._answer(side, "adds")
        if platoon is None or choice == _POINTS:
            return f"{points + extra} points, with {extra} for {name}."
        rolled = d6_entry(platoon.by_die, self._answer(side, "platoon die")) if platoon.by_die else ""
        if platoon.by_die and not (rolled and choice):
            rolled = f"roll a die ({describe_d6_table(platoon.by_die)})"
        unit = ": ".join(filter(None, (platoon.unit, rolled)))
        if choice == _PLATOON:
            return f"{points} points, and from {name}: {unit}."
        return f"{points} points. {name} adds {extra} more or, if you choose it before rolling, {unit}."

    def _maginot(self) -> Iterator[Block]:
        line, attack = self._rules.fortifications, self._terms.points
        total, on_table, lots = attack // line.defender_share, attack // line.on_table_share, attack // line.for_each
        yield Heading(_MAGINOT)
        if not self._line_manned:
            yield Note(f"The Allied player may choose to defend in {line.mission} instead, with:")
        yield Figure("Allied points", (f"{total}: {on_table} on the table, {total - on_table} in reserve",))
        yield Figure("Obstacles", (f"{counted(lots, 'minefield')}, {lots} barbed wire",))
        yield Figure("Fortification points", (str(lots * line.points),))
        yield Note("One pick from each group:")
        yield from (Note(f"{b.group}: {b.name}, {counted(b.cost, 'point')}. {b.profile}") for b in line.bunkers)
        yield from (Note(text, "quiet") for text in line.notes.splitlines())


def _described(shortage: Shortage, points: int) -> str:
    left = f"{points * shortage.strength // 100} points for {points}" * (shortage.strength < 100)
    effect = ", ".join(filter(None, (left, shortage.effect)))
    return f"{shortage.name} ({effect})" if effect else shortage.name
