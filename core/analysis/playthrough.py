"""Plays a scenario to its end as its players would, to find what no check of its tables foresees."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any

from maproom.core import computer
from maproom.core.ai.budget import IsTimeUp
from maproom.core.analysis.trial_tables import TrialTables
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, FINISH, AnyGame, Event, Move, Options, Side, verb_of
from maproom.core.engine.match import MOVE_LIMIT
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.validation import Fault, KeyPath
from maproom.core.extensions.campaign import Campaign
from maproom.core.registry import campaign_for, definition_for, game_for, has_campaign, presenter_for

_COMPANION_MOVES = 200  # a companion has no end to play to
_MOST_OPTION_GAMES = 20
_COMPUTER_MOVES = 600  # then its game is finished at random, which is far quicker
_SEARCH_STEPS = 30  # of a level that searches: enough to enter every part of the search
_FINISH_CHANCE = 0.2  # without it, a random player seldom ends a step that has many moves
_ERROR_QUOTED = 70  # characters


class Playthrough:
    """Seeded games of a scenario that has no other faults: with each option, at each level, and as an event."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._is_contest = definition_for(scenario.game).is_contest
        self._sides_with_a_choice: set[Side] = set()
        self.faults: list[Fault] = []
        """Why a game could not be finished. Play stops at the first."""
        self.games = 0
        """How many were finished."""

    def run(self) -> None:
        for trial in self._trials():
            try:
                trial.play()
            except Exception as error:  # whatever it is, a player would have met it
                self.faults.append(trial.fault(error))
                return
            self.games += 1
            self._sides_with_a_choice |= trial.sides_with_a_choice

    def warnings(self) -> Iterator[Fault]:
        """A warning for each side that never had a choice to make."""
        if self.faults or not self._is_contest:
            return
        for number, side in enumerate(self._scenario.sides):
            if side.id not in self._sides_with_a_choice:
                problem = f"the {side.people} never had a move to choose in {self.games} trial games"
                yield Fault(("sides", number), problem, "give them forces or ground to act from")

    def _trials(self) -> Iterator["_Trial"]:
        scenario = self._scenario
        yield _Trial(scenario, "random")
        if self._is_contest:
            yield _Trial(scenario, "cadet")
        for place, options in list(_other_options(scenario))[:_MOST_OPTION_GAMES]:
            if _can_start(scenario, options):
                yield _Trial(scenario, "random", options, place)
        if _offers_event(scenario):
            yield _Trial(scenario, "random", is_event=True)


def _other_options(scenario: Scenario) -> Iterator[tuple[KeyPath, Options]]:
    """Each option's place in the file, with each end of its range that is not its default."""
    for number, option in enumerate(scenario.options):
        for value in sorted({min(option.values), max(option.values)} - {option.default}):
            yield ("options", number), {option.id: value}


def _can_start(scenario: Scenario, options: Options) -> bool:
    """Whether a game may start with these options. Those that don't fit the scenario are refused with the reason."""
    try:
        game_for(scenario, options).opening()
    except MaproomError:
        return False
    except Exception:  # the trial meets it again, and reports it
        return True
    return True


def _offers_event(scenario: Scenario) -> bool:
    if not has_campaign(scenario):
        return False
    try:
        campaign_for(scenario).game.opening()
    except MaproomError:  # the organiser is told why
        return False
    except Exception:  # the trial meets it again, and reports it
        return True
    return True


class _Trial:
    """One game. Every move is played and narrated, but each kind of decision is shown and searched only once."""

    def __init__(
        self,
        scenario: Scenario,
        level: str,
        options: Options | None = None,
        place: KeyPath = ("game",),
        *,
        is_event: bool = False,
    ) -> None:
        self._scenario = scenario
        self._level = level
        self._options = options or {}
        self._place = place
        self._is_event = is_event
        self._random = Random(f"{level}/{self._options}/{is_event}")
        self._verbs_met: set[tuple[Side, str]] = set()
        self._doing = "setting up"
        self._length = 0
        self.sides_with_a_choice: set[Side] = set()

    def fault(self, error: Exception) -> Fault:
        """Says which game failed, where and why."""
        name = "a trial event" if self._is_event else "a trial game"
        for option, value in self._options.items():
            name += f" with {option} = {str(value).lower()}"
        cause = str(error) if isinstance(error, MaproomError) else f"{type(error).__name__}: {error}"
        problem = f"{name} failed at move {self._length + 1}, while {self._doing} ({cause[:_ERROR_QUOTED]})"
        return Fault(self._place, problem, "compare what that step uses with a shipped scenario")

    def play(self) -> None:
        """Raises whatever the game raises, and MaproomError if it is stuck or endless."""
        campaign = campaign_for(self._scenario, self._options) if self._is_event else None
        game = campaign.game if campaign else game_for(self._scenario, self._options)
        self._presenter = presenter_for(game)
        state = game.opening()
        self._doing = "writing the rules pages"
        self._presenter.rulebook()
        is_contest = definition_for(self._scenario.game).is_contest
        while game.to_move(state) is not None:
            if self._length == MOVE_LIMIT:
                raise MaproomError(f"the game shows no sign of ending within the limit of {MOVE_LIMIT:,} moves")
            if self._length == _COMPANION_MOVES and not is_contest:
                return
            state = self._after(game, state, self._choose(game, state, campaign))
            self._length += 1
        self._show_ending(game, state)

    def _choose(self, game: AnyGame, state: Any, campaign: Campaign | None) -> Move:
        self._doing = "listing the legal moves"
        mover = game.to_move(state)
        moves = game.moves(state)
        if mover is None or not moves:
            raise MaproomError(f"{mover} has no legal move, but the game is not over")
        if campaign and campaign.waits_for_tables(state):
            return TrialTables(campaign, self._random, self._note_doing).choose(state, moves)
        if mover == CHANCE:
            return self._random.choices(moves, game.weights(state))[0]
        if len(moves) == 1:
            return moves[0]
        self.sides_with_a_choice.add(mover)
        self._try_new_verbs(game, state, mover, moves)
        if self._level != "random" and self._length < _COMPUTER_MOVES:
            return self._ask(self._level, game, game.view(state, mover), moves)
        if FINISH in moves and self._random.random() < _FINISH_CHANCE:
            return FINISH
        return self._random.choice(moves)

    def _note_doing(self, doing: str) -> None:
        self._doing = doing

    def _after(self, game: AnyGame, state: Any, move: Move) -> Any:
        self._doing = f"playing '{move}'"
        events: list[Event] = []
        state = game.apply(state, move, events.append)
        self._doing = f"reporting '{move}'"
        for event in events:
            if any(event.seen_by(side) for side in game.sides):
                self._presenter.narrate(event)
        return state

    def _try_new_verbs(self, game: AnyGame, state: Any, mover: Side, moves: Sequence[Move]) -> None:
        """If a side has a kind of move for the first time, shows it and asks every computer level."""
        move_by_verb = {verb_of(move): move for move in moves}
        new_moves = [move for verb, move in move_by_verb.items() if (mover, verb) not in self._verbs_met]
        if not new_moves:
            return
        self._verbs_met.update((mover, verb) for verb in move_by_verb)
        view = game.view(state, mover)
        self._doing = f"showing the {mover} side its choices"
        self._show_position(view)
        self._presenter.guide(view)
        self._presenter.ordered(view, moves)
        self._presenter.is_usually_passed(view)
        for move in new_moves:
            self._show_move(view, move)
        if not self._options:
            for level in computer.levels(self._scenario.game):
                self._ask(level, game, view, moves)

    def _ask(self, level: str, game: AnyGame, view: Any, moves: Sequence[Move]) -> Move:
        self._doing = f"the computer ({level}) chose a move"
        bot = computer.bot_for(self._scenario.game, level)
        move = bot(game, view, moves, self._random, _time_up_after(_SEARCH_STEPS))
        if move not in moves:
            raise MaproomError(f"'{move}' is not legal")
        return move

    def _show_position(self, view: Any) -> None:
        self._presenter.scene(view)
        self._presenter.overlays(view)

    def _show_move(self, view: Any, move: Move) -> None:
        self._doing = f"previewing '{move}'"
        words = move.split()
        for length in range(len(words)):
            self._presenter.prompt(view, words[:length])
        self._presenter.label(view, words)
        self._presenter.preview(view, move)
        self._presenter.badge(view, move)
        self._presenter.caution(view, move)

    def _show_ending(self, game: AnyGame, state: Any) -> None:
        self._doing = "showing who won"
        game.result(state)
        for viewer in (None, *game.sides):
            view = game.view(state, viewer)
            self._show_position(view)
            self._presenter.verdict(view)
        self._doing = "describing the map"
        for area in self._presenter.map.areas:
            self._presenter.describe(view, area.id)


def _time_up_after(steps: int) -> IsTimeUp:
    """A limit that counts a search's steps, not seconds, so that the check always gives the same answer."""
    calls = count()
    return lambda: next(calls) >= steps
