"""A table's mission. By the tournament's terms it is chosen, rolled, or rolled on the row for two Battle Plans."""

from collections.abc import Iterator

from maproom.core.display.scene import Note
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.extensions.campaign import DIE_OPTIONS, MISSION, MISSION_DIE, Question, d6_entry, describe_d6_table
from maproom.core.games.blitzkrieg.extensions.miniatures.table import Table
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES

_PLAN_TOPIC = "plan"


def mission(table: Table) -> str:
    """The mission's name, or "" if it is not settled yet."""
    answers = table.terms.answers
    if table.fortifications and table.defends_maginot:
        return table.fortifications.mission
    if table.terms.missions == "chosen":
        return answers.get(MISSION, "")
    missions = _missions_by_die(table)
    return d6_entry(missions, answers.get(MISSION_DIE)) if missions else ""


def questions(table: Table) -> Iterator[Question]:
    """What the players must choose or roll to settle the mission."""
    if table.defends_maginot:
        return
    if table.terms.missions == "chosen":
        every_mission = set(table.rules.missions)
        for row in table.rules.plan_missions:
            every_mission.update(row.missions)
        yield Question(MISSION, sorted(every_mission))
        return
    if table.terms.missions == "plans":
        for side in SIDES:
            yield Question(table.label(side, _PLAN_TOPIC), table.rules.plans)
    if _missions_by_die(table):
        yield Question(MISSION_DIE, DIE_OPTIONS)


def notes(table: Table) -> Iterator[Note]:
    """The mission or how to settle it and, with Battle Plans, who attacks on the table."""
    settled = mission(table)
    missions = _missions_by_die(table)
    if settled:
        yield Note(settled, "strong")
    elif table.terms.missions == "chosen":
        yield Note("Agree on one, or ask the organiser.")
    elif missions:
        yield Note(f"Roll a die. {describe_d6_table(missions)}.")
    else:
        yield Note(f"Each picks {series(table.rules.plans, 'or')}, then roll a die. The bolder plan attacks.")
        for row in table.rules.plan_missions:
            pairing = " v ".join(row.plans) or "Equal plans (roll off to attack)"
            yield Note(f"{pairing}. {describe_d6_table(row.missions)}.")
    plans = _battle_plans(table)
    if plans and table.terms.missions == "plans" and not table.defends_maginot:
        yield _attacker_note(table, plans)


def _attacker_note(table: Table, plans: dict[Side, str]) -> Note:
    if plans[GERMAN] == plans[ALLIED]:
        return Note("Roll off to attack.")
    bolder = min(plans, key=lambda side: table.rules.plans.index(plans[side]))
    return Note(f"The {table.index.scenario.side(bolder).name} player attacks on the table.")


def _battle_plans(table: Table) -> dict[Side, str]:
    """Each side's Battle Plan. It is empty until both are known."""
    plans = {}
    for side in SIDES:
        plan = table.answer(side, _PLAN_TOPIC)
        if plan is None or plan not in table.rules.plans:
            return {}
        plans[side] = plan
    return plans


def _missions_by_die(table: Table) -> tuple[str, ...]:
    """The mission for each face of the die. It is empty while that depends on a plan that is not known."""
    if table.terms.missions == "rolled":
        return table.rules.missions
    plans = _battle_plans(table)
    return table.rules.missions_for(plans[GERMAN], plans[ALLIED]) if plans else ()
