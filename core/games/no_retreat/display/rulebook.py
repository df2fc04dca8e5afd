"""The rules in Maproom's own words, each with its source. The figures come from the scenario."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Heading, Note, Rule, interpreted, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import CardHalf
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import victory
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS
from maproom.core.games.no_retreat.scenario import GERMAN, SIDES


def rulebook(index: Index) -> list[Card]:
    """A card for each chapter."""
    chapters = {
        "Outline": _outline,
        "Moving": _moving,
        "Supply": _supply,
        "Combat": _combat,
        "Tables": _tables,
        "Cards": _cards,
        "Victory": _victory,
    }
    return [Card(title, tuple(chapter(index))) for title, chapter in chapters.items()]


def _outline(index: Index) -> Iterator[Block]:
    calendar = index.scenario.calendar
    yield Note(
        "This is an unofficial adaptation of No Retreat! The French & Polish Fronts. We had its playbook, with its "
        "setups and examples of play, but not its rules, maps, counters, cards or tables, so we rebuilt those."
    )
    yield printed(
        "A turn has checks, then a Strategic Phase of draws and cards, Organization and Deployment. Then each side, "
        "Germany first, traces supply, moves, fights and places its Reserve. Germany also has a Blitzkrieg Phase."
    )
    yield reconstructed(
        f"The game runs from turn {calendar.first} to {calendar.last}. On most turns a roll of 1 brings bad weather."
    )
    yield reconstructed("The map, most dates and allowances, most units, and where they all start.")
    yield printed("A unit has one or two steps. Armour and motorised units are mobile. Weak Attack is 1 SP less.")
    yield reconstructed(
        "A unit of 4 SP or more has two steps, and loses 1 SP when reduced. Minor nations attack weakly, and "
        "the Dutch and Swiss never leave home."
    )
    yield from _special_rules(index)


def _special_rules(index: Index) -> Iterator[Rule]:
    """The rules that only some setups have."""
    special = index.special
    setup = index.scenario.setup
    if setup.german.plans:
        yield printed("Each side draws one of the plans that it really weighed.")
    elif setup.plans:
        yield printed("Plans are secret. Germany draws one openly and one secretly, and keeps either.")
    if special.allies_fail_on:
        yield printed(f"The Allies fail turn {special.allies_fail_on}'s check, with no Organization then.")
    if special.markers_per_hex:
        yield printed("Each hex of Paris needs its own Surrender! marker.")
    if special.markers_stay:
        yield printed("Surrender! markers stay for the final score.")
    if special.one_step:
        yield printed("Every unit starts on its weaker side, and only a card restores it.")
    if special.no_staff_markers:
        yield printed("There are no OKH or GQG markers.")
    if setup.neutrals:
        yield printed("Germany must declare war on a neutral before it enters or attacks it.")
    if not special.alternate_events:
        yield printed("Alternate Event cards serve only as discards.")
    if special.comintern:
        yield printed(
            "The Allies command the Soviets, whose infantry stays at home. A city that they take is nobody's. "
            "The Soviet border gives Poles limited supply and an exit. A total above 0 rises a level."
        )
    if setup.plans:
        yield reconstructed("Planned Moves and Ardennes Surprise are announced once both armies are placed.")
    if setup.neutrals or index.ussr:
        yield interpreted(
            "Neutrals, and Soviets before their Invasion, exert no zone of control. No Allied unit enters a neutral."
        )


def _moving(index: Index) -> Iterator[Block]:
    yield interpreted("A unit's zone of control is the six hexes round it. To enter an enemy's ends the move.")
    yield printed("It costs 1 MP more. A weak zone, as cavalry has, costs that but stops nobody.")
    yield printed("Infantry can't step from zone to zone. If it ends in one after more than a hex, it gets No Actions.")
    yield interpreted("A mobile unit may step from zone to zone, but only into a friendly stack.")
    yield printed("No Actions allows every unit in its hex one hex of movement, and no attack, until its turn ends.")
    yield reconstructed("A unit keeps No Actions when it moves, and shares it with any stack that it joins.")
    yield interpreted(
        f"A hex holds {index.limits.stacking} units and one that stacks freely. British and French never share one."
    )
    yield reconstructed("No move may end overstacked, even for a moment. A move of one hex is always affordable.")
    yield reconstructed(
        "A city belongs to the last side to stop in it. Of the terrain chart, only some rows are printed."
    )
    yield Figure("Terrain", ("MP", "Shift", "Armour", "Mobile", "Source"), "quiet")
    for terrain in index.scenario.terrain:
        mobile_mp, other_mp = terrain.mp
        armour = "yes" if terrain.armour else "no"
        mobile = "yes" if terrain.mobile else "no"
        yield Figure(terrain.name, (f"{mobile_mp}/{other_mp}", str(terrain.shift), armour, mobile, terrain.source))


def _supply(index: Index) -> Iterator[Block]:
    limits = index.limits
    yield printed("Germans trace supply to Germany; Allies to their map edges or, as limited supply, to a port.")
    yield interpreted("Enemy units block a path, and so do their zones, except where a friendly unit stands.")
    yield reconstructed(
        f"Both sides check at the start of each side's turn. A unit with no supply has no zone of control and "
        f"{limits.unsupplied_mp} MP at most, and gives attackers {limits.unsupplied_shift:+d}. A minor may trace to "
        "a home city."
    )
    yield printed("Improving, rebuilding, withdrawing, evacuating and Counterblows are paid for with discards.")
    yield reconstructed("Each costs one, and a panzer two to improve. Improving and withdrawing need full supply.")
    yield printed(
        f"The Reserve holds {limits.reserve}. Units leave it in or beside a friendly city, outside enemy zones."
    )
    yield printed(
        "Allied units on an exit edge or by a port may roll to evacuate; the British only from British Control."
    )
    yield reconstructed(f"They need {limits.evacuation}+. With Dynamo in the port, it is free and certain.")


def _combat(index: Index) -> Iterator[Block]:
    limits = index.limits
    yield printed(
        f"The active side marks its Targets: Germany has {limits.german_targets} markers, the Allies "
        f"{limits.allied_targets}, and minor allies {limits.brown_targets} more. The enemy may then put Counterblows "
        "on his own hexes. Those must be attacked, and lose their terrain shifts. One battle may cover several marked "
        "hexes."
    )
    yield reconstructed(
        "A unit attacks once, and must be beside every hex of its battle. No battle may leave a Counterblow "
        "unanswerable."
    )
    yield printed(
        "The Mobile table allows one attacker that isn't mobile, if terrain and leader do. Otherwise use Prepared."
    )
    yield interpreted("A fort is attacked on Fortress. Round the odds down to a column, then shift it.")
    yield printed(
        "Armour gives +1 against infantry: panzers not on Prepared. A river counts if every attacker crosses it."
    )
    yield printed("The Allies commit cards and markers first. A counterattack has no terrain shifts.")
    yield reconstructed(
        "A retreat goes steadily away, as near to supply as it can. A unit with no path, or no supply, surrenders."
    )
    yield printed("Attackers may advance into the hex that they win, and mobile ones one further if terrain allows.")
    yield printed(
        "Blitzkrieg!: one hex's panzers advance a hex, or assault at +1. They can then be attacked only on Mobile."
    )
    yield Figure("Result", ("Effect",), "quiet")
    for result, meaning in RESULTS.items():
        yield Figure(result, (meaning,))


def _tables(index: Index) -> Iterator[Block]:
    yield printed("The results marked *.")
    yield reconstructed("All the rest, to fit the playbook's remarks. The Allies read Mobile DS as DR.")
    for table in index.scenario.tables:
        yield Heading(table.name)
        yield Figure("Die", COLUMNS, "quiet")
        for die, row in enumerate(table.rows, 1):
            yield Figure(str(die), tuple(row.split()))


def _cards(index: Index) -> Iterator[Block]:
    deck = index.scenario.deck
    yield printed(
        f"Each side draws {deck.draw} cards a turn from one deck, and uses its own half of each. It draws Initiative "
        "Markers from its own cup, to pay for cards or for their own effect. Its leader limits how many of each "
        "it keeps."
    )
    yield reconstructed("How many there are of each marker, most costs, and most leaders' limits.")
    for marker in index.scenario.markers:
        if any(marker.german) or any(marker.allied):
            yield Note(f"{marker.name} {marker.text}")
    for leader in index.scenario.leaders:
        yield Note(f"{leader.name}: {leader.markers} markers, {leader.cards} cards.", side=leader.side)
    for side in SIDES:
        yield Heading(f"{names.adjective(index, side)} halves")
        yield from _card_list(index, side)


def _card_list(index: Index, side: Side) -> Iterator[Rule]:
    """Each of a side's halves once, with the numbers of the cards that have it."""
    cards_with: dict[CardHalf, list[str]] = {}
    for card, half in index.halves[side].items():
        cards_with.setdefault(half, []).append(card)
    for half, cards in cards_with.items():
        text = names.card_text(index, side, half)
        yield Rule(half.source, f"{half.name} ({', '.join(cards)}; {names.card_cost(half)}). {text}")


def _victory(index: Index) -> Iterator[Block]:
    rules = index.scenario.victory
    stance = index.scenario.stance
    yield printed(f"One total measures German success. An Allied unit that surrenders adds {rules.surrendered}.")
    yield interpreted(
        f"A captured city adds {rules.minor_city}, or {rules.major_city} a hex if major. A German surrender takes 1 "
        "off."
    )
    when = "at once" if index.special.running_score else "at the end"
    yield reconstructed(
        f"A German city in Allied hands is {rules.german_city}. Each evacuation ({rules.evacuated}) and destroyed "
        f"panzer ({rules.panzer_destroyed}) counts {when}. A plan's goal is worth {rules.goal}."
    )
    yield printed(
        f"While the total is over {stance.threshold}, the {stance.name} stance turns face up, then moves on a box."
    )
    boxes = series(f"{box.name} {box.vp}" for box in stance.boxes)
    yield reconstructed(f"It is checked from turn {stance.from_turn}, and scores at the end: {boxes}.")
    checks = [f"turn {check.turn}, {check.floor} to {check.ceiling}" for check in index.scenario.calendar.checks]
    if checks:
        yield printed(
            "Sudden death: the Allies fail above the ceiling, and Germany below the floor. A first failure costs a "
            "turn's markers, No Actions on two dice of hexes, and the leader. A second loses the game if the capital, "
            "or Germany, is entered."
        )
        yield reconstructed(f"The checks: {series(checks)}.")
    levels = series(f"{level.vp} {names.adjective(index, level.side)} {level.name}" for level in rules.levels[1:])
    source = printed if index.special.running_score else reconstructed
    yield source(f"Germany wins with {victory.total_to_win(index)}. The levels start at {levels}.")
    if rules.automatic:
        yield reconstructed(
            f"A turn that opens at {rules.automatic[-1]} is won by the {names.people(index, GERMAN)}; at "
            f"{rules.automatic[0]}, lost."
        )
