"""The help page for the present step."""

from maproom.core.display.scene import Card, Note
from maproom.core.engine.english import series, with_article
from maproom.core.games.blitzkrieg.scenario import GERMAN, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State

_HOW_BATTLES_WORK = (
    "Each side rolls a die and adds one troop's combat value (CV). The attacker needs the higher total. "
    "'Falls 26/36' means that the area falls on 26 of the 36 throws."
)


def guide(scenario: BlitzkriegScenario, state: State) -> Card:
    """How the present step works, and then how the game is won."""

    def page(title: str, *paragraphs: str) -> Card:
        notes = [Note(text) for text in paragraphs]
        return Card(title, (*notes, Note(_goal(scenario), "quiet")))

    words = scenario.words
    room = f"An area has room for {scenario.planning.room} of your troops."
    match state.step:
        case "arrows":
            who = "Each troop" if state.mover == GERMAN else "One troop, not a fortification,"
            return page(
                "Planning: arrows",
                f"{who} may attack a bordering enemy area. It moves there at once, and no longer defends the area it "
                "left.",
                f"{_HOW_BATTLES_WORK} A second troop adds nothing, so spread your attacks.",
                "A failed attacker goes back where it came from, if you still hold that.",
            )
        case "arrival":
            return page(
                "Planning: an arrival",
                f"A new {words.allied} troop must be placed. In {with_article(words.german)}-held area it attacks; "
                "elsewhere it defends.",
            )
        case "schwerpunkt":
            return page(
                f"Planning: the {words.schwerpunkt}",
                f"{words.stukas} add {scenario.battle.schwerpunkt} to the {words.german} die in one battle, "
                "attacking or defending.",
                "They do most where the area is worth a lot and the odds are near even.",
            )
        case "commit":
            return page(
                "Battle: commit a troop",
                f"You have more than one troop in this battle, and only one fights. {_HOW_BATTLES_WORK}",
                "The one that doesn't fight may march afterwards, if you hold the area.",
            )
        case "roll":
            return page(
                "Battle: the dice",
                _HOW_BATTLES_WORK,
                "With real dice, roll each die and enter it. A roll can't be undone.",
            )
        case "retreat":
            return page(
                "Strategic Phase: retreat",
                f"A troop in an enemy-held area must move to a bordering area that you hold. {room}",
                f"A troop with nowhere to go is captured, which gives the enemy {scenario.victory.capture_vp} VP.",
            )
        case "march":
            return page(
                "Strategic Phase: march",
                f"A troop that didn't fight or fall back may move to a bordering area that you hold. {room}",
                "Stand where next turn's battles will be. An empty area still defends, but adds nothing to its die.",
            )
        case "over":
            return page("The game is over", "You can look over the map and the log, or leave from the menu.")


def _goal(scenario: BlitzkriegScenario) -> str:
    victory = scenario.victory
    goal = (
        f"The goal: lead by {victory.levels[-1].lead} VP or more after turn {scenario.turns}. "
        f"You score the areas you hold, and {victory.capture_vp} for each troop you capture."
    )
    if not victory.complete_areas:
        return goal
    words = scenario.words
    return (
        f"{goal} But the {words.germans} win outright if, at the end, the {words.allies} have lost "
        f"{victory.complete_losses} troops and the {words.germans} hold {series(victory.complete_areas, 'or')}."
    )
