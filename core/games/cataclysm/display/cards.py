"""The power cards, and the panels that sum them up. The companion shows them too."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted, series
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import cup, forces, powers, stability, territory
from maproom.core.games.cataclysm.scenario import COMMITMENTS, POWERS, SU
from maproom.core.games.cataclysm.state import CRISIS, STABILITY, Marker, Position, kind_of

_SHORT = ("Civ", "Rearm", "Mob", "Total", "Exh")
_TO_COME: tuple[Marker, ...] = ("lend-lease", "railroad")  # the lack of each is a rule too
_SHAKEN = ("", "Wav.", "Unst.")
_CLIPPED = {"": "-", "offensive": "off.", "upgrade": "upg.", "fortress": "fort", "logistics": "log."}


def _held(reserve: str | None) -> str:
    kind = kind_of(reserve or "")
    return _CLIPPED.get(kind, kind)


def in_force(position: Position, power: str) -> list[names.Special]:
    card = position.cards[power]
    awaited = [names.MARKERS[marker] for marker in _TO_COME if marker not in position.markers]
    lapsed = {"long-knives": card.collapsed, "duce": card.collapsed}
    found = [special for marker, special in names.MARKERS.items() if marker in position.markers or marker in _TO_COME]
    found += (special for trait, special in names.TRAITS.items() if not lapsed.get(trait))
    found = [each._replace(name=f"{each.name}, not yet") if each in awaited else each for each in found]
    return [each for each in (*found, names.POSTURES[position.posture]) if power in each.powers]


def relations(position: Position, power: str) -> list[str]:
    allies, enemies = (
        [each for each in territory.friends(position, power) if each != power],
        position.cards[power].enemies,
    )
    return [f"{what} {' '.join(whom)}" for what, whom in (("Allied to", allies), ("At war with", enemies)) if whom]


def commitment_track(index: Index, position: Position, power: str) -> Iterator[Figure]:
    info = index.powers[power]
    yield Figure("", ("Eff", "Pool", "Rate"), "quiet")
    for number, commitment in enumerate(COMMITMENTS):
        here, ratio = commitment == position.cards[power].commitment, powers.LEVELS[commitment].ratio
        figures = str(info.effectiveness[number]), str(info.force_pool[number]), f"{ratio[0]}:{ratio[1]}"
        yield Figure(f"{'►' if here else ' '}{_SHORT[number]}", figures, "strong" if here else "quiet")


def power_card(index: Index, position: Position, power: str, *, on_map: bool = True) -> Card:
    card, title = position.cards[power], f"{index.names[power]} ({power})"
    if card.final_score is not None:
        return Card(title, (Note("It has surrendered."),))
    blocks: list[Block] = [Figure("Stability", (STABILITY[card.stability],)), *commitment_track(index, position, power)]
    blocks += (Note(f"{each}.") for each in relations(position, power))
    if on_map:
        blocks += _holdings(index, position, power)
    blocks.append(Note(f"It provokes {' '.join(index.powers[power].provokes)}.", "quiet"))
    blocks += (Note(f"{each.name}: {each.text}", side=index.ideology[power]) for each in in_force(position, power))
    return Card(title, tuple(blocks))


def _holdings(index: Index, position: Position, power: str) -> Iterator[Block]:
    card = position.cards[power]
    left = (str(powers.markers_left(index, position, power, kind)) for kind in ("flag", "offensive"))
    yield Figure("Units built", (str(forces.in_pool(position, power).total()),))
    yield Figure("Flags and offensives in stock", (" and ".join(left),))
    yield Figure("Industry", (str(territory.industry(index, position, power)),))
    yield Figure("Surrender threshold", (str(stability.threshold(index, position, power)),))
    yield Figure("Reserve", (names.KINDS[kind_of(card.reserve)] if card.reserve else "empty",))
    if coming := [
        names.KINDS[kind_of(each)]
        for each in (*position.track, *(u for u, _ in position.crossing))
        if each.startswith(power)
    ]:
        yield Note(f"Next turn: {', '.join(coming)}.")
    if power == "US" and position.bomb_turn:
        told = {
            "unknown": f"from turn {position.bomb_turn}",
            "available": "can be built",
            "built": "in the cup",
            "ready": "ready",
        }
        yield Figure("Atomic bomb", (told[position.bomb],))


def summary(index: Index, position: Position, power: str) -> Card:
    """The card in a few lines."""
    card = position.cards[power]
    pool = f"{forces.in_pool(position, power).total()}/{forces.force_pool(index, position, power)}"
    blocks: list[Block] = [
        Figure(powers.level(position, power).name, (STABILITY[card.stability],), side=index.ideology[power]),
        Figure(f"Rolls {counted(powers.effectiveness(index, position, power), 'die', 'dice')}", (f"pool {pool}",)),
        *[Figure("Reserve", (kind_of(card.reserve or ""),))] * bool(card.reserve),
        *(Note(each) for each in relations(position, power)),
    ]
    return Card(index.names[power], (*blocks, *[Note(names.POSTURES[position.posture].name, "quiet")] * (power == SU)))


def roll_call(index: Index, position: Position) -> Card:
    points, rows = territory.points(index, position), list[Figure]()
    for power, card in position.cards.items():
        level, reserve = _SHORT[COMMITMENTS.index(card.commitment)], _held(card.reserve)
        state = (level, _SHAKEN[card.stability], reserve) if card.final_score is None else ("out", "", "")
        rows.append(Figure(power, (*state, str(points[power])), side=index.ideology[power]))
    return Card("Powers, reserves, VP", tuple(rows))


def the_cup(position: Position) -> Card:
    held = Counter(each[:2] for each in position.cup if each != CRISIS)
    return Card(
        f"The cup: {len(position.cup)}",
        (
            Note(
                " ".join(f"{power}\N{NO-BREAK SPACE}{held[power]}" for power in POWERS if held[power])
                or "No power's counters."
            ),
            *[Note(f"{counted(cup.compulsory(position), 'marker')} to the turn's end.", "quiet")]
            * (position.phase == "Action"),
        ),
    )


def alignments(index: Index, position: Position) -> Card:
    blocs = {"+".join(territory.friends(position, power)): power for power in territory.in_play(position)}
    lines = []
    for number, (bloc, power) in enumerate(blocs.items()):
        wars = [other for other, each in [*blocs.items()][number:] if each in position.cards[power].enemies]
        if wars or ("+" in bloc and not position.cards[power].enemies):
            lines.append(Note(f"{bloc} v {series(wars)}" if wars else f"{bloc}, allied", side=index.ideology[power]))
    return Card("Wars and alliances", tuple(lines or [Note("None.", "quiet")]))


def markers(position: Position) -> Card:
    shared = ("status-quo", "stresa", "rhineland", "naval-treaty", "trade", "lend-lease", "railroad")
    found = [
        special.name for marker, special in names.MARKERS.items() if marker in position.markers and marker in shared
    ]
    return Card("In force", (Note(f"{', '.join([*found, names.POSTURES[position.posture].name])}."),))
