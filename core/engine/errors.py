"""The failures that Maproom explains to its user in one line."""


class MaproomError(Exception):
    """A failure whose message is fit to show to a player."""


class TooManyMoves(MaproomError):
    """A match would pass the limit on its length."""


class MoveError(MaproomError):
    """A move that was refused."""


class MalformedMove(MoveError):
    """The text is not a move of this game."""


class AmbiguousMove(MoveError):
    """The text could mean more than one move."""


class IllegalMove(MoveError):
    """The move is understood, and the rules forbid it now."""
