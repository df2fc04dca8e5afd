"""A miniatures tournament (an "event" to its players): a roster, tables and results, joined to a campaign map.

A `Tournament` is the map's match and the organiser's `Book`. Each operation is a function that takes a tournament and
returns the next, with new lines in its audit log, or raises MaproomError with a message for the organiser.

A tournament is played either in rounds (`seating`, `rounds`) or in open play (`open_play`). Nothing here knows any
game: that comes through a `Campaign`.
"""
