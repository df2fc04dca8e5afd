"""The computer's levels in the long games: the ladder, the balance, the history table, bad players and thinking time.

`generals:SCENARIO:games=8:only=marshal,history:sides=german:seed=100:seconds=0.25:jobs=2`. Each part is optional.
`games` is for each row, `only` picks from SETS, `seconds` limits each move, and `jobs` is the number of processes.
`duel` plays the marshal against colonels.
"""

import statistics
from collections import Counter
from functools import partial
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from maproom.core.computer import bot_for
from maproom.core.engine.game import FINISH
from maproom.tui.session.garbage import collect_garbage_rarely
from support.self_play import LONG_GAMES, game_of, play_timed, scenarios_named, shared_out

SETS = ("history", "marshal", "colonel", "duel", "bad", "cadet")
GAMES = 12

# The targets. Those that depend on the number of sides are listed by it.
LEAST_SHARE_AGAINST_CADET = {2: 0.75, 3: 0.55}
LEAST_SHARE_OF_A_SIDE = {2: 0.3, 3: 0.2}
MOST_SHARE_OF_BAD_PLAYER = 0.1
LEAST_SHARE_AGAINST_RANDOM = 0.9
SHARES_OF_THE_TIME = {"colonel": 0.2, "marshal": 1}


class Summary(NamedTuple):
    """What is measured of one game."""

    shares: dict
    """Each side's share of the win."""
    leads: dict
    """Each side's points, less those of its best rival."""
    facts: dict
    turn_seconds: dict
    """For each player, what each of its turns took."""


def rows(folder, *arguments):
    name = next((argument for argument in arguments if "=" not in argument), "")
    settings = dict(argument.split("=") for argument in arguments if "=" in argument)
    for scenario in scenarios_named(list(chain(*LONG_GAMES.values())), name):
        for measure, figure, is_met in Trials(scenario, **settings).rows():
            yield f"{scenario}: {measure}", figure, is_met


class Trials:
    def __init__(self, scenario, *, games=GAMES, only="", sides="", seed=0, seconds=0, jobs=1):
        self._scenario = scenario
        self._history = _history_of(scenario)
        self._all_sides = game_of(scenario).sides
        self._sides = _chosen(sides, self._all_sides)
        self._sets = _chosen(only, (*SETS, *_bad_players(scenario))) if only else SETS
        self._seeds = range(int(seed), int(seed) + int(games))
        self._seconds = float(seconds)
        self._jobs = int(jobs)
        self._turn_seconds = {level: [] for level in SHARES_OF_THE_TIME}
        self._played = {}

    def rows(self):
        if "history" in self._sets:
            games = self._between_colonels()
            yield self._balance_row(games)
            yield from self._history_rows(games)
        if "marshal" in self._sets:
            least = LEAST_SHARE_AGAINST_CADET[len(self._all_sides)]
            yield self._contest_row("marshal", "cadet", least=least)
        if "colonel" in self._sets:
            yield self._contest_row("colonel", "cadet", least=1 / len(self._all_sides))
        if "marshal" in self._sets and "colonel" in self._sets:
            yield self._between_row()
        if "duel" in self._sets:
            yield self._contest_row("marshal", "colonel", least=1 / len(self._all_sides))
            yield self._duel_row()
        for player in _bad_players(self._scenario):
            if "bad" in self._sets or player in self._sets:
                yield self._contest_row(player, "marshal", most=MOST_SHARE_OF_BAD_PLAYER)
        if "cadet" in self._sets:
            yield self._contest_row("cadet", "random", least=LEAST_SHARE_AGAINST_RANDOM)
        yield from self._time_rows()

    def _between_colonels(self):
        return self._games(dict.fromkeys(self._all_sides, "colonel"))

    def _by_side(self, player, others):
        """The games in which the player takes each side in turn, from the same seeds."""
        return {side: self._games(dict.fromkeys(self._all_sides, others) | {side: player}) for side in self._sides}

    def _games(self, players):
        """One for each seed. Rows that need the same games share them."""
        key = tuple(players.items())
        if key not in self._played:
            self._played[key] = self._play(players)
        return self._played[key]

    def _play(self, players):
        play = partial(_summary, self._scenario, players, self._seconds)
        games = list(shared_out(play, self._seeds, self._jobs))
        for game in games:
            for level, seconds in self._turn_seconds.items():
                seconds += game.turn_seconds.get(level, [])
        return games

    def _balance_row(self, games):
        shares = {side: statistics.mean(game.shares[side] for game in games) for side in self._all_sides}
        figure = "; ".join(_side_figure(side, games) for side in self._all_sides)
        is_balanced = min(shares.values()) >= LEAST_SHARE_OF_A_SIDE[len(shares)]
        return f"between colonels, {len(games)} games", figure, is_balanced

    def _history_rows(self, games):
        for fact in _facts_of(self._scenario):
            answers = Counter(game.facts[fact.name] for game in games)
            if any(isinstance(answer, str) for answer in answers):
                figure = ", ".join(f"{course} {times}" for course, times in answers.most_common())
                share = max(answers.values()) / len(games)
            else:
                figure = f"{answers[True]} of {len(games)}"
                share = answers[True] / len(games)
            has_target = (fact.least, fact.most) != (0, 1)
            yield fact.name, figure, fact.least <= share <= fact.most if has_target else None

    def _contest_row(self, player, others, least=0, most=1):
        by_side = self._by_side(player, others)
        shares = [game.shares[side] for side, games in by_side.items() for game in games]
        share = statistics.mean(shares)
        sides = "; ".join(_side_figure(side, games) for side, games in by_side.items())
        return f"{player} v {others}, {len(shares)} games", f"{share:.0%}: {sides}", least <= share <= most

    def _between_row(self):
        """Against the cadet, the colonel must win more than its share, and lead by less than the marshal does."""
        colonels = self._by_side("colonel", "cadet")
        margins = _margins(self._by_side("marshal", "cadet"), colonels)
        share = statistics.mean(game.shares[side] for side, games in colonels.items() for game in games)
        is_between = share > 1 / len(self._all_sides) and statistics.mean(margins) > 0
        figure = f"against the cadet, the marshal's lead is {_mean_figure(margins)} on the colonel's"
        return "the colonel lies between", figure, is_between

    def _duel_row(self):
        colonels = dict.fromkeys(self._sides, self._between_colonels())
        margins = _margins(self._by_side("marshal", "colonel"), colonels)
        measure = f"the marshal's margin over the colonel, {len(margins)} seeds"
        return measure, _mean_figure(margins), statistics.mean(margins) > 0

    def _time_rows(self):
        for level, seconds in self._turn_seconds.items():
            if seconds:
                figure = f"{max(seconds):.2f} s; mean {statistics.mean(seconds):.2f} s over {len(seconds)}"
                limit = SHARES_OF_THE_TIME[level] * self._history.SECONDS_A_TURN
                yield f"the {level}'s longest turn", figure, max(seconds) <= limit


def _chosen(names, offered):
    """Those named, between commas; or all, if none is."""
    chosen = names.split(",") if names else offered
    if not set(chosen) <= set(offered):
        raise SystemExit(f"there is no {names}: choose from {', '.join(offered)}")
    return chosen


def _side_figure(side, games):
    """Its wins, and its mean lead in points with the standard error."""
    wins = sum(game.shares[side] for game in games)
    return f"{side} {round(wins, 1):g}, lead {_mean_figure([game.leads[side] for game in games])}"


def _mean_figure(points):
    error = f" ± {statistics.stdev(points) / len(points) ** 0.5:.1f}" if len(points) > 1 else ""
    return f"{statistics.mean(points):+.1f}{error}"


def _margins(tried, usual):
    """For each seed, how much greater a side's lead is in the games tried than in the usual ones, over all sides."""
    by_side = []
    for side, games in tried.items():
        by_side.append([game.leads[side] - other.leads[side] for game, other in zip(games, usual[side], strict=True)])
    return [statistics.mean(gains) for gains in zip(*by_side, strict=True)]


def _history_of(scenario):
    return import_module(f"benchmarks.histories.{game_of(scenario).scenario.game.replace('-', '_')}")


def _facts_of(scenario):
    return [fact for fact in _history_of(scenario).FACTS if fact.scenarios in scenario]


def _bad_players(scenario):
    return {"idle": _never_move, **_history_of(scenario).BAD_PLAYERS}


def _never_move(game, view, moves, random, is_time_up):
    """Passes whenever it may, and leaves the choices that it can't avoid to the cadet."""
    if FINISH in moves:
        return FINISH
    return bot_for(game.scenario.game, "cadet")(game, view, moves, random, is_time_up)


def _summary(scenario, players, seconds, seed):
    collect_garbage_rarely()  # as the program does, or the collector's pauses would count as thinking
    bad_players = _bad_players(scenario)
    bots = {side: bad_players.get(player, player) for side, player in players.items()}
    match, spent = play_timed(scenario, bots, seed, seconds)
    score = match.result.score
    return Summary(
        shares=_shares(match),
        leads={side: score[side] - max(score[rival] for rival in score if rival != side) for side in players},
        facts={fact.name: fact.holds(match) for fact in _facts_of(scenario)},
        turn_seconds=_turn_seconds(match, players, spent, list(_history_of(scenario).turns(match))),
    )


def _shares(match):
    sides = match.game.sides
    if match.result.winner is None:
        return dict.fromkeys(sides, 1 / len(sides))
    return {side: float(side == match.result.winner) for side in sides}


def _turn_seconds(match, players, spent, turns):
    by_turn = Counter()
    for ply, seconds in spent.items():
        by_turn[match.plies[ply].mover, turns[ply]] += seconds
    by_player = {}
    for (side, _), seconds in by_turn.items():
        by_player.setdefault(players[side], []).append(seconds)
    return by_player
