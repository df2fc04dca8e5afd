"""How the companion is shown: the seven cards stand where a map would."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Block, Card, Figure, Note, Progress, Scene, Space, Story
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import counted, percent
from maproom.core.engine.game import Event, Move
from maproom.core.games.cataclysm.display import cards, dice_pools, names, narration, panels, rulebook, scene
from maproom.core.games.cataclysm.extensions.companion import battles
from maproom.core.games.cataclysm.extensions.companion.game import Companion
from maproom.core.games.cataclysm.rules import dice, forces, powers, specials, territory
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import ROLES, STABILITY, Position, Role
from maproom.core.games.cataclysm.view import View
from maproom.core.maps.area_map import Area, AreaMap

_GRID = """\
GE GE IT IT JP JP
GE GE IT IT JP JP
FR FR UK UK US US
FR FR UK UK US US
SU SU SU SU SU SU
SU SU SU SU SU SU
"""
_ENTRY_LABELS = {
    "escalate": "Increases commitment",
    "propaganda": "Regains stability",
    "falter": "Fails a stability test",
    "ally": "Allies with…",
    "declare": "Declares war on…",
    "special": "Special action…",
    "posture": "Changes posture…",
    "renounce": "Renounces the treaty",
    "outscore": "GE+IT outscore FR+UK",
    "refit": "Uses its refit",
    "tokyo": "Loses Tokyo",
    "recover": "Doesn't surrender",
    "surrender": "Surrenders",
    "turn": "Next turn",
}
_BATTLE_QUESTIONS = (
    "who has air superiority?",
    "who has more tanks, or carriers?",
    "what is the ground? An invasion of adverse ground is adverse.",
    "what does the defender have?",
    "what is the attacker's modifier, from all else?",
    "what is the defender's penalty, from supply or purges?",
)
"""One for each word of a "battle" move, after its domain."""
_LOSS_ROWS = {1: "1", 2: "2", 3: "3 or more"}


class CompanionPresenter(Presenter[View]):
    """Shows each power as an area of a made-up map, so that the ordinary game screen can be used."""

    marks = ()
    faces = {"3 dice, pool 8": "a power's effectiveness and force pool. The Hand page has all seven cards in full"}

    def __init__(self, game: Companion) -> None:
        self._game = game
        self._index = game.index
        areas = tuple(Area(id=power.id, name=power.name) for power in game.index.scenario.powers)
        self.map = AreaMap(grid=_GRID, areas=areas, named=True)

    def progress(self, view: View) -> Progress:
        return Progress(
            turns=scene.turn_labels(self._index),
            turn=view.seen.turn - 1,
            score=dict.fromkeys(self._game.sides, 0),
            tally=self._war_status(view.seen),
        )

    def _war_status(self, position: Position) -> str:
        if powers.is_global_war(self._index, position):
            return "Global War"
        return "War" if powers.belligerents(position) else "Peace"

    def scene(self, view: View) -> Scene:
        index = self._index
        position = view.seen
        spaces = tuple(
            Space(power.id, power.side, colour=power.colour, lines=tuple(self._status_lines(position, power.id)))
            for power in index.scenario.powers
        )
        return Scene(
            progress=self.progress(view),
            phase=index.years(position.turn),
            spaces=spaces,
            arrows=(),
            spotlight=None,
            fronts=(),
            hand=panels.markers_panel(position),
            panels=(panels.wars_panel(index, position),),
            cards=tuple(cards.power_card(index, position, power, with_holdings=False) for power in POWERS),
        )

    def _status_lines(self, position: Position, power: str) -> Iterator[str]:
        """What is written in a power's area."""
        card = position.cards[power]
        if card.has_surrendered:
            yield "Surrendered"
            return
        effectiveness = powers.effectiveness(self._index, position, power)
        yield powers.level(position, power).name
        yield f"{counted(effectiveness, 'die', 'dice')}, pool {forces.force_pool(self._index, position, power)}"
        yield "Collapsed" if _collapsing_power(position) == power else STABILITY[card.stability]
        # An area has no room for several names, so these are the powers' letters.
        allies = territory.allies(position, power)
        if allies:
            yield f"Ally {' '.join(allies)}"
        if card.enemies:
            yield f"War {' '.join(card.enemies)}"

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        match chosen:
            case ["battle", _domain, *answers]:
                return _BATTLE_QUESTIONS[len(answers)]
        collapsing = _collapsing_power(view.seen)
        if collapsing:
            return f"{self._index.names[collapsing]} has collapsed. Does it surrender?"
        if len(chosen) > 1:
            return "choose which."
        return "pick a power that has acted. Odds and turns are in the list."

    def guide(self, view: View) -> Card:
        return Card(
            "The companion",
            (
                Note(self._index.scenario.about),
                Note("Record only what has succeeded. Undo takes it back."),
                Note("Where the cards are silent it follows our base game, so your rulebook may differ.", "quiet"),
            ),
        )

    def label(self, view: View, words: Sequence[str]) -> str:
        match words:
            case ["battle", domain]:
                return f"Odds: {domain} combat"
            case ["battle", *_, word]:
                return "Militia with resistance" if word == "resistance" else word.capitalize()
            case ["special", _, special]:
                return specials.SPECIALS[special]
            case ["posture", _, posture]:
                return names.posture_rule(posture).name
            case ["ally" | "declare" as verb, _, other_power]:
                return f"{_ENTRY_LABELS[verb].rstrip('…')} {names.short_name(self._index, other_power)}"
        return _ENTRY_LABELS[words[0]]

    def describe(self, view: View, name: str) -> Card:
        card = cards.power_card(self._index, view.seen, name, with_holdings=False)
        figures = tuple(block for block in card.blocks if isinstance(block, Figure))
        return Card(card.title, figures or card.blocks)

    def preview(self, view: View, move: Move) -> Card:
        """A battle's odds; or, for any other move, what the log would say if it were made."""
        verb, *nouns = move.split()
        if verb == "battle":
            return _odds_card(nouns)
        events: list[Event] = []
        self._game.apply(view.seen, move, events.append)
        lines = [self.narrate(event).line for event in events]
        if not lines:
            lines.append(Note("It returns to Wavering." if verb == "recover" else "It is noted."))
        return Card(_ENTRY_LABELS[verb].rstrip("…"), tuple(lines))

    def caution(self, view: View, move: Move) -> str | None:
        return "A surrender takes the power out of the game." if move.startswith("surrender") else None

    def narrate(self, event: Event) -> Story:
        match event:
            case Happened(what="odds"):
                words = event.subject.split()
                domain = words[0]
                card = _odds_card(words)
                return Story(Note(f"{card.title}, in {domain} combat."), card.title, card=card)
            case Happened(what="gains-offensive" | "no-offensive-left", side=str(power)):
                # The number depends on the map, which only the table has.
                text = f"{self._index.names[power]} gains offensives: as we read it, its industry at home."
                return Story(Note(text, side=self._index.ideology[power]), f"{power} gains offensives")
        return replace(narration.narrate(self._index, event), weight="news", spaces=(), concerns=())

    def verdict(self, view: View) -> Card:
        return Card("The war is over", (Note("Count the cubes on the table."),))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)


def _collapsing_power(position: Position) -> str:
    """The power whose collapse is waiting to be settled, or "". No other step of the companion's has a side."""
    return position.agenda[0].side if position.agenda else ""


def _odds_card(words: Sequence[str]) -> Card:
    """The odds of the combat that the words after "battle" describe."""
    pools = battles.dice_pools(words)
    chances = dice.outcomes(pools)
    blocks: list[Block] = [
        Figure("Attacker", (dice_pools.summary(pools.attacker),)),
        Figure("Defender", (dice_pools.summary(pools.defender),)),
        Figure("Losses", ("Att", "Def"), "quiet"),
    ]
    for row, label in _LOSS_ROWS.items():
        blocks.append(Figure(label, tuple(percent(_defeat_chance(chances, role, row)) for role in ROLES)))
    blocks.append(Figure("A tie, 1 each", (percent(chances.get(dice.TIE, 0)),)))
    blocks.append(Note("By our rules for losses, extra sixes, tanks, fortresses and militia.", "quiet"))
    return Card(f"The attacker wins {percent(dice.win_chance(chances))}", tuple(blocks))


def _defeat_chance(chances: Mapping[dice.Losses, float], role: Role, row: int) -> float:
    """The chance that a side is beaten with the losses of one of the _LOSS_ROWS."""
    last_row = max(_LOSS_ROWS)
    return sum(
        chance for result, chance in chances.items() if result != dice.TIE and min(result.of(role), last_row) == row
    )
