"""What our own options do, in words: their chapter of the rules, and their part of the briefing."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Heading, Note, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.engine.game import Options
from maproom.core.engine.scenario import SideInfo
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.scenario import (
    DEPLOYMENT,
    GERMAN,
    GRADE,
    HANDICAP,
    LOW_LUCK,
    TURN_ZERO,
    BlitzkriegScenario,
    Grade,
    Handicap,
    TurnZero,
    Words,
)

_LOW_LUCK = (
    "Each battle keeps its usual chance, but a side's wins in a turn always come within one of the number expected. "
    "With battles at 72%, 58% and 42%, which add up to 1.72, the {germans} win one or two: "
    "never none, and never three."
)
_HOW_LOW_LUCK_WORKS = (
    "The {german} chances are laid end to end in the order of battles, and marked at every 100% from a random start. "
    "The {germans} win the battles that have a mark, and Maproom weights the dice to agree. "
    "So real dice can't be used."
)
_LOW_LUCK_ODDS = (
    "A battle's odds, in a preview or a report, are its chance before any of the turn's dice. "
    "The chances that a troop is captured or cut off allow for low luck."
)


def briefing(game: GeneralsWargame, side: SideInfo | None) -> Iterator[Block]:
    """A side's briefing, and then the options, by name so that it all fits a page. With no side, only the latter."""
    scenario = game.index.scenario
    options = game.options
    if side:
        yield from map(Note, _side_briefing(side, game.unvaried, scenario).splitlines())
    chosen = []
    if options.get(DEPLOYMENT) and scenario.deployments:
        line_ups = scenario.deployments.line_ups(options[DEPLOYMENT]) or ()
        yield Note(f"Deployment {options[DEPLOYMENT]}: {' v '.join(line_up.plan.name for line_up in line_ups)}.")
        chosen.append("the deployment")
    if options.get(GRADE):
        chosen.append(f"grade {options[GRADE]}")
    if options.get(LOW_LUCK):
        chosen.append("low luck")
    if options.get(TURN_ZERO):
        chosen.append("turn 0")
    if chosen:
        yield Note(f"Our own, and explained in the rules: {series(chosen)}.", "quiet")


def _side_briefing(side: SideInfo, unvaried: BlitzkriegScenario, played: BlitzkriegScenario) -> str:
    """The scenario's own text. If options or fewer turns change the side's arrows, it is corrected, or added to."""
    usual = _arrows_sentence(side, unvaried, unvaried.planning.allied_arrow_turns)
    turns_played = tuple(turn for turn in played.planning.allied_arrow_turns if turn <= played.turns)
    actual = _arrows_sentence(side, played, turns_played)
    if usual == actual or usual in side.briefing:
        return side.briefing.replace(usual, actual)
    return f"{side.briefing}\n{actual}"


def _arrows_sentence(side: SideInfo, scenario: BlitzkriegScenario, turns: tuple[int, ...]) -> str:
    if side.id == GERMAN:
        return "Turn 1's are under way." if scenario.opening.schwerpunkt else "You plan turn 1's too."
    return f"You may make one attack, an arrow, on {_turns(turns)}." if turns else "You make no attack."


def chapter(scenario: BlitzkriegScenario, options: Options) -> Card:
    """The rules of each option that the scenario offers. The other chapters have the figures that are in force."""
    words = scenario.words
    blocks: list[Block] = [Note("Every option is our own. With none, the rules are the booklet's.")]
    if GRADE in options and scenario.grades:
        blocks += _grade_rules(scenario, options[GRADE])
    if DEPLOYMENT in options and scenario.deployments:
        blocks += _deployment_rules(scenario, options[DEPLOYMENT])
    if LOW_LUCK in options:
        blocks.append(Heading("Low luck: on in this game" if options[LOW_LUCK] else "Low luck"))
        for text in (_LOW_LUCK, _HOW_LOW_LUCK_WORKS, _LOW_LUCK_ODDS):
            blocks.append(reconstructed(text.format(german=words.german, germans=words.germans)))
    if HANDICAP in options and scenario.handicap:
        blocks.append(Heading("Handicap: on in this game" if options[HANDICAP] else "Handicap"))
        blocks.append(reconstructed(_handicap_rule(words, scenario.handicap)))
    if TURN_ZERO in options and scenario.turn_zero:
        blocks.append(Heading("Turn 0: on in this game" if options[TURN_ZERO] else "Turn 0"))
        blocks += _turn_zero_rules(words, scenario.turn_zero)
    return Card("Options", tuple(blocks))


def _grade_rules(scenario: BlitzkriegScenario, chosen: int) -> Iterator[Block]:
    yield Heading(f"Grade: {chosen} in this game" if chosen else "Grade")
    yield Note(f"Each grade is a what-if that helps the {scenario.words.allies}, and has those before it too.")
    for number, grade in enumerate(scenario.grades, start=1):
        yield reconstructed(f"{number}. {grade.name}: {'; '.join(_effects(scenario.words, grade))}. {grade.history}")


def _effects(words: Words, grade: Grade) -> Iterator[str]:
    for troop in grade.troops:
        joins = f"starts in {troop.start}" if troop.start else "joins the game"
        yield f"{troop.id} ({troop.name}, CV {troop.cv}) {joins}"
    for name, area in grade.starts.items():
        yield f"{name} starts in {area}"
    for name, cv in grade.cv.items():
        yield f"{name} has CV {cv}"
    for arrival in grade.arrivals:
        yield f"{arrival.troop} arrives on turn {arrival.turn} in {series(arrival.areas, 'or')}"
    for name in grade.staying:
        yield f"{name} stays after its turn, and needs room"
    if grade.allied_arrow_turns:
        yield f"the {words.allies} also have an arrow on {_turns(grade.allied_arrow_turns)}"
    for nation, areas in grade.sources.items():
        yield f"{nation.capitalize()} supply also comes from {series(areas)}"
    if grade.barred:
        yield f"the {words.manstein} also bars {series(grade.barred)}"


def _deployment_rules(scenario: BlitzkriegScenario, chosen: int) -> Iterator[Block]:
    yield Heading(f"Deployment: {chosen} in this game" if chosen else "Deployment")
    yield reconstructed(
        "Deployment 0 is the printed opening. In each of the others, both sides follow another plan: their troops "
        "start elsewhere, and the front may differ by an area or two. No attack is under way, so turn 1 is planned "
        "like any other. A number always gives the same opening."
    )
    if chosen:
        yield Note(scenario.explain(DEPLOYMENT, chosen))


def _handicap_rule(words: Words, handicap: Handicap) -> str:
    changes = [f"{troop} has CV {cv}" for troop, cv in handicap.cv.items()]
    if handicap.allied_arrow_turns:
        changes.append(f"the {words.allies} have an arrow on {_turns(handicap.allied_arrow_turns)}")
    return f"{'; '.join(changes)}. It can't be used with a grade."


def _turn_zero_rules(words: Words, turn_zero: TurnZero) -> Iterator[Block]:
    yield printed("A short turn 0 may be added, for the small nations that have no troop in the campaign.")
    if turn_zero.about:
        yield Note(turn_zero.about)
    areas = series(dict.fromkeys(troop.start for troop in turn_zero.troops if troop.start))
    yield reconstructed(
        f"The booklet gives it no rules, so these are ours. The {words.allies} start with {areas}, and only turn 0's "
        f"troops are on the map. The {words.germans} place the {words.schwerpunkt}, and the battles are fought as "
        "usual. Those troops then leave for good, and none counts as lost. Turn 1 is set up as usual, but the "
        f"{words.allies} keep any area that they held."
    )
    troops = (f"{troop.id} ({troop.name}, CV {troop.cv}) in {troop.start}" for troop in turn_zero.troops)
    yield reconstructed(f"Its troops: {'; '.join(troops)}.")


def _turns(turns: tuple[int, ...]) -> str:
    word = "turn" if len(turns) == 1 else "turns"
    return f"{word} {series(map(str, turns))}"
