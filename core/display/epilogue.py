"""The story that a scenario tells of how a game has ended."""

from maproom.core.display.scene import Note
from maproom.core.engine.match import Match


def epilogue(match: Match) -> list[Note]:
    """One note, which says whether it is history. There is none until the end, or if the outcome has no story."""
    result = match.result
    if result is None:
        return []
    for story in match.game.scenario.epilogues:
        if story.winner == result.winner and story.level in (None, result.level):
            lead_in = "As in history" if story.historical else "An imagined outcome"
            return [Note(f"{lead_in}: {' '.join(story.text.split())}")]
    return []
