"""How the companion is shown: the seven cards stand where a map would."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.display.presenter import Presenter
from maproom.core.display.scene import Block, Card, Figure, Note, Progress, Scene, Space, Story
from maproom.core.engine.agenda import Happened
from maproom.core.engine.english import percent
from maproom.core.engine.game import Event, Move
from maproom.core.games.cataclysm.display import cards, names, narration, previews, rulebook
from maproom.core.games.cataclysm.extensions.companion.game import Companion, battle_hands
from maproom.core.games.cataclysm.rules import dice, forces, powers, specials, territory
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import ROLES, STABILITY, Position
from maproom.core.games.cataclysm.view import View
from maproom.core.maps.area_map import Area, AreaMap

_GRID = "".join(f"{row}\n" * 2 for row in ("GE GE IT IT JP JP", "FR FR UK UK US US", "SU SU SU SU SU SU"))
_ENTRIES = {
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
_QUESTIONS = (
    "who has air superiority?",
    "who has more tanks, or carriers?",
    "what is the ground? An invasion of adverse ground is adverse.",
    "what does the defender have?",
    "what is the attacker's modifier, from all else?",
    "what is the defender's penalty, from supply or purges?",
)


class CompanionPresenter(Presenter[View]):
    marks = ()
    faces = {"Eff 3, pool 8": "a power's effectiveness and force pool. The Hand page has all seven cards in full"}

    def __init__(self, game: Companion) -> None:
        self._game, self._index = game, game.index
        areas = tuple(Area(id=power.id, name=power.name) for power in game.index.scenario.powers)
        self.map = AreaMap(grid=_GRID, areas=areas, named=True)

    def progress(self, view: View) -> Progress:
        index, position = self._index, view.seen
        at_war = any(card.enemies for card in position.cards.values())
        return Progress(
            turns=tuple(map(str, range(1, index.scenario.turns + 1))),
            turn=position.turn - 1,
            score=dict.fromkeys(self._game.sides, 0),
            tally="Global War" if powers.is_global_war(index, position) else "War" if at_war else "Peace",
        )

    def scene(self, view: View) -> Scene:
        index, position = self._index, view.seen
        return Scene(
            progress=self.progress(view),
            phase=index.years(position.turn),
            spaces=tuple(
                Space(p.id, p.side, colour=p.colour, lines=tuple(self._lines(position, p.id)))
                for p in index.scenario.powers
            ),
            arrows=(),
            spotlight=None,
            fronts=(),
            hand=cards.markers(position),
            panels=(cards.alignments(index, position),),
            cards=tuple(cards.power_card(index, position, power, on_map=False) for power in POWERS),
        )

    def _lines(self, position: Position, power: str) -> Iterator[str]:
        index, card = self._index, position.cards[power]
        if power not in territory.in_play(position):
            yield "Surrendered"
            return
        yield powers.level(position, power).name
        yield f"Eff {powers.effectiveness(index, position, power)}, pool {forces.force_pool(index, position, power)}"
        yield "Collapsed" if position.agenda and position.agenda[0].side == power else STABILITY[card.stability]
        yield from (
            each.replace("At war with", "War").replace("Allied to", "Ally") for each in cards.relations(position, power)
        )

    def prompt(self, view: View, chosen: Sequence[str]) -> str:
        if "battle" in chosen[:1] and chosen[1:]:
            return _QUESTIONS[len(chosen) - 2]
        if view.seen.agenda and view.seen.agenda[0].side:
            return f"{self._index.names[view.seen.agenda[0].side]} has collapsed. Does it surrender?"
        return "choose which." if chosen[1:] else "pick a power that has acted. Odds and turns are in the list."

    def guide(self, view: View) -> Card:
        return Card(
            "The companion",
            (Note(self._index.scenario.about), Note("Record only what has succeeded. Undo takes it back.")),
        )

    def label(self, view: View, words: Sequence[str]) -> str:
        match words:
            case ["battle", domain]:
                return f"Odds: {domain} combat"
            case ["battle", *_, word]:
                return "Militia with resistance" if word == "resistance" else word.capitalize()
            case [_, _, word]:
                return self._index.names.get(word) or specials.SPECIALS.get(word) or names.posture(word).name
        return _ENTRIES[words[0]]

    def describe(self, view: View, name: str) -> Card:
        card = cards.power_card(self._index, view.seen, name, on_map=False)
        return Card(card.title, tuple(each for each in card.blocks if isinstance(each, Figure)) or card.blocks)

    def preview(self, view: View, move: Move) -> Card:
        """Whatever the rules would say of it."""
        verb, *nouns = move.split()
        if verb == "battle":
            return _odds(nouns)
        events: list[Event] = []
        self._game.apply(view.seen, move, events.append)
        lines = [story.line for story in map(self.narrate, events)] or [
            Note("It returns to Wavering." if verb == "recover" else "It is noted.")
        ]
        return Card(_ENTRIES[verb].rstrip("…"), tuple(lines))

    def caution(self, view: View, move: Move) -> str | None:
        return "A surrender takes the power out of the game." if move.startswith("surrender") else None

    def narrate(self, event: Event) -> Story:
        match event:
            case Happened("odds", _, subject):
                card = _odds(subject.split())
                return Story(Note(f"{card.title}, in {subject.split()[0]} combat."), card.title, card=card)
            case Happened("gains-offensive" | "no-offensive-left", str(power)):
                told = Note(
                    f"{self._index.names[power]} gains as many offensives as it has industry at home.",
                    side=self._index.ideology[power],
                )
                return Story(told, f"{power} gains offensives")
        return replace(narration.narrate(self._index, event), weight="news", spaces=(), concerns=())

    def verdict(self, view: View) -> Card:
        return Card("The war is over", (Note("Count the cubes on the table."),))

    def rulebook(self) -> Sequence[Card]:
        return rulebook.rulebook(self._index)


def _odds(words: Sequence[str]) -> Card:
    hands = battle_hands(words)
    chances = dice.outcomes(*hands)
    blocks: list[Block] = [
        Figure(role.capitalize(), (previews.rolled(h),)) for role, h in zip(ROLES, hands, strict=True)
    ]
    blocks.append(Figure("Losses", ("Att", "Def"), "quiet"))
    for least, label in ((1, "1"), (2, "2"), (3, "3 or more")):
        shares = (sum(c for each, c in chances.items() if min(each[n], 3) == least and not all(each)) for n in (0, 1))
        blocks.append(Figure(label, tuple(map(percent, shares))))
    blocks.append(Figure("A tie, 1 each", (percent(chances.get((1, 1), 0)),)))
    return Card(f"The attacker wins {percent(sum(c for (mine, _), c in chances.items() if not mine))}", tuple(blocks))
