"""Whether Quick game finds an even contest, for players of several strengths."""

from random import Random
from statistics import mean

from maproom.core.analysis.performance import judge
from maproom.core.analysis.recorded_game import Skill
from maproom.core.computer import choose_move
from maproom.core.engine.match import HUMAN, Match
from maproom.core.registry import game_for
from support.games import france
from support.records import player_rated, quick_games

GAMES = 15
EARLY, SETTLED = slice(0, 3), slice(7, GAMES)
RATED_PLAYERS = 200
COMPUTER_PLAYERS = 6


def computer_player(level, random):
    """A computer level in the player's seat, whose games are played out and judged."""
    scenario = france().scenario

    def play(contest):
        game = game_for(scenario, {"grade": contest.grade, "deployment": random.randint(1, 999)})
        match = Match.begin(game, seed=random.getrandbits(32), seats=contest.seats(scenario))
        while match.to_move:
            player = match.seats[match.to_move]
            match = match.play(choose_move(match, level if player == HUMAN else player))
        performance = judge(match)
        return performance.result(contest.side), Skill.of(performance, contest.side)

    return play


def row(name, players, tolerance):
    careers = [list(quick_games(GAMES, player)) for player in players]
    early, settled = (mean(score for career in careers for score in career[games]) for games in (EARLY, SETTLED))
    figure = f"{early:.0%} in games 1 to 3, {settled:.0%} in games 8 to {GAMES}"
    return f"Quick game's wins for {name}", figure, abs(settled - 0.5) <= tolerance


def rows(folder, only=""):
    random = Random(0)
    if only in "rated":
        for rating in (1100, 1300, 1500, 1700):
            yield row(f"a player rated {rating}", [player_rated(rating, random)] * RATED_PLAYERS, 0.08)
    for level in ("random", "cadet", "marshal"):
        if only in level:
            yield row(f"the {level} level", [computer_player(level, random)] * COMPUTER_PLAYERS, 0.15)
