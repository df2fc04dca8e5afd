"""The line that says what to do now, and the help behind it."""

from collections.abc import Sequence

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import series
from maproom.core.engine.game import Move
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, planning
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State


def prompt(index: Index, state: State, chosen: Sequence[str]) -> str:
    troop = chosen[1] if len(chosen) > 1 else None
    match state.step:
        case "arrows" if troop:
            return f"choose the area that {troop} attacks."
        case "arrows" if state.mover == GERMAN:
            return "choose a troop to attack with, or finish."
        case "arrows":
            return "choose one troop to attack with, or finish without an attack."
        case "arrival":
            return f"choose where {names.unit(index, index.arrivals[state.turn].troop)} arrives."
        case "schwerpunkt":
            return f"choose a battle for the Schwerpunkt ({index.scenario.battle.schwerpunkt:+d} to your die)."
        case "commit":
            area, _ = battle.seat(state, len(state.committed))
            return f"choose the troop that fights in {names.short_place(index, area)}."
        case "roll":
            area, side = battle.seat(state, len(state.rolls))
            role = "defending" if len(state.rolls) % 2 else "attacking"
            return f"roll a die for the {names.people(index, side)}, {role} {names.short_place(index, area)}."
        case "retreat":
            return f"choose where {troop} retreats." if troop else "choose a beaten troop to retreat."
        case "march" if state.turn == index.scenario.turns and not troop:
            return "no battles remain. Finish, or choose a troop to march."
        case "march":
            return f"choose where {troop} marches." if troop else "choose a troop to march, or finish."
    return "the game is over."


def ordered(index: Index, state: State, moves: Sequence[Move]) -> Sequence[Move]:
    """A commit leads straight to the dice, so a hasty Enter should send the stronger troop."""
    if state.step != "commit":
        return moves
    area, side = battle.seat(state, len(state.committed))
    return sorted(moves, key=lambda move: -battle.force(index, state, area, side, move.split()[1]).total)


def caution(index: Index, state: State, move: Move) -> str | None:
    if move != "done" or state.step != "arrows" or state.mover is None:
        return None
    fought_over = planning.battle_areas(index, state)
    arrows = (each.split() for each in planning.attacks(index, state, state.mover))
    idle = dict.fromkeys(troop for _, troop, area in arrows if area not in fought_over)
    if not idle:
        return None
    return f"{series(idle)} could still attack." if state.mover == GERMAN else "Your arrow is unused."


def guide(index: Index, state: State) -> Card:
    rules = index.scenario
    room = f"An area has room for {rules.planning.room} of your troops."
    dice = "Each side rolls a die and adds one troop's combat value (CV). The attacker needs the higher total."
    dice += " 'Falls 26/36' means that the area falls on 26 of the 36 throws."
    arrows = "Each troop may attack" if state.mover == GERMAN else "One troop, not a fortification, may attack"
    title, *paragraphs = {
        "arrows": (
            "Planning: arrows",
            f"{arrows} a bordering enemy area. It moves there at once, and no longer defends the area it left.",
            f"{dice} A second troop adds nothing, so spread your attacks.",
            "A failed attacker goes back where it came from, if you still hold that.",
        ),
        "arrival": (
            "Planning: an arrival",
            "A new Allied troop must be placed. In a German-held area it attacks; elsewhere it defends.",
        ),
        "schwerpunkt": (
            "Planning: the Schwerpunkt",
            f"Stukas add {rules.battle.schwerpunkt} to the German die in one battle, attacking or defending.",
            "They do most where the area is worth a lot and the odds are near even.",
        ),
        "commit": (
            "Battle: commit a troop",
            f"You have more than one troop in this battle, and only one fights. {dice}",
            "The one that doesn't fight may march afterwards, if you hold the area.",
        ),
        "roll": ("Battle: the dice", dice, "With real dice, roll each die and enter it. A roll can't be undone."),
        "retreat": (
            "Strategic Phase: retreat",
            f"A troop in an enemy-held area must move to a bordering area that you hold. {room}",
            f"A troop with nowhere to go is captured, which gives the enemy {rules.victory.capture_vp} VP.",
        ),
        "march": (
            "Strategic Phase: march",
            f"A troop that didn't fight or fall back may move to a bordering area that you hold. {room}",
            "Stand where next turn's battles will be. An empty area still defends, but adds nothing to its die.",
        ),
        "over": ("The game is over", "You can look over the map and the log, or leave from the menu."),
    }[state.step]
    goal = (
        f"The goal: lead by {rules.victory.levels[-1].lead} VP or more after turn {rules.turns}. "
        f"You score the areas you hold, and {rules.victory.capture_vp} for each troop you capture. "
        f"But the Germans win outright if the Allies have lost {rules.victory.complete_losses} troops, and the "
        f"Germans then hold {series(rules.victory.complete_areas, 'or')}."
    )
    return Card(title, (*(Note(text) for text in paragraphs), Note(goal, "quiet")))
