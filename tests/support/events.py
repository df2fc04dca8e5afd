"""Tournaments for tests to start from, and steps that move them on."""

from functools import cache
from random import Random

from maproom.core.computer import choose_move
from maproom.core.tournament import closing, controls, open_play, players, results, seating
from maproom.core.tournament.book import Outcome, Settings
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament
from maproom.scenarios import loader

load_scenario = cache(loader.load_builtin)


def entrants(german=15, allied=15, either=0, sides=("german", "allied")):
    """Returns "Player 01" and so on: so many for the first of `sides`, for the second, and for neither."""
    first_side, second_side = sides
    preferences = [first_side] * german + [second_side] * allied + [None] * either
    return [Entrant(f"Player {number:02}", side) for number, side in enumerate(preferences, 1)]


def tournament(roster=None, seed=1, **settings):
    """Returns a Blitzkrieg France tournament, with turn 1's battles ready to be paired."""
    if roster is None:
        roster = entrants()
    scenario = load_scenario("blitzkrieg-france")
    empty = Tournament.begin(scenario, Settings(name="Spring Firestorm", **settings), seed=seed)
    return planned(players.enrol(empty, roster))


def club_night(roster=None, seed=1, options=None, **settings):
    """Returns a Red Thunder campaign in open play, with no game started."""
    if roster is None:
        roster = entrants(4, 4, sides=("pact", "nato"))
    scenario = load_scenario("red-thunder")
    empty = Tournament.begin(scenario, Settings(name="Club night", **settings), seed=seed, options=options)
    return players.enrol(empty, roster)


def planned(tournament):
    """Has the cadet make every move that the map is waiting for."""
    while tournament.stage == "map":
        tournament = controls.play(tournament, choose_move(tournament.match, "cadet"))
    return tournament


def won(tournament, table, winner, lost=0, **options):
    """Enters a result, or a draw for None. `lost` is the units lost by each side whose losses count."""
    losses = dict.fromkeys(results.sides_needing_losses(tournament, winner), lost)
    return results.enter_result(
        tournament, tournament.table(table.id), Outcome(winner=winner, losses=losses), **options
    )


def played_round(tournament, winner=None):
    """Pairs, plays and closes a round, and plans the next. `winner(table)` decides each game, or else chance does."""
    random = Random(tournament.round_number)
    tournament = seating.pair_round(tournament)
    for table in tournament.live_tables:
        side = winner(table) if winner else random.choice(["german", "german", "allied", "allied", None])
        tournament = won(tournament, table, side, random.randrange(4))
    return planned(closing.close(tournament))


def started(tournament, *moves):
    """Opens a game between the first and last free players. Its arrow and stance are `moves`, or else the cadet's."""
    first, *_, last = tournament.waiting_players
    tournament = open_play.start(tournament, open_play.choose_seats(tournament, first.id, last.id))
    for move in moves:
        tournament = controls.play(tournament, move)
    return planned(tournament)
