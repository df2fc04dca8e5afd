"""The outline of the game, and what is special to each setup."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Heading, Note, Rule, interpreted, printed, reconstructed
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.setup import announced_perks, plans_for
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, SIDES, Deal

_MARKER_ORIGINS = {"cup": "drawn from their cup", "staff": "drawn from their staff's", "chosen": "of their choice"}


def outline(index: Index) -> Iterator[Block]:
    calendar = index.scenario.calendar
    yield Note(
        "This is an unofficial adaptation of No Retreat! The French & Polish Fronts. We had its playbook, with its "
        "setups and examples of play, but not its rules, maps, counters, cards or tables, so we rebuilt those."
    )
    yield printed(
        "A turn has checks, then a Strategic Phase of draws and cards, then Organization and Deployment. Each side in "
        "turn, Germany first, then traces supply, moves, fights and places its Reserve."
    )
    if index.conservative:
        yield printed(
            "The designer's conservative variant: nobody uses the Mobile table or a Secret Plan, and a Blitzkrieg! "
            "marker has its effect only if a card calls for it."
        )
        yield reconstructed("None of our cards does, so those markers only pay for cards.")
    else:
        yield interpreted("Only Germany has a Blitzkrieg Phase, after its combat.")
    length = f"The game runs from turn {calendar.first} to {calendar.last}."
    yield printed(length) if index.special.running_score else reconstructed(length)
    yield printed("Bad weather bars air cards.")
    fair_turns = series(str(turn) for turn in calendar.fair) or "none"
    yield reconstructed(f"A roll of 1 brings it for the turn. The turns with no roll: {fair_turns}.")
    yield reconstructed("The map, most dates and allowances, most units, and where they all start.")
    yield printed("A unit has one or two steps. With Weak Attack, it attacks with 1 SP less.")
    yield interpreted("Armour and motorised units are mobile. Minor nations have Weak Attack.")
    yield reconstructed(
        "Most units of 4 SP or more have two steps. A reduced unit has 1 SP less, and no unit has less than 1."
    )


def setup(index: Index) -> Iterator[Block]:
    deals = index.scenario.setup
    yield printed(f"{_deal_text(index, GERMAN, deals.german)} {_deal_text(index, ALLIED, deals.allied)}")
    yield printed("A must-play card in the opening draw does nothing, and is replaced.")
    yield from _placement(index)
    yield from _special_rules(index)
    if index.scenario.deck.alternate:
        yield from _alternate_events(index)
    if index.special.comintern:
        yield from _comintern(index)
    if index.scenario.setup.neutrals or index.ussr:
        yield from _neutrals(index)
    if index.has_plans:
        yield Heading("Secret Plans")
        yield from _plans(index)


def _deal_text(index: Index, side: Side, deal: Deal) -> str:
    cards = counted(deal.keep, "card")
    if deal.keep < deal.cards:
        cards += f", chosen from {deal.cards},"
    markers = f"{counted(deal.markers, 'marker')} {_MARKER_ORIGINS[deal.markers_from]}"
    return f"The {names.people(index, side)} start with {cards} and {markers}."


def _placement(index: Index) -> Iterator[Rule]:
    deals = index.scenario.setup
    if not deals.leeway:
        yield reconstructed("Each unit starts in a fixed hex.")
        return
    if deals.allies_spread:
        yield printed("The Allies set up first, with at most one field unit and one fort in a hex.")
    yield reconstructed(
        f"We place every unit. Its owner may move it up to {deals.leeway} hexes from there, in its home country."
    )
    if deals.free_deployment:
        yield printed("A German unit may instead go anywhere in Germany, with or beside a unit of its own army.")
    if deals.german_reserve and deals.reserve_any_kind:
        yield printed(f"Up to {deals.german_reserve} German units may start in the Reserve.")
    elif deals.german_reserve:
        yield printed("Germany may start mobile units in the Reserve, beyond its usual limit.")


def _special_rules(index: Index) -> Iterator[Rule]:
    special = index.special
    deals = index.scenario.setup
    if deals.event_vp:
        yield printed(f"Germany starts with {deals.event_vp} VP, besides those of its cities.")
    for city in index.board.cities:
        if city.id in deals.surrender:
            yield printed(f"{city.name} starts with a Surrender! marker.")
    if special.allies_fail_on:
        yield printed(f"The Allies fail a sudden-death check on turn {special.allies_fail_on}, whatever the total.")
    if special.no_organization_on:
        yield printed(f"No unit is improved or rebuilt on turn {special.no_organization_on}.")
    if not index.scenario.stance.face_up:
        yield interpreted("The stance marker starts face down, as in the example of play. The setup says face up.")
    if special.one_step:
        yield printed("Every unit starts on its weaker side, and only a card restores it.")
    if special.no_staff_markers:
        yield printed("There are no OKH or GQG markers.")


def _alternate_events(index: Index) -> Iterator[Rule]:
    if not index.special.alternate_events:
        yield printed("Alternate Event cards serve only as discards.")
    elif index.special.alternate_setup:
        yield printed("Alternate Events can change the setup, and Czechoslovakia Not Invaded most of all.")
        yield interpreted("One in an opening hand may be played before the armies are placed, or kept for later.")
    cards = series(str(card) for card in index.scenario.deck.alternate)
    yield reconstructed(f"The Alternate Events are cards {cards}. The playbook names one, and gives no effect.")


def _comintern(index: Index) -> Iterator[Rule]:
    yield printed(
        "The Allies command the Soviets, whose infantry stays at home. Germans may attack them and enter the USSR."
    )
    if index.special.soviets_pass_through:
        yield printed("A German-held city that a Soviet unit enters or passes through is nobody's.")
        yield reconstructed("A Soviet move or advance goes by whichever route passes through the most such cities.")
    else:
        yield interpreted("A German-held city that a Soviet unit stops in is nobody's.")
    yield printed("Poles can't move into the USSR. Its border gives them limited supply and an exit.")
    yield interpreted("A Pole on that border with no other retreat is destroyed, and does not surrender.")
    yield printed("Neither stance card can be kept past the coming Strategic Phase, and each earns a new draw.")
    yield interpreted("They may be dealt in the opening draw.")


def _neutrals(index: Index) -> Iterator[Rule]:
    if index.scenario.setup.neutrals:
        yield printed(
            "Germany must declare war on a neutral, at the start of a turn, before it enters or attacks it. Until "
            "then the Allies may move that nation's units at home."
        )
        yield interpreted(
            "Neutrals exert no zone of control. No other unit enters their country, or traces through it."
        )
    if index.ussr:
        yield interpreted(
            "Soviet units neither move, attack nor exert a zone of control until their stance has reached Invasion."
        )
    if index.ussr and not index.special.comintern:
        yield interpreted("Germany commands them. Nobody else enters the USSR, or attacks into it from Poland.")


def _plans(index: Index) -> Iterator[Rule]:
    if index.scenario.setup.german.plans:
        yield printed("Each side draws one, in secret, from a short list. The draw is final.")
    else:
        yield printed(
            "Germany draws one openly and one secretly, and keeps either. The Allies draw one secretly. If it is "
            "French Initiative, they may reveal it to gain Tank Doctrine, and draw again. If they draw and reveal it "
            "again, they gain the Initiative too, and choose any plan."
        )
        yield reconstructed(
            "Tank Doctrine allows the Mobile table in spite of Obsolete Methods. The Initiative is an extra Target "
            "each turn."
        )
    yield printed(
        "A plan sets goals for certain turns, which score at the end. Planned Moves lets the Allies go first."
    )
    yield reconstructed(
        "That is on turn 1 only. With Ardennes Surprise, forest is clear to Germany on turns 1 and 2. Both are "
        "announced once the armies are placed. A goal is checked as its turn opens."
    )
    for side in SIDES:
        for plan in plans_for(index, side):
            text = f"{names.adjective(index, side)} plan {plan}, {names.plan_text(index, plan)}"
            for perk in announced_perks(index, plan):
                text += f" It gives {names.perk_name(perk)}."
            yield reconstructed(text)
