"""The course of a long game in words, for the end screen, line mode and the review alike."""

from maproom.core.analysis.course import Course
from maproom.core.analysis.review import Review
from maproom.core.engine.english import percent, possessive

ONLY_AN_ESTIMATE = "The chances are the staff's rough estimate, from the position alone."

_LEAST_SWING = 0.05


class CourseText:
    """Tells a match from one side: that of its lone player, or else the winner's."""

    def __init__(self, review: Review, course: Course) -> None:
        self._review = review
        self._course = course
        you = review.mine[0] if len(review.mine) == 1 else None
        winner = review.match.result.winner if review.match.result else None
        self.side = you or winner or review.game.sides[0]
        people = review.game.scenario.side(self.side).people
        self.whose_chances = "your chances" if you else f"the {possessive(people)} chances"

    def turning_point(self) -> str:
        """The turn that did most to take the chances to where they ended, as a sentence."""
        swing = self._course.greatest_swing(self.side)
        if swing is None or abs(swing.after - swing.before) < _LEAST_SWING:
            return f"No turn has changed {self.whose_chances} by much."
        turn = self._review.progress(swing.milestone.plies - 1).turn_name.lower()
        change = f"from {percent(swing.before)} to {percent(swing.after)}"
        return f"Turning point: {turn} took {self.whose_chances} {change}."
