"""Finished games, and players who are known only by their strength, for tests of the record."""

from functools import cache
from itertools import count
from random import Random

from maproom.core.analysis import matchmaking
from maproom.core.analysis.ratings import expected_share, level_rating, side_advantage
from maproom.core.analysis.record import Record
from maproom.core.analysis.recorded_game import RecordedGame
from maproom.core.engine.match import Match
from support.games import france

_serial = count(1)


def entry(side="german", won=True, **fields):
    """A game of Blitzkrieg France that ended after every earlier entry."""
    number = next(_serial)
    other = "allied" if side == "german" else "german"
    usual = {
        "id": f"game-{number}",
        "ended": number,
        "game": "blitzkrieg",
        "game_name": "Blitzkrieg France",
        "scenario": "blitzkrieg-france",
        "scenario_name": "Blitzkrieg France",
        "seed": 1000 + number,
        "seats": {side: "human", other: "cadet"},
        "peoples": {"german": "Germans", "allied": "Allies"},
        "winner": side if won else other,
        "level": "victory",
        "points": {"german": 300, "allied": 270},
        "opposition": 1200.0,
    }
    return RecordedGame(**usual | fields)


def played_out(match):
    """The match before its last move, and that move. Every move is made at random."""
    random = Random(match.seed)
    while True:
        move = random.choice(match.moves)
        after = match.play(move)
        if after.result:
            return match, move
        match = after


@cache
def nearly_over(seed):
    """As `played_out`, for a printed game in which the player makes the last move."""
    match, move = played_out(Match.begin(france(), seed=seed))
    seats = {side: "human" if side == match.to_move else "cadet" for side in match.game.sides}
    return Match.begin(france(), seed=seed, seats=seats, moves=match.record), move


def finished(seed):
    match, move = nearly_over(seed)
    return match.play(move)


def quick_games(games, play):
    """Yields a newcomer's score in each of so many quick games. `play` gives a contest's score, and its skill."""
    scenario = france().scenario
    entries = []
    for _ in range(games):
        record = Record(entries)
        side = matchmaking.side_in_turn(scenario, record)
        contest = matchmaking.even_contest(scenario, side, record.standing(scenario.game).form.points)
        options = {"grade": contest.grade}
        opposition = level_rating(scenario, options, contest.level) - side_advantage(scenario, options, side)
        score, skill = play(contest)
        draw = {"winner": None} if score == 0.5 else {}
        entries.append(entry(side, score == 1, opposition=opposition, skill=skill, **draw))
        yield score


def player_rated(rating, random):
    """One for `quick_games` who wins just as often as that rating says, and whose luck is never known."""
    scenario = france().scenario

    def play(contest):
        share = expected_share(scenario, {"grade": contest.grade}, contest.seats(scenario), contest.side, rating)
        return float(random.random() < share), None

    return play
