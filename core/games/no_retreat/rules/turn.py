"""The sequence of play, and the steps of it that belong to no other chapter."""

from collections.abc import Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, hands, units, victory
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_ALLIES_FIRST = (ALLIED, GERMAN)
_GERMANY_FIRST = (GERMAN, ALLIED)


def _begin(phase: str, side: Side = "") -> Step:
    return Step("phase", side, subject=(phase,))


def _for_each_side(*names: str) -> list[Step]:
    """These steps for the Allies, and then for Germany."""
    steps = []
    for side in _ALLIES_FIRST:
        steps += [Step(name, side) for name in names]
    return steps


@routine("phase")
def begin_phase(play: Play, step: Step) -> None:
    """Starts the phase that the subject names. The side, if there is one, is the active side."""
    play.position.phase = step.subject[0]
    play.position.active = step.side or None
    play.position.acted = frozenset()


@routine("game-turn")
def game_turn(play: Play, step: Step) -> None:
    """Starts the turn whose number is the count, unless a side has won automatically."""
    position = play.position
    position.turn = step.count
    position.bad_weather = False
    position.effects = frozenset()
    play.tell("turn", number=position.turn)
    winner = victory.automatic_winner(play.index, position)
    if winner:
        victory.end_early(play, winner, "automatic")
        return
    _replace_failed_leaders(play)
    play.then(*_steps_of_turn(play.index, position))


def _replace_failed_leaders(play: Play) -> None:
    position = play.position
    for side in sorted(position.failing):
        position.replaced |= {side}
        leader = units.leader(play.index, position, side)
        play.tell("leader", side, leader.id)
        victory.award(play, GERMAN, leader.vp, "vp-leader", leader.name)
    position.failing = frozenset()


def _steps_of_turn(index: Index, position: Position) -> Iterator[Step]:
    calendar = index.scenario.calendar
    yield _begin("Events")
    if position.turn not in calendar.fair:
        yield Step("weather", GERMAN)
    yield Step("declare", GERMAN)
    yield Step("checks")

    yield _begin("Strategic")
    yield from _for_each_side("allowance")
    yield from _for_each_side("must-plays")
    yield from _for_each_side("keep-to-limits")
    yield Step("strategy", ALLIED, cards.PASSES_TO_END_STRATEGY)
    yield Step("surrender", ALLIED)
    yield from _for_each_side("redraws")

    yield _begin("Organization")
    yield from _for_each_side("organize", "reinforce")

    yield _begin("Deployment")
    yield from _for_each_side("withdraw")

    order = _ALLIES_FIRST if position.turn == 1 and "planned-moves" in position.perks else _GERMANY_FIRST
    for side in order:
        yield Step("player-turn", side)

    if position.turn < calendar.last:
        yield Step("game-turn", count=position.turn + 1)
    else:
        yield _begin("Game over")


@routine("player-turn")
def player_turn(play: Play, step: Step) -> None:
    play.tell("player-turn", step.side)
    play.then(*_steps_of_player_turn(play.index, play.position, step.side))


def _steps_of_player_turn(index: Index, position: Position, side: Side) -> Iterator[Step]:
    yield _begin("Movement", side)
    yield Step("check-supply", side)
    yield Step("movement", side)
    if side == ALLIED:
        yield Step("after-movement", GERMAN)

    yield _begin("Combat", side)
    yield Step("swap-card", side, units.leader(index, position, side).abilities.count("combat-swap"))
    yield Step("open-combat", side)
    yield Step("targets", side)
    yield Step("counterblows", ENEMY[side])
    yield Step("battles", side)

    if side == GERMAN and not index.conservative:
        yield _begin("Blitzkrieg", side)
        yield Step("blitzkrieg", side)

    yield _begin("Reserve", side)
    yield Step("deploy", side)
    yield Step("remove-markers", side)


@routine("allowance")
def draw_allowance(play: Play, step: Step) -> None:
    """A side draws its cards and markers for the turn. One that has failed a check gets no markers."""
    scenario = play.index.scenario
    german_markers, allied_markers = scenario.calendar.markers[play.position.turn - 1]
    markers = allied_markers if step.side == ALLIED else german_markers
    if step.side in play.position.failing:
        markers = 0
    steps = []
    for _ in range(scenario.deck.draw):
        steps += hands.card_steps(step.side)
        if play.index.special.must_play_as_drawn:
            steps.append(Step("must-plays", step.side))
    play.then(*steps, *hands.draw_steps(step.side, markers=markers))


class Surrender(Decision, id="surrender"):
    """The Allies may put Surrender! markers on cities that they hold outside Germany."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if "surrender" not in position.markers[step.side]:
            return []
        held = sorted(place for place, holder in position.cities.items() if holder == step.side)
        return [
            f"surrender {place}" for place in held if not index.is_in_germany(place) and place not in position.surrender
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        hands.spend_marker(play.position, step.side, "surrender")
        if play.index.special.markers_per_hex:
            play.position.surrender |= {place}
        else:
            play.position.surrender |= set(play.index.board.city_at[place].hexes)
        play.tell("surrender", step.side, place=place)
        play.again(step)


@routine("redraws")
def offer_redraws(play: Play, step: Step) -> None:
    """Offers the swaps that a side's leader allows. A step with a count of 0 is passed over."""
    abilities = units.leader(play.index, play.position, step.side).abilities
    play.then(
        Step("swap-card", step.side, abilities.count("staff-work")),
        Step("swap-marker", step.side, abilities.count("auftragstaktik")),
    )


@routine("remove-markers")
def remove_markers(play: Play, step: Step) -> None:
    """At the end of its turn, a side's No Actions markers come off, and so do its enemy's Blitzkrieg markers."""
    own_units = set(play.index.army[step.side])
    play.position.no_actions -= own_units
    play.position.blitzing &= own_units
