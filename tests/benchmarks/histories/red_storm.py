"""The history table and the bad players of Red Storm Rising."""

from benchmarks.histories import game_turns

FACTS = ()
BAD_PLAYERS = {}
SECONDS_A_TURN = 5
turns = game_turns
