"""Stands in for the tables of a trial event: briefs each battle, and gives it a random result."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from maproom.core.engine.game import Move
from maproom.core.extensions.campaign import Campaign, Fixture, MissionMethod, TableTerms, TurnCampaign

_TABLE_POINTS = 100
_MISSION_METHODS: tuple[MissionMethod, ...] = ("rolled", "plans", "chosen")


class TrialTables:
    def __init__(self, campaign: Campaign, random: Random, note_doing: Callable[[str], None]) -> None:
        """`note_doing` is told of each step as it starts, so that a failure can name it."""
        self._campaign = campaign
        self._random = random
        self._note_doing = note_doing

    def choose(self, state: Any, moves: Sequence[Move]) -> Move:
        """Briefs a waiting battle's table and gives its result. In open play, starts a game if none is waiting."""
        self._note_doing("listing the battles for the tables")
        fixtures = self._campaign.fixtures(state)
        if not fixtures:
            return moves[0]
        fixture = fixtures[0]
        self._note_doing(f"briefing the table for {fixture.area}")
        for method in _MISSION_METHODS:
            self._brief(state, fixture, method)
        winner = self._random.choice((fixture.attacker, fixture.defender))
        if isinstance(self._campaign, TurnCampaign):
            self._campaign.roll_off(state, fixture, (1, 1))
            self._campaign.consequence(state, fixture, winner)
        return self._campaign.result_move(fixture, winner)

    def _brief(self, state: Any, fixture: Fixture, method: MissionMethod) -> None:
        """Writes a table's briefing before and after each answer to its questions."""
        answers: dict[str, str] = {}
        terms = TableTerms(_TABLE_POINTS, method, answers)
        while True:
            self._campaign.mission(state, fixture, terms)
            self._campaign.briefing(state, fixture, terms)
            questions = self._campaign.questions(state, fixture, terms)
            unanswered = [question for question in questions if question.label not in answers]
            if not unanswered:
                return
            answers[unanswered[0].label] = self._random.choice(unanswered[0].options)
