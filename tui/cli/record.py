"""`maproom record`: prints the player's ratings and finished games."""

from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime

import msgspec

from maproom.core.analysis.record import Record, RecordRow, Standing
from maproom.saves.storage.library import Library, default_home
from maproom.tui.cli.common.output import print_json
from maproom.tui.session.record_text import RESULT_WORDS, record_lines


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    record = Record(Library(default_home()).record_keeper().judged_games())
    if args.json:
        ratings = [_standing_fields(game, standing) for game, standing in record.standings.items()]
        print_json({"ratings": ratings, "games": [_game_fields(row) for row in record.rows]})
    else:
        print("\n".join(record_lines(record)))


def _standing_fields(game: str, standing: Standing) -> dict[str, object]:
    won, drawn, lost = standing.tally
    highest = standing.highest_rating
    streak = {"result": RESULT_WORDS[standing.streak.score], "length": standing.streak.length}
    return {
        "game": game,
        "name": standing.name,
        "rating": round(standing.rating.points) if standing.rated else None,
        "provisional": standing.rating.is_provisional,
        "highest_rating": None if highest is None else round(highest),
        "won": won,
        "drawn": drawn,
        "lost": lost,
        "streak": streak if standing.rated else None,
        "most_wins_in_a_row": standing.most_wins_in_a_row,
        "best_win": standing.best_win.id if standing.best_win else None,
    }


def _game_fields(row: RecordRow) -> dict[str, object]:
    game = row.game
    return {
        "id": game.id,
        "ended": datetime.fromtimestamp(game.ended, UTC).isoformat(),
        "game": game.game,
        "scenario": game.scenario,
        "options": game.options,
        "seats": game.seats,
        "side": game.side,
        "winner": game.winner,
        "result": None if game.score is None else RESULT_WORDS[game.score],
        "level": game.level,
        "points": game.points,
        "marks": sorted(row.marks),
        "rated": row.rating is not None,
        "opposition": game.opposition,
        "rating": round(row.rating.points) if row.rating else None,
        "change": row.change,
        "skill": msgspec.to_builtins(game.skill),
    }
