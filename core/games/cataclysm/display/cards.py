"""The power cards. The companion shows them too."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, forces, powers, stability, territory
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import STABILITY, Position, kind_of

_AWAITED_MARKERS = ("lend-lease", "railroad")
"""These are on a card before they are in force, because the lack of each is a rule too."""
_COUNTER_STEPS = ("drawn", "played")
_LOST_BY_COLLAPSE = ("long-knives", "duce")


def power_card(index: Index, position: Position, power: str, *, with_holdings: bool = True) -> Card:
    """A power's whole card. Its holdings are the lines that depend on the map and the cup."""
    card = position.cards[power]
    title = index.names[power]
    if card.has_surrendered:
        return Card(title, (Note("It has surrendered."),))

    blocks: list[Block] = [Figure("Stability", (STABILITY[card.stability],))]
    blocks += _commitment_track(index, position, power)
    blocks += [Note(f"{relation}.") for relation in _relations(index, position, power)]
    if with_holdings:
        blocks += _holdings(index, position, power)
    blocks.append(Note(f"It provokes {names.short_names(index, index.powers[power].provokes)}.", "quiet"))
    for rule in _special_rules(position, power):
        blocks.append(Note(f"{rule.name}: {rule.text}", side=index.ideology[power]))
    if index.powers[power].history:
        blocks.append(Note(f"In history: {index.powers[power].history}", "quiet"))
    return Card(title, tuple(blocks))


def summary(index: Index, position: Position, power: str) -> Card:
    """A power's card in a few lines."""
    card = position.cards[power]
    dice_rolled = counted(powers.effectiveness(index, position, power), "die", "dice")
    pool = f"{_units_built(index, position, power)}/{forces.force_pool(index, position, power)}"
    blocks: list[Block] = [
        Figure(powers.level(position, power).name, (STABILITY[card.stability],), side=index.ideology[power]),
        Figure(f"Rolls {dice_rolled}", (f"pool {pool}",)),
    ]
    if card.reserve:
        blocks.append(Figure("Reserve", (names.brief_kind(kind_of(card.reserve)),)))
    blocks += [Note(relation) for relation in _relations(index, position, power)]
    if power == SU:
        blocks.append(Note(names.POSTURES[position.posture].name, "quiet"))
    return Card(index.names[power], tuple(blocks))


def _units_built(index: Index, position: Position, power: str) -> int:
    """With the unit that the power has drawn or taken from its reserve, which is in no heap until it is placed."""
    waiting = [step.subject[0] for step in position.agenda if step.name in _COUNTER_STEPS and step.side == power]
    return forces.units_built(index, position, power).total() + sum(kind in forces.ARM for kind in waiting)


def _relations(index: Index, position: Position, power: str) -> list[str]:
    """A line for a power's allies and one for its enemies, if it has any."""
    allies = territory.allies(position, power)
    enemies = position.cards[power].enemies
    lines = []
    if allies:
        lines.append(f"Allied to {names.short_names(index, allies)}")
    if enemies:
        lines.append(f"At war with {names.short_names(index, enemies)}")
    return lines


def _special_rules(position: Position, power: str) -> list[names.SpecialRule]:
    """The special rules that apply to a power now."""
    rules = []
    for marker, rule in names.MARKERS.items():
        if marker in position.markers:
            rules.append(rule)
        elif marker in _AWAITED_MARKERS:
            rules.append(rule._replace(name=f"{rule.name}, not yet"))
    for trait, rule in names.TRAITS.items():
        has_lapsed = trait in _LOST_BY_COLLAPSE and position.cards[power].collapsed
        if not has_lapsed:
            rules.append(rule)
    rules.append(names.POSTURES[position.posture])
    return [rule for rule in rules if power in rule.powers]


def _commitment_track(index: Index, position: Position, power: str) -> Iterator[Figure]:
    printed = index.powers[power]
    yield Figure("", ("Dice", "Pool", "Rate"), "quiet")
    for commitment, level in powers.LEVELS.items():
        figures = (
            str(printed.effectiveness_at(commitment)),
            str(printed.force_pool_at(commitment)),
            str(level.rate),
        )
        if commitment == position.cards[power].commitment:
            yield Figure(f"►{level.name}", figures, "strong")
        else:
            yield Figure(f" {level.name}", figures, "quiet")


def _holdings(index: Index, position: Position, power: str) -> Iterator[Block]:
    reserve = position.cards[power].reserve
    flags = powers.in_stock(index, position, power, "flag")
    offensives = powers.in_stock(index, position, power, "offensive")
    yield Figure("Units built", (str(_units_built(index, position, power)),))
    yield Figure("Flags and offensives in stock", (f"{flags} and {offensives}",))
    yield Figure("Industry", (str(territory.industry(index, position, power)),))
    yield Figure("Surrender threshold", (str(stability.surrender_threshold(index, position, power)),))
    yield Figure("Reserve", (names.KINDS[kind_of(reserve)] if reserve else "empty",))

    crossing = tuple(unit for unit, _ in position.crossing)
    arriving = [names.KINDS[kind] for kind in counters.kinds_of(power, position.track + crossing)]
    if arriving:
        yield Note(f"Next turn: {', '.join(arriving)}.")
    if power == US and position.bomb_turn:
        yield Figure("Atomic bomb", (_bomb_status(position),))


def _bomb_status(position: Position) -> str:
    match position.bomb:
        case "unknown":
            return f"from turn {position.bomb_turn}"
        case "available":
            return "can be built"
        case "built":
            return "in the cup"
        case "ready":
            return "ready"
