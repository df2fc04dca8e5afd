"""The history table and the bad players of No Retreat!"""

from benchmarks.histories import game_turns

FACTS = ()
BAD_PLAYERS = {}
SECONDS_A_TURN = 5
turns = game_turns
