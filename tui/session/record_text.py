"""How a player's record reads, on the screen and in lines."""

from collections.abc import Sequence
from datetime import datetime

from maproom.core.analysis.record import RATED_MARKS, Record, RecordRow, Standing, Streak
from maproom.core.analysis.recorded_game import DRAW, LOSS, WIN, RecordedGame, game_id
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Options
from maproom.core.engine.match import Match
from maproom.core.engine.user_text import printable
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.library import Library

NO_GAMES = "No game has been finished yet. Each one that you finish enters the record."
RESULT_WORDS = {WIN: "win", DRAW: "draw", LOSS: "loss"}

_RESULT_PLURALS = {WIN: "wins", DRAW: "draws", LOSS: "losses"}
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth", 9: "ninth"}
_RECENT_GAMES = 10


def ending_line(library: Library, match: Match) -> str | None:
    """What a finished match did to the record: "Rating 1,512 (+14), third win in a row". None if it isn't in it.

    Ask once its performance has been stored, since its luck bears on the rating.
    """
    try:
        row = Record(library.record_keeper().catch_up()).row(game_id(match.seed, match.record))
    except SaveError as error:
        return f"Not in your record yet: {error.cause}. Open the record to mend that"
    if row is None:
        return None
    if row.rating is None:
        return f"In your record, unrated: {series(sorted(row.marks - RATED_MARKS))}"
    label = "Provisional rating" if row.rating.is_provisional else "Rating"
    line = f"{label} {row.rating.points:,.0f} ({row.change:+})"
    if row.streak.length in _ORDINALS:
        return f"{line}, {_ORDINALS[row.streak.length]} {RESULT_WORDS[row.streak.score]} in a row"
    if row.streak.length > 1:
        return f"{line}, {_streak_text(row.streak)}"
    return line


def mark_words(row: RecordRow) -> list[str]:
    """The marks that are worth showing."""
    return sorted(row.marks - {"quick"})


def standing_facts(standing: Standing) -> dict[str, str]:
    """The rating, results and bests, by their headings."""
    if standing.highest_rating is None:
        return {"Rating": f"none yet, after {counted(len(standing.rows), 'unrated game')}"}
    provisional = " (provisional)" if standing.rating.is_provisional else ""
    won, drawn, lost = standing.tally
    results = f"won {won}, drew {drawn}, lost {lost}"
    unrated = len(standing.rows) - len(standing.rated)
    facts = {
        "Rating": f"{standing.rating.points:,.0f}{provisional}; highest {standing.highest_rating:,.0f}",
        "Results": f"{results}; {unrated} unrated" if unrated else results,
        "Streak": _streak_text(standing.streak),
    }
    best_win = standing.best_win
    if best_win:
        facts["Streak"] += f"; best {counted(standing.most_wins_in_a_row, 'win')}"
        facts["Best win"] = f"{pairing(best_win)}, rated {best_win.opposition:,.0f}"
    if standing.errors:
        recent = standing.errors[-_RECENT_GAMES:]
        facts["Error"] = f"{sum(recent) / len(recent):.0%} a game lately; least {min(standing.errors):.0%}"
    return facts


def pairing(game: RecordedGame) -> str:
    if game.side is None:
        return "Shared keyboard"
    return printable(f"{game.people(game.side)} v {series(game.levels)}")


def outcome(game: RecordedGame) -> str:
    """The result for the player, or who won if several played, and the points."""
    return printable(_result(game) + _points(game))


def _result(game: RecordedGame) -> str:
    if game.winner is None:
        return "Drew"
    if game.side is None:
        return f"{game.people(game.winner)} won"
    return "Won" if game.score == WIN else "Lost"


def _points(game: RecordedGame) -> str:
    """To follow the result: the player's first or, where only one side scores, that side's alone."""
    if game.threshold_side:
        scoring_sides = [side for side in game.points if side != game.threshold_side]
        return "".join(f", {game.people(side)} {game.points[side]} VP" for side in scoring_sides)
    points = [game.points[side] for side in sorted(game.points, key=lambda side: side != game.side)]
    return f" {points_text(points)}"


def points_text(points: Sequence[int]) -> str:
    separator = "/" if min(points, default=0) < 0 else "-"  # a dash would run into a minus sign
    return separator.join(map(str, points))


def option_words(options: Options) -> list[str]:
    """Each as "grade 4" or "low-luck"."""
    return [printable(name if value is True else f"{name} {value}") for name, value in options.items()]


def day_of(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds):%d %b %Y}"


def game_sentence(row: RecordRow) -> str:
    """All that the record holds of one game."""
    game = row.game
    setup = ", ".join([printable(game.scenario_name), pairing(game), *option_words(game.options)])
    parts = [f"{day_of(game.ended)}: {setup}", outcome(game)]
    if game.skill:
        parts.append(f"Par {game.skill.par:.0%}, luck {game.skill.luck:+.0%}, error {game.skill.error:.0%}")
    rating = f"Rating {row.rating.points:,.0f} ({row.change:+})" if row.rating else "Unrated"
    parts.append(", ".join([rating, *mark_words(row)]))
    return ". ".join(parts) + "."


def record_lines(record: Record, most_games: int | None = None) -> list[str]:
    """Each game's standing, and then the finished games, the latest first."""
    if not record.rows:
        return [NO_GAMES]
    lines = []
    for standing in record.standings.values():
        lines.append(printable(standing.name))
        lines += [f"  {heading}: {fact}" for heading, fact in standing_facts(standing).items()]
        if len(standing.errors) > 1:
            errors = ", ".join(f"{error:.0%}" for error in standing.errors[-_RECENT_GAMES:])
            lines.append(f"  Error by game, the latest last: {errors}")
        lines.append("")
    latest = record.rows[::-1][:most_games]
    lines.append(f"Games, the latest first ({len(latest)} of {len(record.rows)})")
    return lines + [f"  {game_sentence(row)}" for row in latest]


def _streak_text(streak: Streak) -> str:
    text = counted(streak.length, RESULT_WORDS[streak.score], _RESULT_PLURALS[streak.score])
    return f"{text} in a row" if streak.length > 1 else text
