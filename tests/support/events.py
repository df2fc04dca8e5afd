"""Events for tests to start from."""

from functools import cache
from random import Random

from maproom.core.computer import suggest
from maproom.core.tournament import controls, open_play, players, results, rounds, seating
from maproom.core.tournament.book import Outcome, Settings
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament
from maproom.scenarios import loader

scenario = cache(loader.load_builtin)


def entrants(german=15, allied=15, either=0, sides=("german", "allied")):
    wanted = [*[sides[0]] * german, *[sides[1]] * allied, *[None] * either]
    return [Entrant(f"Player {number:02}", side) for number, side in enumerate(wanted, 1)]


def tournament(roster=None, seed=1, **settings):
    """Blitzkrieg France, with turn 1's battles ready to be paired."""
    event = Tournament.begin(scenario("blitzkrieg-france"), Settings(name="Spring Firestorm", **settings), seed=seed)
    return planned(players.enrol(event, entrants() if roster is None else roster))


def club_night(roster=None, seed=1, options=None, **settings):
    event = Tournament.begin(
        scenario("red-thunder"), Settings(name="Club night", **settings), seed=seed, options=options
    )
    return players.enrol(event, entrants(4, 4, sides=("pact", "nato")) if roster is None else roster)


def planned(event):
    """After the cadet has made every move that the map waits for."""
    while event.stage == "map":
        event = controls.play(event, suggest(event.match, "cadet"))
    return event


def won(event, table, winner, lost=0, **options):
    losses = dict.fromkeys(results.losses_needed(event, winner), lost)
    return results.record(event, event.table(table.id), Outcome(winner=winner, losses=losses), **options)


def played_round(event, winner=None):
    """Paired, played, closed and planned again. `winner(table)` decides each game; by default, chance does."""
    event, random = seating.seat_waiting(event), Random(event.round_number)
    for table in event.live_tables:
        side = winner(table) if winner else random.choice(["german", "german", "allied", "allied", None])
        event = won(event, table, side, random.randrange(4))
    return planned(rounds.close(event))


def started(event, *moves):
    """With a game open between the first two who are free; its arrow and stance are `moves`, or the cadet's."""
    one, *_, other = event.waiting
    event = open_play.start(event, open_play.sides_for(event, one.id, other.id))
    for move in moves:
        event = controls.play(event, move)
    return planned(event)
