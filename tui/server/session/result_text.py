"""How the result of a club's game reads, with what it did to the ratings and to a pair."""

from maproom.core.club.game_result import GameResult, PairScore, Seat, Unrated
from maproom.core.club.shared_game import Participants, Replacement
from maproom.core.club.standing import Standing
from maproom.core.engine.english import counted, series
from maproom.core.engine.user_text import printable
from maproom.saves.club.results import Results
from maproom.tui.server.session.game_text import CAUSE_WORDS, WAYS_OF_LEAVING
from maproom.tui.server.session.member import ClubUser
from maproom.tui.session.record_text import day_of, option_words, points_text

_UNRATED: dict[Unrated, str] = {
    "solo": "Against the computer, so not on the ladder.",
    "empty seat": "Unrated, as a seat was never taken.",
    "reseated": "Unrated, as a seat changed hands during the game.",
    "removed": "Unrated, as a player was removed from the club.",
}


def ending_lines(user: ClubUser, game_id: str) -> list[str]:
    """Returns what a game that has just ended did to the ratings, and to its pair. Empty for a solo game."""
    results = user.club_folder.results
    result = results.result(game_id)
    if result is None or result.unrated == "solo":
        return []
    return _consequences(results, result)


def pair_line(user: ClubUser, game_id: str, participants: Participants) -> str | None:
    """Returns how the pair stands, for the second game of one."""
    results = user.club_folder.results
    first = results.result(participants.rematch_of) if participants.rematch_of else None
    if first is None or set(first.members) != {*participants.players.values(), *participants.invited.values()}:
        return None
    second = results.result(game_id)
    if second:
        pair = results.pair_ended_by(second)
        return pair_sentence(pair) if pair else None
    return f"Second game of a pair. In the first, {verdict(first, names_side=True)}."


def description(results: Results, result: GameResult) -> str:
    """Returns all that the club keeps of a game, as sentences."""
    players = " v ".join(f"{seat.name} ({seat.people})" for seat in result.seats)
    setup = ", ".join([result.scenario_name, *option_words(result.options)])
    opening = f"{day_of(result.ended)}: {setup}. {players}: {verdict(result)}."
    return printable(" ".join([opening, *map(_replacement_sentence, result.replaced), *_consequences(results, result)]))


def verdict(result: GameResult, *, names_side: bool = False) -> str:
    """As in "ann won (tactical, 310-250)", "bo won on time" and "it was drawn by agreement"."""
    who = f"{series(result.winner_names)} won" if result.winners else "it was drawn"
    if names_side and result.winners:
        who += f" as the {result.winners[0].people}"
    how = manner(result)
    if result.level:
        how += f", {_points(result.seats)}"
    return printable(f"{who} ({how})" if result.cause == "played" else f"{who} {how}")


def manner(result: GameResult) -> str:
    """How it ended: as "on time" or, if it was played out, by its level of victory or else its points."""
    if result.cause != "played":
        return CAUSE_WORDS[result.cause]
    return result.level or _points(result.seats)


def pair_sentence(pair: PairScore) -> str:
    if pair.winner is None:
        return "The pair is drawn."
    if pair.by == "games":
        return f"{pair.winner} takes the pair, on games won."
    if pair.by == "level":
        return f"{pair.winner} takes the pair, with the greater of the two victories."
    return f"{pair.winner} takes the pair, by {counted(pair.points, 'point')} over both games."


def rating_text(standing: Standing) -> str:
    """As in "1,412 (+14)"."""
    return f"{standing.rating.points:,.0f} ({standing.change:+})"


def _replacement_sentence(replacement: Replacement) -> str:
    successor = replacement.successor or "the computer"
    return f"{replacement.member} {WAYS_OF_LEAVING[replacement.cause]}, and {successor} took the seat."


def _consequences(results: Results, result: GameResult) -> list[str]:
    if result.unrated:
        return [_UNRATED[result.unrated]]
    standings = results.standings_after(result.id)
    ratings = ", ".join(f"{member} {rating_text(standings[member])}" for member in result.members)
    pair = results.pair_ended_by(result)
    return [f"Ratings: {ratings}.", pair_sentence(pair)] if pair else [f"Ratings: {ratings}."]


def _points(seats: tuple[Seat, ...]) -> str:
    """The winner's come first. Where only one side scores, they are that side's alone."""
    scoring = [seat for seat in seats if not seat.is_threshold]
    if len(scoring) == 1:
        return f"{scoring[0].people} {scoring[0].points} VP"
    return points_text([seat.points or 0 for seat in sorted(scoring, key=lambda seat: not seat.has_won)])
