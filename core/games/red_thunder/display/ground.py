"""The option `ground` in words: what it does in one battle, and its chapter of the rules."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Note, reconstructed
from maproom.core.engine.english import series
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules.ground import defenders_edge
from maproom.core.games.red_thunder.rules.odds import THROWS, Odds
from maproom.core.games.red_thunder.scenario import Stance
from maproom.core.games.red_thunder.state import Ground


def throws_counted(index: Index, odds: Odds) -> int:
    """What the chances that a player sees are out of.

    With the option, draws are left out. They are fought again, and counting them would hide what winning ties is worth.
    """
    return odds.decided if index.ground_counts else THROWS


def edge_in_battle(index: Index, stance: Stance, ground: Ground) -> str:
    """What a stance does for the die on this ground, such as "+1 in a big city, wins ties"."""
    edge = defenders_edge(index, stance, ground)
    parts = []
    if stance.ground is None:
        parts.append(f"+{edge.bonus}")
    else:
        if ground.big_city and stance.ground.big_city:
            parts.append(f"+{stance.ground.big_city} in a big city")
        if ground.salient and stance.ground.salient:
            parts.append(f"+{stance.ground.salient} v a salient")
    if edge.wins_ties:
        parts.append("wins ties")
    return ", ".join(parts) or "no bonus here"


def stance_rules(index: Index) -> str:
    """A sentence for each stance that the option changes."""
    sentences = []
    for stance in index.stances.values():
        if stance.ground is None:
            continue
        effects = []
        if stance.ground.wins_ties:
            effects.append("wins a tie")
        if stance.ground.big_city:
            effects.append(f"adds {stance.ground.big_city} in a big city")
        if stance.ground.salient:
            effects.append(f"adds {stance.ground.salient} against an attack from a salient")
        sentences.append(f"{stance.name} {series(effects) or 'adds nothing'}.")
    return " ".join(sentences)


def definitions(index: Index) -> str:
    return (
        f"A big city has {index.scenario.big_city_vp} VP or more. "
        "A salient borders at least as many enemy areas as friendly ones."
    )


def chapter(index: Index) -> Iterator[Block]:
    in_play = "It is on in this game." if index.ground_counts else "It is off unless it is chosen."
    yield Note(
        f"The option Ground is our own. {in_play} It changes only the dice that stand in for the tables, so an event "
        "never uses it, and every capture is as printed."
    )
    yield reconstructed(f"In place of a stance's usual bonus to the defender's die: {stance_rules(index)}")
    yield reconstructed(definitions(index))
    yield Note("A drawn game is fought again, so with this option the chances that are shown leave draws out.")
    yield Note(
        "Dig in where that helps your die, and you have more to lose than to gain. Strike back elsewhere, and above "
        "all at a salient. As the attacker, cover your flanks first."
    )
