"""The power cards, and the panels that sum them up. The companion shows them too."""

from collections import Counter
from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted, series
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Box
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


def in_force(now: Position, power: str) -> list[names.Special]:
    card = now.cards[power]
    awaited = [names.MARKERS[marker] for marker in _TO_COME if marker not in now.markers]
    lapsed = {"long-knives": card.collapsed, "duce": card.collapsed}
    found = [special for marker, special in names.MARKERS.items() if marker in now.markers or marker in _TO_COME]
    found += (special for trait, special in names.TRAITS.items() if not lapsed.get(trait))
    found = [each._replace(name=f"{each.name}, not yet") if each in awaited else each for each in found]
    return [each for each in (*found, names.POSTURES[now.posture]) if power in each.powers]


def relations(now: Position, power: str) -> list[str]:
    allies, enemies = [each for each in territory.friends(now, power) if each != power], now.cards[power].enemies
    return [f"{what} {' '.join(whom)}" for what, whom in (("Allied to", allies), ("At war with", enemies)) if whom]


def commitment_track(box: Box, now: Position, power: str) -> Iterator[Figure]:
    info = box.powers[power]
    yield Figure("", ("Eff", "Pool", "Rate"), "quiet")
    for index, commitment in enumerate(COMMITMENTS):
        here, ratio = commitment == now.cards[power].commitment, powers.LEVELS[commitment].ratio
        figures = str(info.effectiveness[index]), str(info.force_pool[index]), f"{ratio[0]}:{ratio[1]}"
        yield Figure(f"{'►' if here else ' '}{_SHORT[index]}", figures, "strong" if here else "quiet")


def power_card(box: Box, now: Position, power: str, *, on_map: bool = True) -> Card:
    card, title = now.cards[power], f"{box.names[power]} ({power})"
    if card.final_score is not None:
        return Card(title, (Note("It has surrendered."),))
    blocks: list[Block] = [Figure("Stability", (STABILITY[card.stability],)), *commitment_track(box, now, power)]
    blocks += (Note(f"{each}.") for each in relations(now, power))
    if on_map:
        blocks += _holdings(box, now, power)
    blocks.append(Note(f"It provokes {' '.join(box.powers[power].provokes)}.", "quiet"))
    blocks += (Note(f"{each.name}: {each.text}", side=box.ideology[power]) for each in in_force(now, power))
    return Card(title, tuple(blocks))


def _holdings(box: Box, now: Position, power: str) -> Iterator[Block]:
    card = now.cards[power]
    left = (str(powers.markers_left(box, now, power, kind)) for kind in ("flag", "offensive"))
    yield Figure("Units built", (str(forces.in_pool(now, power).total()),))
    yield Figure("Flags and offensives in stock", (" and ".join(left),))
    yield Figure("Industry", (str(territory.industry(box, now, power)),))
    yield Figure("Surrender threshold", (str(stability.threshold(box, now, power)),))
    yield Figure("Reserve", (names.KINDS[kind_of(card.reserve)] if card.reserve else "empty",))
    if coming := [
        names.KINDS[kind_of(each)] for each in (*now.track, *(u for u, _ in now.crossing)) if each.startswith(power)
    ]:
        yield Note(f"Next turn: {', '.join(coming)}.")
    if power == "US" and now.bomb_turn:
        told = {
            "unknown": f"from turn {now.bomb_turn}",
            "available": "can be built",
            "built": "in the cup",
            "ready": "ready",
        }
        yield Figure("Atomic bomb", (told[now.bomb],))


def summary(box: Box, now: Position, power: str) -> Card:
    """The card in a few lines."""
    card = now.cards[power]
    pool = f"{forces.in_pool(now, power).total()}/{forces.force_pool(box, now, power)}"
    blocks: list[Block] = [
        Figure(powers.level(now, power).name, (STABILITY[card.stability],), side=box.ideology[power]),
        Figure(f"Rolls {counted(powers.effectiveness(box, now, power), 'die', 'dice')}", (f"pool {pool}",)),
        *[Figure("Reserve", (kind_of(card.reserve or ""),))] * bool(card.reserve),
        *(Note(each) for each in relations(now, power)),
    ]
    return Card(box.names[power], (*blocks, *[Note(names.POSTURES[now.posture].name, "quiet")] * (power == SU)))


def roll_call(box: Box, now: Position) -> Card:
    points, rows = territory.points(box, now), list[Figure]()
    for power, card in now.cards.items():
        level, reserve = _SHORT[COMMITMENTS.index(card.commitment)], _held(card.reserve)
        state = (level, _SHAKEN[card.stability], reserve) if card.final_score is None else ("out", "", "")
        rows.append(Figure(power, (*state, str(points[power])), side=box.ideology[power]))
    return Card("Powers, reserves, VP", tuple(rows))


def the_cup(now: Position) -> Card:
    held = Counter(each[:2] for each in now.cup if each != CRISIS)
    return Card(
        f"The cup: {len(now.cup)}",
        (
            Note(
                " ".join(f"{power}\N{NO-BREAK SPACE}{held[power]}" for power in POWERS if held[power])
                or "No power's counters."
            ),
            *[Note(f"{counted(cup.compulsory(now), 'marker')} to the turn's end.", "quiet")] * (now.phase == "Action"),
        ),
    )


def alignments(box: Box, now: Position) -> Card:
    blocs = {"+".join(territory.friends(now, power)): power for power in territory.in_play(now)}
    lines = []
    for index, (bloc, power) in enumerate(blocs.items()):
        wars = [other for other, each in [*blocs.items()][index:] if each in now.cards[power].enemies]
        if wars or ("+" in bloc and not now.cards[power].enemies):
            lines.append(Note(f"{bloc} v {series(wars)}" if wars else f"{bloc}, allied", side=box.ideology[power]))
    return Card("Wars and alliances", tuple(lines or [Note("None.", "quiet")]))


def markers(now: Position) -> Card:
    shared = ("status-quo", "stresa", "rhineland", "naval-treaty", "trade", "lend-lease", "railroad")
    found = [special.name for marker, special in names.MARKERS.items() if marker in now.markers and marker in shared]
    return Card("In force", (Note(f"{', '.join([*found, names.POSTURES[now.posture].name])}."),))
