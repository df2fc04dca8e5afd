"""What two commanders need to know at their table, and what they choose or roll there."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Figure, Heading, Note
from maproom.core.engine.english import counted
from maproom.core.extensions.campaign import Question
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.extensions.miniatures import forces, missions
from maproom.core.games.blitzkrieg.extensions.miniatures.table import (
    MAGINOT_DEFENDED,
    MAGINOT_NOT_USED,
    Table,
)
from maproom.core.games.blitzkrieg.miniatures_scenario import Fortifications
from maproom.core.games.blitzkrieg.scenario import SIDES


def questions(table: Table) -> Iterator[Question]:
    """Every question that applies, answered or not. An answer may add later questions, or remove them."""
    if table.may_defend_maginot:
        yield Question(table.index.words.maginot, (MAGINOT_DEFENDED, MAGINOT_NOT_USED))
    yield from missions.questions(table)
    for side in table.forces:
        yield from forces.questions(table, side)


def blocks(table: Table) -> Iterator[Block]:
    """The briefing: the battle, the mission, the two forces, and the Maginot Line if it may be used."""
    index = table.index
    attackers = names.people(index, table.attack.side)
    vp = index.areas[table.area].vp
    yield Note(f"The {attackers} attack {names.area_name(index, table.area)} ({vp} VP).", "strong")
    yield Heading("Mission")
    yield from missions.notes(table)
    for side in SIDES:
        yield Heading(f"{index.scenario.side(side).name} force")
        for text in forces.paragraphs(table, side):
            yield Note(text, side=side)
    if table.fortifications and table.terms.answers.get(table.index.words.maginot) != MAGINOT_NOT_USED:
        yield from _maginot_blocks(table, table.fortifications)


def _maginot_blocks(table: Table, fortifications: Fortifications) -> Iterator[Block]:
    words = table.index.words
    attacker_points = table.terms.points
    total = attacker_points // fortifications.defender_share
    on_table = attacker_points // fortifications.on_table_share
    allowances = attacker_points // fortifications.for_each
    yield Heading(words.maginot)
    if not table.defends_maginot:
        yield Note(f"The {words.allied} player may choose to defend in {fortifications.mission} instead, with:")
    yield Figure(f"{words.allied} points", (f"{total}: {on_table} on the table, {total - on_table} in reserve",))
    yield Figure("Obstacles", (f"{counted(allowances, 'minefield')}, {allowances} barbed wire",))
    yield Figure("Fortification points", (str(allowances * fortifications.points),))
    yield Note("One pick from each group:")
    for bunker in fortifications.bunkers:
        yield Note(f"{bunker.group}: {bunker.name}, {counted(bunker.cost, 'point')}. {bunker.profile}")
    for text in fortifications.notes.splitlines():
        yield Note(text, "quiet")
