"""The line that says what to do now, and the help behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import series
from maproom.core.games.red_thunder.display import ground
from maproom.core.games.red_thunder.display.names import side_name
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import pins
from maproom.core.games.red_thunder.scenario import ENEMY
from maproom.core.games.red_thunder.state import Battle, State, Step


class _Guide(NamedTuple):
    title: str
    text: str


_GUIDES = {
    "tables": _Guide("At the tables", "The map waits for a game to start, or for a result."),
    "initiative": _Guide("The roll for the arrow", "One die decides who attacks. Later pins favour the Pact less."),
    "arrow": _Guide(
        "The arrow",
        "Attack from a friendly area into a bordering enemy one. A win takes it, and the Pact then takes one more "
        "beside it. If you lose, the defender may take the area you came from, so attack from cheap ground.",
    ),
    "stance": _Guide(
        "The defender's stance",
        "A counterattack is likelier to take the attacker's area if you win.",
    ),
    "battle": _Guide(
        "The battle", "Each side rolls a die. The higher wins the pin; after a draw it is played for again."
    ),
    "bonus": _Guide(
        "The Pact's extra area", "After a winning attack the Pact may take an enemy area beside the target."
    ),
    "counterattack": _Guide(
        "The counterattack", "The defender has won, and rolls to take the area the attack came from."
    ),
    "over": _Guide("The campaign is over", "You can look over the map and the log, or leave from the menu."),
}
_STEPS_ON_GROUND = ("arrow", "stance", "battle")


def prompt(index: Index, state: State, chosen: Sequence[str]) -> str:
    """What the mover should do next, given the words of a move that they have chosen so far."""
    if state.step == "arrow":
        if len(chosen) > 1:
            origin = chosen[1]
            return f"choose the area that {origin} attacks."
        return "choose an area to attack from."
    if state.step == "initiative":
        needed = index.blocks[pins.next_free(state)].pact_arrow
        return f"roll for the arrow. It is the Pact's on {needed}+."
    if state.current:
        return _battle_prompt(index, state, state.current)
    if state.step == "over":
        return "the game is over."
    return "games are open at the tables."


def _battle_prompt(index: Index, state: State, battle: Battle) -> str:
    if state.step == "stance":
        return f"choose how to defend {battle.target} against {battle.origin}."
    if state.step == "bonus":
        return f"take one more area beside {battle.target}, or finish."
    if state.step == "counterattack":
        needed = index.stance_of(battle).captures
        return f"pin {battle.pin}: the defender rolls to take {battle.origin}, on {needed}+."
    roller = ENEMY[battle.attacker] if state.attack_die else battle.attacker
    return f"roll a die for the {index.scenario.side(roller).people}."


def guide(index: Index, step: Step) -> Card:
    """Help for a step, and a reminder of how to win."""
    title, text = _GUIDES[step]
    # A side's bands are listed from the highest down, so its lowest is the one that stays.
    lowest_bands = {band.side: band.vp for band in index.scenario.bands}
    needs = series(f"{side_name(index, side)} needs {vp}" for side, vp in lowest_bands.items())
    goal = f"The goal: VP, once all {len(index.blocks)} pins are won. {needs}."
    if step == "stance" and not index.at_tables:
        text += " With dice, the panel shows each stance's chance of winning."
    notes = [Note(text)]
    if index.ground_counts and step in _STEPS_ON_GROUND:
        notes.append(Note(f"{ground.stance_rules(index)} {ground.definitions(index)}"))
    return Card(title, (*notes, Note(goal, "quiet")))
